#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "proof/cases.hpp"

namespace scree_test {
namespace {

// Few enough that every direction of a regression is far above rounding, which its reference does not model.
constexpr int regression_bits = 14;

// The Walsh function k at i. Those of 0 <= k < 2^b are orthogonal over 0 <= i < 2^b, and all but the first sum to 0.
Real walsh(Index k, Index i) { return std::popcount(static_cast<std::uint64_t>(k & i)) % 2 == 0 ? 1 : -1; }

std::vector<Index> shuffled(Case &drawn, Index count) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (Index i = count - 1; i > 0; --i) std::swap(order[i], order[drawn.random.below(i + 1)]);
  return order;
}

// Whole numbers, largest first, with a sum below 2^bits. Some repeat, perhaps more often than a Krylov block is wide.
Matrix draw_whole_spectrum(Case &drawn, Index count, int bits) {
  const double decay = drawn.pick({0.1, 0.5, 1.0, 2.0, 5.0});
  const auto repeats = drawn.pick<Index>({1, 1, 3, 40});
  const Index rank = drawn.chance(0.2) ? drawn.between(1, 30) : count - 1;
  drawn.story << ", " << rank << " values k^-" << decay << " in runs of " << repeats;
  const Matrix shape = Matrix::generate(count, 1, [&](Index k, Index) {
    const Index run = k / repeats;
    return k < rank ? std::pow(static_cast<Real>(run + 1), -decay) : 0;
  });
  return (shape * (std::ldexp(1.0L, bits) / sum(shape))).map([](Real value) { return std::floor(value); });
}

}  // namespace

// x(i, j) = sum over k of d[k] walsh(f[k], i) walsh(f[k], j), which depends on i xor j alone. With whole d of a small
// sum, every entry is exact in its type. Rows and columns are then shuffled, and the columns' signs drawn.
Spectrum draw_walsh(Case &drawn, Index rows, Index cols, const Matrix &values, Real offset, Real unit,
                    std::int32_t type) {
  const Index m = values.size();
  std::vector<Index> frequency = shuffled(drawn, m);
  std::swap(*std::ranges::find(frequency, 0), frequency.back());  // the constant function gets the last value, 0
  const std::vector<Index> row_order = shuffled(drawn, rows);
  const std::vector<Index> column_order = shuffled(drawn, cols);
  const Matrix signs = Matrix::generate(1, cols, [&](Index, Index) { return drawn.chance(0.5) ? 1 : -1; });
  const Matrix table =
      product(Matrix::generate(m, m, [&](Index i, Index k) { return walsh(frequency[k], i); }), values);
  const auto entry = [&](Index i, Index j) {
    return (signs[j] * table[(row_order[i] ^ column_order[j]) % m] + offset) * unit;
  };
  drawn.problem.x = Matrix::generate(rows, cols, entry).as(type);

  const Real root_p = std::sqrt(static_cast<Real>(cols));
  const auto component = [&](Index k, Index j) { return signs[j] * walsh(frequency[k], column_order[j]) / root_p; };
  return {.s = values * (unit * root_p * std::sqrt(static_cast<Real>(rows))),
          .vt = Matrix::generate(m, cols, component),
          .rank = static_cast<Index>(sum(values.map([](Real value) { return value > 0; })))};
}

Spectrum draw_large(Case &drawn) {
  constexpr Index most_components = 12;
  auto [n, p] = drawn.pick<std::pair<Index, Index>>({{16384, 32}, {2048, 128}, {512, 512}, {1024, 1024}, {64, 1024}});
  if (n > p && splits_columns(drawn.how.way)) std::swap(n, p);
  const auto type = drawn.pick({SCREE_F64, SCREE_F64, SCREE_F32});
  drawn.how.sparse = drawn.chance(0.15);
  drawn.story << ", " << (drawn.how.sparse ? "sparse " : "") << n << " x " << p << " of type " << type;
  const bool regresses = drawn.task == Task::ridge || drawn.task == Task::cv;
  const int digits = type == SCREE_F32 ? 24 : 53;
  const int offset_bits = drawn.problem.center ? drawn.pick({0, digits / 4}) : 0;
  const Matrix values =
      draw_whole_spectrum(drawn, std::min(n, p), regresses ? regression_bits : digits - 1 - offset_bits);
  const Real unit = std::ldexp(1.0L, static_cast<int>(drawn.between(-60, 20)));
  drawn.story << ", " << offset_bits << " bits of offset, unit " << unit;
  const Real offset = offset_bits > 0 ? std::ldexp(1.0L, regresses ? regression_bits + offset_bits : digits - 1) : 0;
  const Spectrum exact = draw_walsh(drawn, n, p, values, offset, unit, type);

  if (regresses) {
    drawn.problem.y = (drawn.random.response(drawn.problem.centred(drawn.problem.x) / exact.s[0], 2, 0.01)).as(type);
    const auto lambda = [&](Index, Index) { return exact.s[0] * exact.s[0] * drawn.power_of_ten(-7, 0); };
    drawn.lambdas = Matrix::generate(drawn.task == Task::cv ? 3 : 1, 1, lambda).as(SCREE_F64);
    drawn.method = is_stream(drawn.how.way) ? SCREE_CV_GCV : SCREE_CV_LOO;
    drawn.story << ", lambdas " << drawn.lambdas;
  } else {
    drawn.share = drawn.task == Task::pca && drawn.chance(0.3) ? 0.3 + 0.7 * drawn.random.uniform() : 0;
    drawn.components = drawn.share > 0 || drawn.chance(0.3) ? most_components : drawn.between(1, most_components);
    drawn.story << ", k " << drawn.components << ", share " << drawn.share;
  }
  return exact;
}

}  // namespace scree_test
