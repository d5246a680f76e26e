// With a folder, writes the target's corpus for libFuzzer there. Without, runs the target on simple changes to that
// corpus, which needs no libFuzzer and so is a test with every compiler.
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "fuzz/target.hpp"

namespace {

// Every truncation, and at every multiple of four bytes each of the values that break careless readers.
std::int64_t mutate(const Bytes &seed) {
  std::int64_t runs = 0;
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

int main(int argc, char **argv) {
  std::int64_t count = 0;
  for (const Bytes &seed : corpus()) {
    if (argc > 1) {
      std::ofstream file(std::filesystem::path(argv[1]) / ("seed-" + std::to_string(count++)), std::ios::binary);
      file.exceptions(std::ios::failbit);
      file.write(reinterpret_cast<const char *>(seed.data()), std::ssize(seed));
    } else {
      count += mutate(seed);
    }
  }
  std::cout << count << " inputs\n";
}
