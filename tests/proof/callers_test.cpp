// Many callers at once over a threaded BLAS, which has given silently wrong results to other libraries.
#include <dlfcn.h>

#include <boost/test/unit_test.hpp>
#include <functional>
#include <future>
#include <latch>
#include <string_view>
#include <vector>

#include "support/handles.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

constexpr int caller_count = 32;
constexpr int blas_threads = 4;

// As a host program would. A BLAS with neither routine has no threads.
void set_blas_threads(int count) {
  for (const char *name : {"openblas_set_num_threads", "MKL_Set_Num_Threads"}) {
    if (void *set = dlsym(RTLD_DEFAULT, name)) reinterpret_cast<void (*)(int)>(set)(count);
  }
}

bool is_threaded_openblas() {
  return std::string_view(scree_backend_name()) == "OpenBLAS" &&
         reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_parallel"))() != 0;
}

BOOST_AUTO_TEST_SUITE(callers)

BOOST_AUTO_TEST_CASE(concurrent_callers_get_the_bits_of_a_lone_one) {
  const int original = scree_backend_threads();
  set_blas_threads(blas_threads);
  const int host_setting = scree_backend_threads();
  if (is_threaded_openblas()) BOOST_TEST(host_setting == blas_threads);

  Random random;
  const Matrix rows = random.normal(6000, 40) + 100;
  const Array tall(rows), y(random.response(rows, 2)), square(random.normal(750, 730));
  const Settings threaded{{SCREE_OPT_THREADS, blas_threads}};
  Stream stream(40, 0);
  stream.add(rows);
  const Pca shared_pca = fit_pca(tall, 5);
  const Ridge shared_ridge = fit_ridge(tall, y, 1);

  // The first is large enough for Scree to let the BLAS use its threads. The last three read shared objects.
  const std::vector<std::function<Matrix()>> jobs{
      [&] {
        return fit_pca(square, 5, 0, threaded + Setting{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD})[SCREE_PCA_COMPONENTS];
      },
      [&] { return fit_pca(tall, 5, 0, threaded)[SCREE_PCA_COMPONENTS]; },
      [&] { return fit_ridge(tall, y, 1, {{SCREE_OPT_THREADS, 1}})[SCREE_RIDGE_COEF]; },
      [&] { return fit_ridge_cv(tall, y, geometric(1, 1e4, 8), threaded)[SCREE_RIDGE_CV_ERROR]; },
      [&] { return stream.pca(5)[SCREE_PCA_COMPONENTS]; },
      [&] { return shared_pca.scores(tall); },
      [&] { return shared_ridge[SCREE_RIDGE_SHRINKAGE]; }};

  std::latch start(caller_count);
  const auto call_all = [&](std::size_t first) {
    start.arrive_and_wait();
    std::vector<Matrix> results(jobs.size());
    for (std::size_t at = first; at < first + jobs.size(); ++at) results[at % jobs.size()] = jobs[at % jobs.size()]();
    return results;
  };
  std::vector<std::future<std::vector<Matrix>>> running(caller_count);
  for (std::size_t caller = 0; caller < running.size(); ++caller)
    running[caller] = std::async(std::launch::async, call_all, caller);
  for (const auto &caller : running) caller.wait();

  std::vector<Matrix> alone(jobs.size());
  for (std::size_t at = 0; at < jobs.size(); ++at) alone[at] = jobs[at]();
  for (auto &caller : running) BOOST_TEST(caller.get() == alone, boost::test_tools::per_element());
  BOOST_TEST(scree_backend_threads() == host_setting);
  set_blas_threads(original);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
