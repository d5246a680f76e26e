#include "proof/cases.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace scree_test {
namespace {

// The first rows always have weight and fall in different folds, so that every fit has rows to work with.
constexpr Index sure_rows = 6;

template <class Value>
Value pick(Case &drawn, std::initializer_list<Value> values) {
  return values.begin()[drawn.random.below(std::ssize(values))];
}

std::pair<Index, Index> draw_shape(Case &drawn) {
  const Index least_rows = drawn.task == Task::cv ? sure_rows : 2;
  const double kind = drawn.random.uniform();
  if (kind < 0.2) return {drawn.between(least_rows, 16), drawn.between(1, 8)};
  if (kind < 0.45) return {drawn.between(least_rows, 10), drawn.between(30, 80)};
  if (kind < 0.48) return {drawn.between(15, 24), drawn.between(15, 24)};
  if (kind < 0.49) return {drawn.between(300, 2000), drawn.between(1, 10)};
  if (kind < 0.491) return {drawn.between(10000, 30000), drawn.between(2, 6)};
  if (kind < 0.492) return {drawn.between(least_rows, 8), drawn.between(300, 600)};
  return {drawn.between(40, 110), drawn.between(3, 9)};
}

Matrix draw_spectrum(Case &drawn, Index count) {
  const Real condition = drawn.power_of_ten(0, pick(drawn, {1.0, 3.0, 6.0, 14.0}));
  const auto shape = pick<std::string>(drawn, {"geometric", "clustered", "one large", "one small"});
  drawn.story << ", " << shape << " spectrum of condition " << condition;
  if (shape == "geometric") return geometric(1, 1 / condition, count);
  const Real spread = drawn.chance(0.3) ? 0 : drawn.power_of_ten(-15, -1);
  return Matrix::generate(count, 1, [&](Index k, Index) {
    const Real level = shape == "one large" ? k > 0 : shape == "one small" ? k == count - 1 : drawn.between(0, 2) / 2.0;
    return std::pow(condition, -level) * (1 + spread * drawn.random.uniform());
  });
}

// Moves columns of size 1 far from 0, as far as the type can while some digits remain.
Matrix with_offsets(Case &drawn, const Matrix &a, std::int32_t type) {
  if (drawn.chance(0.5)) return a;
  const Real offset = drawn.power_of_ten(0, type == SCREE_F32 || type == SCREE_I32 ? 4 : 11);
  drawn.story << ", offsets to " << offset;
  return a + drawn.random.uniform(1, a.cols(), -offset, offset);
}

Real draw_magnitude(Case &drawn, std::int32_t type) {
  if (type == SCREE_I32 || type == SCREE_I64) return drawn.power_of_ten(1, 4);
  if (drawn.chance(0.6)) return 1;
  // A CV error is a square, and must itself be a double.
  const double reach = type == SCREE_F32 ? 25 : drawn.task == Task::cv ? 120 : 280;
  return drawn.power_of_ten(-reach, reach);
}

void degenerate_columns(Case &drawn) {
  Matrix &x = drawn.problem.x;
  if (x.cols() > 1 && drawn.chance(0.15)) {
    const Index from = drawn.random.below(x.cols());
    const Index to = (from + drawn.between(1, x.cols() - 1)) % x.cols();
    for (Index i = 0; i < x.rows(); ++i) x(i, to) = x(i, from);
    drawn.story << ", column " << to << " repeats " << from;
  }
  if (drawn.chance(0.15)) {
    const Index column = drawn.random.below(x.cols());
    const Real value = drawn.chance(0.2) ? 0 : x(0, column);
    for (Index i = 0; i < x.rows(); ++i) x(i, column) = value;
    drawn.story << ", column " << column << " is all " << value;
  }
}

void draw_weights(Case &drawn) {
  const double reach = pick(drawn, {0.3, 3.0});
  const double zeros = pick(drawn, {0.0, 0.3});
  const Real size = drawn.chance(0.5) ? 1 : drawn.power_of_ten(-6, 6);
  const auto weight = [&](Index i, Index) {
    return i >= sure_rows && drawn.chance(zeros) ? 0 : size * drawn.power_of_ten(-reach, reach);
  };
  drawn.problem.weights = Matrix::generate(drawn.problem.x.rows(), 1, weight).as(SCREE_F64);
  drawn.story << ", weights within 10^" << reach << " of " << size << (zeros > 0 ? " or 0" : "");
}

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
  const double decay = pick(drawn, {0.1, 0.5, 1.0, 2.0, 5.0});
  const auto repeats = pick<Index>(drawn, {1, 1, 3, 40});
  const Index rank = drawn.chance(0.2) ? drawn.between(1, 30) : count - 1;
  drawn.story << ", " << rank << " values k^-" << decay << " in runs of " << repeats;
  const Matrix shape = Matrix::generate(count, 1, [&](Index k, Index) {
    const Index run = k / repeats;
    return k < rank ? std::pow(static_cast<Real>(run + 1), -decay) : 0;
  });
  return (shape * (std::ldexp(1.0L, bits) / sum(shape))).map([](Real value) { return std::floor(value); });
}

}  // namespace

const char *name_of(Task task) { return std::array{"svd", "pca", "ridge", "cv"}.at(static_cast<std::size_t>(task)); }

const char *name_of(Delivery delivery) {
  return std::array{"whole", "forced", "stream", "ranks"}.at(static_cast<std::size_t>(delivery));
}

