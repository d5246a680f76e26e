// A libFuzzer target: read the bytes as the parts of a sparse matrix. A well-formed one must give the dense matrix's
// results, and a malformed one a status.
#include <scree/scree.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "fuzz/target.hpp"

namespace {

using Words = std::vector<std::int64_t>;

// The first words of an input. Offsets and indices follow, and the rest are values.
enum Header : std::uint8_t { kFlags, kRows, kCols, kOrigin, kOffsetCount, kIndexCount, kHeaderSize };
enum Flag : std::uint8_t { kByColumns = 1, kShortOffsets = 2, kShortIndices = 4 };
constexpr std::int64_t kLongestSide = 24;
constexpr double kLargestCompared = 1e6;

// In storage of exactly its size, so that the address sanitizer sees a read past its end.
class Integers {
 public:
  Integers(std::span<const std::int64_t> words, bool narrow) : wide_(words.begin(), words.end()), is_narrow_(narrow) {
    narrow_.resize(wide_.size());
    for (std::size_t at = 0; narrow && at < wide_.size(); ++at)
      wide_[at] = narrow_[at] = static_cast<std::int32_t>(wide_[at]);
  }

  [[nodiscard]] const Words &values() const { return wide_; }
  [[nodiscard]] scree_array array() const {
    return is_narrow_ ? scree_vector_i32(narrow_.data(), std::ssize(narrow_))
                      : scree_vector_i64(wide_.data(), std::ssize(wide_));
  }

 private:
  Words wide_;
  std::vector<std::int32_t> narrow_;
  bool is_narrow_;
};

struct Input {
  bool by_columns;
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t origin;
  Integers offsets;
  Integers indices;
  std::vector<double> values;

  [[nodiscard]] std::int64_t lines() const { return by_columns ? cols : rows; }

  // Whether following the offsets and the indices stays within the arrays and the matrix.
  [[nodiscard]] bool is_readable() const {
    const Words &starts = offsets.values();
    if (origin < 0 || origin > 1 || std::ssize(starts) != lines() + 1 || !std::ranges::is_sorted(starts)) return false;
    if (starts[0] < origin || starts.back() - origin > std::ssize(values) || indices.values().size() != values.size())
      return false;
    return std::all_of(
        indices.values().begin() + (starts[0] - origin), indices.values().begin() + (starts.back() - origin),
        [&](std::int64_t index) { return index >= origin && index - origin < (by_columns ? rows : cols); });
  }

  [[nodiscard]] bool is_ordinary() const {
    return offsets.values()[0] == origin && offsets.values().back() - origin == std::ssize(values) &&
           std::ranges::all_of(values, [](double value) { return std::abs(value) <= kLargestCompared; });
  }

  [[nodiscard]] std::vector<double> dense() const {
    std::vector<double> x(rows * cols);
    for (std::int64_t line = 0; line < lines(); ++line) {
      for (std::int64_t at = offsets.values()[line] - origin; at < offsets.values()[line + 1] - origin; ++at) {
        const std::int64_t index = indices.values()[at] - origin;
        x[by_columns ? index * cols + line : line * cols + index] += values[at];
      }
    }
    return x;
  }
};

Input parse(std::span<const std::int64_t> words) {
  const auto within = [&](Header at, std::size_t most) { return static_cast<std::uint64_t>(words[at]) % (most + 1); };
  const auto rest = words.subspan(kHeaderSize);
  const auto offsets = rest.first(within(kOffsetCount, rest.size()));
  const auto indices = rest.subspan(offsets.size()).first(within(kIndexCount, rest.size() - offsets.size()));
  std::vector<double> values;
  values.reserve(rest.size() - offsets.size() - indices.size());
  for (const std::int64_t word : rest.subspan(offsets.size() + indices.size()))
    values.push_back(std::bit_cast<double>(word));
  return {.by_columns = (words[kFlags] & kByColumns) != 0,
          .rows = 1 + static_cast<std::int64_t>(within(kRows, kLongestSide - 1)),
          .cols = 1 + static_cast<std::int64_t>(within(kCols, kLongestSide - 1)),
          .origin = words[kOrigin],
          .offsets = {offsets, (words[kFlags] & kShortOffsets) != 0},
          .indices = {indices, (words[kFlags] & kShortIndices) != 0},
          .values = std::move(values)};
}

// The largest singular value, and then the fitted values of a ridge regression; nothing if a call is refused.
std::vector<double> results(const scree_array &x) {
  std::vector<double> y(x.rows);
  std::vector<double> all(1 + x.rows);
  for (std::int64_t i = 0; i < x.rows; ++i) y[i] = static_cast<double>(i % 3);
  const scree_array targets = scree_vector_f64(y.data(), x.rows);
  const scree_array value = scree_vector_f64(all.data(), 1);
  const scree_array fitted = scree_vector_f64(all.data() + 1, x.rows);
  scree_ridge *ridge = nullptr;
  const bool factored = accepted(scree_svd(&x, nullptr, nullptr, &value, nullptr));
  const bool predicted = accepted(scree_ridge_fit(&x, &targets, kLargestCompared, nullptr, &ridge)) &&
                         accepted(scree_ridge_predict(ridge, &x, &fitted));
  scree_ridge_free(ridge);
  return factored && predicted ? all : std::vector<double>();
}

}  // namespace

// A 4 x 4 matrix with an empty line and a repeated entry, in each form.
std::vector<Bytes> corpus() {
  std::vector<Bytes> all;
  for (std::int64_t flags = 0; flags < 8; ++flags) {
    const std::int64_t origin = flags / 3 % 2;
    Words words{flags, 3, 3, origin, 5, 6};
    for (const std::int64_t place : {0, 2, 2, 5, 6, /* indices */ 3, 0, 1, 2, 1, 3}) words.push_back(place + origin);
    for (const double value : {1.0, -2.0, 3.0, 0.5, 4.0, 7.0}) words.push_back(std::bit_cast<std::int64_t>(value));
    Bytes &bytes = all.emplace_back(words.size() * sizeof words[0]);
    std::memcpy(bytes.data(), words.data(), bytes.size());
  }
  return all;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {  // NOLINT(*-identifier-naming)
  Words words(size / sizeof(std::int64_t));
  if (words.size() < kHeaderSize) return 0;
  std::memcpy(words.data(), data, words.size() * sizeof words[0]);
  const Input input = parse(words);
  const scree_sparse parts{input.offsets.array(), input.indices.array(),
                           scree_vector_f64(input.values.data(), std::ssize(input.values)), input.origin};
  const std::vector<double> got = results((input.by_columns ? scree_csc : scree_csr)(&parts, input.rows, input.cols));
  if (!input.is_readable()) {
    expect(got.empty(), "a malformed matrix was accepted");
  } else if (input.is_ordinary()) {
    const std::vector<double> dense = input.dense();
    const std::vector<double> want = results(scree_rows_f64(dense.data(), input.rows, input.cols));
    expect(
        std::ranges::equal(got, want, [](double a, double b) { return std::abs(a - b) <= 1e-6 * (1 + std::abs(b)); }),
        "the results differ from those of the dense matrix");
  }
  return 0;
}
