// With a folder, writes a corpus for libFuzzer there. Without, runs the fuzz target on simple changes to that corpus,
// which needs no libFuzzer and so is a test with every compiler.
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "support/handles.hpp"
#include "support/random.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size);

namespace scree_test {
namespace {

// Small objects of every kind, with and without their optional parts.
std::vector<Bytes> corpus() {
  Random random;
  std::vector<Bytes> all{to_bytes(Stream(2, 0))};
  for (const auto &[n, p] : {std::pair{7, 3}, std::pair{3, 4}, std::pair{130, 2}}) {
    const Matrix x = random.normal(n, p);
    const Matrix y = random.response(x, 2);
    Stream stream(p, 2);
    stream.add(x, y);
    all.push_back(to_bytes(stream));
    all.push_back(to_bytes(fit_pca(x, 2, 0, {{SCREE_OPT_WHITEN, 1}, {SCREE_OPT_SCALE, 1}, {SCREE_OPT_CURVE, 1}})));
    all.push_back(to_bytes(fit_ridge(x, y, 1)));
    all.push_back(
        to_bytes(fit_ridge_cv(x, y, column({0.1, 1}), {{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, n < 10}})));
  }
  return all;
}

// Every truncation, and at every multiple of four bytes each of the values that break careless readers.
Index mutate(const Bytes &seed) {
  Index runs = 0;
  const auto run = [&](const Bytes &bytes, std::size_t size) {
    runs += 1 + LLVMFuzzerTestOneInput(bytes.data(), size);
  };
  const auto overwrite = [&](std::size_t at, auto value) {
    if (at + sizeof value > seed.size()) return;
    Bytes bytes = seed;
    std::memcpy(&bytes[at], &value, sizeof value);
    run(bytes, bytes.size());
  };
  for (std::size_t size = 0; size <= seed.size(); ++size) run(seed, size);
  for (std::size_t at = 0; at < seed.size(); at += 4) {
    for (const std::int32_t value : {0, 1, 2, -1, INT32_MAX}) overwrite(at, value);
    for (const std::int64_t value : {INT64_C(0), INT64_C(-1), INT64_C(1) << 32, INT64_MAX}) overwrite(at, value);
    for (const double value : {-1.0, DBL_TRUE_MIN, DBL_MAX, HUGE_VAL}) overwrite(at, value);
  }
  return runs;
}

}  // namespace
}  // namespace scree_test

int main(int argc, char **argv) {
  scree_test::Index count = 0;
  for (const scree_test::Bytes &seed : scree_test::corpus()) {
    if (argc > 1) {
      std::ofstream file(std::filesystem::path(argv[1]) / ("seed-" + std::to_string(count++)), std::ios::binary);
      file.exceptions(std::ios::failbit);
      file.write(reinterpret_cast<const char *>(seed.data()), std::ssize(seed));
    } else {
      count += scree_test::mutate(seed);
    }
  }
  std::cout << count << " inputs\n";
}