Case::Case(std::uint64_t seed, Task wanted) : random(seed), task(wanted), delivery(Delivery::whole) {
  using enum Delivery;
  delivery = task == Task::svd ? pick(*this, {whole, whole, whole, forced})
                               : pick(*this, {whole, whole, whole, whole, forced, stream, stream, ranks});
  story << "seed " << seed << ": " << name_of(task) << ", " << name_of(delivery);
  problem.center = task != Task::svd;
}

Real Case::power_of_ten(double least, double most) {
  return std::pow(10.0L, least + (most - least) * random.uniform());
}

Index Case::short_side() const {
  const Real rows = sum(problem.row_weights().map([](Real weight) { return weight > 0; }));
  return std::min(static_cast<Index>(rows), problem.x.cols());
}

void draw_small(Case &drawn) {
  Problem &problem = drawn.problem;
  const auto [n, p] = draw_shape(drawn);
  const auto type =
      pick(drawn, {SCREE_F64, SCREE_F64, SCREE_F64, SCREE_F64, SCREE_F32, SCREE_F32, SCREE_I32, SCREE_I64});
  drawn.story << ", " << n << " x " << p << " of type " << type;

  // Made with a spare row, so that the columns' means are not 0 and a wide matrix has full rank.
  const Matrix plain = drawn.random.with_spectrum(n + 1, p, draw_spectrum(drawn, std::min(n, p))).top(n) * std::sqrt(n);
  Matrix x = with_offsets(drawn, plain, type);
  if ((type == SCREE_F64 || type == SCREE_F32) && drawn.chance(0.3)) {
    x = x * Matrix::generate(1, p, [&](Index, Index) { return drawn.power_of_ten(-4, 4); });
    drawn.story << ", mixed units";
  }
  const Real magnitude = draw_magnitude(drawn, type);
  drawn.story << ", magnitude " << magnitude;
  problem.x = (x * magnitude).as(type);
  degenerate_columns(drawn);
  if (drawn.task == Task::svd) return;

  problem.center = drawn.chance(0.8);
  problem.scale = drawn.chance(0.25);
  // Scaling leaves a constant column as it is. Uncentred, it could differ from the rest by more than quad.hpp can span.
  const Matrix spreads = column_sums(squared(problem.x - problem.x.row(0)));
  if (!problem.center && magnitude != 1 && spreads[least_at(spreads)] == 0) problem.scale = false;
  drawn.story << ", center " << problem.center << ", scale " << problem.scale;
  if (drawn.chance(0.35)) draw_weights(drawn);
  if (drawn.task == Task::pca) return;

  const Real noise = pick(drawn, {0.0, 1e-6, 1e-2, 1.0, 1.0});
  drawn.story << ", y with noise " << noise;
  const Matrix y = drawn.random.response(plain, drawn.between(1, 3), noise);
  problem.y = (with_offsets(drawn, y, type) * magnitude).as(type);
  const Index count = drawn.between(2, 4);
  const auto fold = [&](Index i, Index) { return 7 * (i < sure_rows ? i % count : drawn.random.below(count)) - 3; };
  drawn.folds = Matrix::generate(n, 1, fold).as(SCREE_I32);
}

// x(i, j) = sum over k of d[k] walsh(f[k], i) walsh(f[k], j), which depends on i xor j alone. With whole d of a small
// sum, every entry is exact in its type. Rows and columns are then shuffled, and the columns' signs drawn.
Spectrum draw_large(Case &drawn) {
  const auto [n, p] =
      pick<std::pair<Index, Index>>(drawn, {{16384, 32}, {2048, 128}, {512, 512}, {1024, 1024}, {64, 1024}});
  const Index m = std::min(n, p);
  const auto type = pick(drawn, {SCREE_F64, SCREE_F64, SCREE_F32});
  drawn.story << ", " << n << " x " << p << " of type " << type;
  const int digits = type == SCREE_F32 ? 24 : 53;
  const int offset_bits = drawn.problem.center ? pick(drawn, {0, digits / 4}) : 0;
  const Matrix d = draw_whole_spectrum(drawn, m, digits - 1 - offset_bits);
  const Real unit = std::ldexp(1.0L, static_cast<int>(drawn.between(-60, 20)));
  drawn.story << ", " << offset_bits << " bits of offset, unit " << unit;

  std::vector<Index> frequency = shuffled(drawn, m);
  std::swap(*std::ranges::find(frequency, 0), frequency.back());  // the constant function gets the last value, 0
  const std::vector<Index> rows = shuffled(drawn, n);
  const std::vector<Index> columns = shuffled(drawn, p);
  const Matrix signs = Matrix::generate(1, p, [&](Index, Index) { return drawn.chance(0.5) ? 1 : -1; });
  const Matrix table = product(Matrix::generate(m, m, [&](Index i, Index k) { return walsh(frequency[k], i); }), d);
  const Real offset = offset_bits > 0 ? std::ldexp(1.0L, digits - 1) : 0;
  const auto entry = [&](Index i, Index j) { return (signs[j] * table[(rows[i] ^ columns[j]) % m] + offset) * unit; };
  drawn.problem.x = Matrix::generate(n, p, entry).as(type);

  const Real root_p = std::sqrt(static_cast<Real>(p));
  const auto component = [&](Index k, Index j) { return signs[j] * walsh(frequency[k], columns[j]) / root_p; };
  return {.s = d * (unit * root_p * std::sqrt(static_cast<Real>(n))), .vt = Matrix::generate(m, p, component)};
}

}  // namespace scree_test
