#include "proof/prepared.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>
#include <numeric>

#include "support/random.hpp"

namespace scree_test {
namespace {

double epsilon_of(std::int32_t type) { return type == SCREE_F64 ? DBL_EPSILON : type == SCREE_F32 ? FLT_EPSILON : 0; }

// The share of the first singular value that double arithmetic cannot tell from 0, as docs/accuracy.md gives it.
double arithmetic_floor(double rows, double cols) {
  return DBL_EPSILON * (32 + std::sqrt(std::max(rows, cols)) / 2 + std::min(rows, cols) / 4);
}

}  // namespace

Prepared::Prepared(const Problem &problem, const Reading &reading, const std::function<bool(Index)> &wanted)
    : p(problem.x.cols()), t(problem.y.cols()), problem_(problem), reading_(reading), origin_(p + t) {
  const Matrix all_weights = problem.row_weights();
  for (Index i = 0; i < problem.x.rows(); ++i) {
    if (all_weights[i] > 0 && (!wanted || wanted(i))) places.push_back(i);
  }
  // The difference of two stored numbers of like size is exact, so an offset is gone before anything is rounded.
  if (problem.center) origin_ = from_origin(places[0]);
  for (const Index i : places) {
    rows.push_back(from_origin(i));
    weights.emplace_back(all_weights[i]);
  }
  means = centre();
  standardise();
}

Quad Prepared::total_weight() const { return std::accumulate(weights.begin(), weights.end(), Quad(0)); }

Quad Prepared::column_product(Index a, Index b) const {
  Quad total = 0;
  for (Index i = 0; i < n(); ++i) total += weights[i] * rows[i][a] * rows[i][b];
  return total;
}

Row Prepared::from_origin(Index place) const {
  Row row;
  for (Index j = 0; j < p + t; ++j)
    row.push_back(Quad(j < p ? problem_.x(place, j) : problem_.y(place, j - p)) - origin_[j]);
  return row;
}

Row Prepared::like_these(Index place) const {
  Row row = from_origin(place);
  for (Index j = 0; j < p + t; ++j) row[j] = (row[j] - means[j]) * (j < p ? factors[j] : Quad(1));
  return row;
}

// Summed about the first row, so that a constant column's mean is exact.
Row Prepared::column_means() const {
  Row result(p + t);
  const Quad total = total_weight();
  for (Index j = 0; j < p + t; ++j) {
    for (Index i = 1; i < n(); ++i) result[j] += weights[i] * (rows[i][j] - rows[0][j]);
    result[j] = result[j] / total + rows[0][j];
  }
  return result;
}

// Returns what it subtracts.
Row Prepared::centre() {
  Row shift = problem_.center ? column_means() : Row(p + t);
  for (Row &row : rows) std::ranges::transform(row, shift, row.begin(), std::minus{});
  return shift;
}

// Column j carries noise u = epsilon rms(x). It is constant if its standard deviation is at most 2 u, and a direction
// is rounding if its singular value in Z diag(1 / 2u) is at most sqrt(n) + sqrt(p), for weights of mean 1.
void Prepared::standardise() {
  const Row centres = column_means();
  const Quad total = total_weight();
  const Quad divisor = n() == 1 ? total : total - dot(weights, weights, n()) / total;
  for (Index j = 0; j < p; ++j) {
    Quad squares = 0;
    for (Index i = 0; i < n(); ++i) squares += weights[i] * (rows[i][j] - centres[j]) * (rows[i][j] - centres[j]);
    const Quad mean = origin_[j] + means[j] + centres[j];
    const Quad twice_u = 2 * epsilon_of(problem_.x.type()) * sqrt(squares / total + mean * mean);
    const bool constant = sqrt(squares / divisor) <= twice_u * Quad(reading_.cut);

    Quad factor = problem_.scale && !constant ? sqrt(divisor / squares) : Quad(1);
    if (!problem_.column_weights.empty()) factor *= sqrt(Quad(problem_.column_weights[j]));
    if (!problem_.penalty.empty() && problem_.penalty[j] > 0) factor /= sqrt(Quad(problem_.penalty[j]));
    if (constant && problem_.center) factor = 0;
    for (Row &row : rows) row[j] *= factor;
    factors.push_back(factor);
    noise.push_back(factor * twice_u);
  }
  const auto count = static_cast<double>(n());
  const auto varying = static_cast<double>(std::ranges::count_if(noise, [](const Quad &one) { return one > 0; }));
  const double floor = arithmetic_floor(count, static_cast<double>(problem_.live_columns())) * first_of_unit_columns();
  for (Index j = 0; j < p; ++j) {
    const Quad stored = noise[j] * sqrt(total / count) * (std::sqrt(count) + std::sqrt(varying));
    noise[j] = std::max(stored, floor * sqrt(column_product(j, j))) * Quad(reading_.cut);
  }
}

// The greatest singular value of z with columns of length 1, roughly, by the power method from its first row.
double Prepared::first_of_unit_columns() const {
  Row lengths;
  for (Index j = 0; j < p; ++j) lengths.push_back(sqrt(column_product(j, j)));
  const Matrix unit = Matrix::generate(n(), p, [&](Index i, Index j) {
    return lengths[j] > 0 ? static_cast<Real>(rows[i][j] * sqrt(weights[i]) / lengths[j]) : 0;
  });
  Matrix v = unit.row(0);
  Real growth = 1;
  for (int step = 0; step < 6 && largest(v) > 0; ++step) {
    v = product(product(v / std::sqrt(sum(squared(v))), unit.t()), unit);
    growth = std::sqrt(sum(squared(v)));
  }
  return static_cast<double>(std::sqrt(std::max<Real>(growth, 1)));
}

Jacobi Prepared::svd_in_units_of_noise() const {
  Rows scaled = rows;
  for (Row &row : scaled) {
    row.resize(p);
    for (Index j = 0; j < p; ++j) row[j] = noise[j] > 0 ? row[j] / noise[j] : Quad(0);
  }
  return {scaled, weights, p};
}

Index Prepared::rank_of_data(const Jacobi &plain) const {
  if (plain.rank() == 0 || sqrt(plain.squared_values().back()) > std::ranges::max(noise)) return plain.rank();
  const Row squares = svd_in_units_of_noise().squared_values();
  return std::ranges::count_if(squares, [](const Quad &square) { return square > 1; });
}

// Those that stand highest above the noise along them.
Rows Prepared::clearest_components(const Jacobi &plain, Index count) const {
  std::multimap<Quad, Row> by_noise;
  for (Index k = 0; k < plain.rank(); ++k) {
    Row along(p);
    std::ranges::transform(noise, plain.direction(k), along.begin(), std::multiplies{});
    by_noise.emplace(sqrt(dot(along, along, p)) / plain.squared_values()[k], plain.direction(k));
  }
  Rows clearest;
  for (const auto &[share, direction] : by_noise) clearest.push_back(direction);
  clearest.resize(count);
  return clearest;
}

// Projects the rows on directions that are orthogonal in these units. Returns the length that each column loses.
Row Prepared::project(const Rows &directions, const Row &units) {
  Row squares;
  for (const Row &direction : directions) squares.push_back(dot(direction, direction, p));
  Row lost(p);
  for (Index i = 0; i < n(); ++i) {
    Row scaled(p);
    Row projected(p);
    for (Index j = 0; j < p; ++j) scaled[j] = units[j] > 0 ? rows[i][j] / units[j] : Quad(0);
    for (std::size_t k = 0; k < directions.size(); ++k) {
      const Quad along = dot(scaled, directions[k], p) / squares[k];
      for (Index j = 0; j < p; ++j) projected[j] += along * directions[k][j] * units[j];
    }
    for (Index j = 0; j < p; ++j) {
      lost[j] += weights[i] * (rows[i][j] - projected[j]) * (rows[i][j] - projected[j]);
      rows[i][j] = projected[j];
    }
  }
  for (Quad &length : lost) length = sqrt(length);
  return lost;
}

Row Prepared::keep_directions(Index count) {
  const Jacobi in_noise = svd_in_units_of_noise();
  Rows leading;
  for (Index k = 0; k < std::min(count, in_noise.rank()); ++k) leading.push_back(in_noise.direction(k));
  return project(leading, noise);
}

// A nudge keeps the rank. Its part within any m directions, the part that matters, has the stated length. Two right
// ways to take rounding out can differ along one direction by as much as both take, so it is that much larger.
Jacobi Prepared::without_rounding() {
  const Jacobi plain = svd();
  const Index rank = rank_of_data(plain);
  if (rank == plain.rank() && reading_.nudge == 0) return plain;
  Row lost(p);
  if (rank < plain.rank()) {
    lost = reading_.along_components ? project(clearest_components(plain, rank), Row(p, 1)) : keep_directions(rank);
  }
  if (reading_.nudge > 0) {
    Random random(reading_.seed);
    for (Index j = 0; j < p + t; ++j) {
      const Quad stable = Quad(reading_.nudge) * sqrt(column_product(j, j) / std::min(n(), p));
      const Quad step = stable + (j < p ? 2 * lost[j] : Quad(0));
      for (Index i = 0; i < n(); ++i) rows[i][j] += step * random.normal() / sqrt(weights[i]);
    }
    centre();
    if (rank < std::min(n() - (problem_.center ? 1 : 0), p)) keep_directions(rank);
  }
  Jacobi result = svd();
  result.truncate(rank);
  return result;
}

}  // namespace scree_test
