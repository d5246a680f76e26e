// Part of the unit suite's program. SCREE_TEST_TARGET=k makes the library use the processor's k-th best vector target.
#include "simd/targets.hpp"
// Highway reads those settings.
#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <iostream>
#include <string>

#include "support/handles.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

struct VectorTarget {
  static void setup() {
    const char *rank = std::getenv("SCREE_TEST_TARGET");  // NOLINT(concurrency-mt-unsafe)
    if (rank == nullptr) return;
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    if (std::stoul(rank) > targets.size()) {
      std::cout << "The processor has no more vector targets." << std::endl;  // NOLINT(performance-avoid-endl)
      std::_Exit(0);
    }
    const std::int64_t target = targets.at(std::stoul(rank) - 1);
    std::cout << "Vector target: " << hwy::TargetName(target) << '\n';
    hwy::SetSupportedTargetsForTest(target);
    fit_pca(Random().normal(100, 20));
    if (!hwy::GetChosenTarget().IsInitialized()) throw std::logic_error("the library has a Highway of its own");
  }
};

BOOST_TEST_GLOBAL_FIXTURE(VectorTarget);

}  // namespace
}  // namespace scree_test
