#include "proof/cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

namespace scree_test {
namespace {

// The first rows always have weight and fall in different folds, so that every fit has rows to work with.
constexpr Index sure_rows = 6;

std::pair<Index, Index> draw_shape(Case &drawn) {
  const Index least_rows = drawn.task == Task::cv ? sure_rows : 2;
  const double kind = drawn.random.uniform();
  // Enough rows and columns for a limited stream to drop directions.
  if (drawn.how.limit > 0 && kind < 0.6) return {drawn.between(40, 70), drawn.between(12, 20)};
  if (kind < 0.2) return {drawn.between(least_rows, 16), drawn.between(1, 8)};
  if (kind < 0.45) return {drawn.between(least_rows, 10), drawn.between(30, 80)};
  if (kind < 0.475) return {drawn.between(15, 24), drawn.between(15, 24)};
  if (kind < 0.48) return {drawn.between(25, 80), drawn.between(25, 40)};
  if (kind < 0.491 && splits_columns(drawn.how.way)) return {drawn.between(120, 200), drawn.between(1, 10)};
  if (kind < 0.49) return {drawn.between(300, 2000), drawn.between(1, 10)};
  if (kind < 0.491) return {drawn.between(10000, 30000), drawn.between(2, 6)};
  if (kind < 0.492) return {drawn.between(least_rows, 8), drawn.between(300, 600)};
  return {drawn.between(40, 110), drawn.between(3, 9)};
}

Matrix draw_spectrum(Case &drawn, Index count) {
  const Real condition = drawn.power_of_ten(0, drawn.pick({1.0, 3.0, 6.0, 14.0}));
  const auto shape = drawn.pick<std::string>({"geometric", "clustered", "one large", "one small"});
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
  if (type > SCREE_I64 || drawn.chance(0.6)) return 1;
  // CV errors, variances and what a limited stream drops are squares, and must themselves be doubles.
  const bool squares = drawn.task == Task::cv || drawn.details || drawn.how.limit > 0;
  const double reach = type == SCREE_F32 ? 25 : squares ? 120 : 280;
  return drawn.power_of_ten(-reach, reach);
}

// Columns of size 1 spread over the type's whole range, and clipped at its ends.
Matrix as_small_integers(const Matrix &plain, std::int32_t type) {
  const Real half = type == SCREE_I8 || type == SCREE_U8 ? 128 : 32768;
  const Real middle = type == SCREE_U8 || type == SCREE_U16 ? half : 0;
  return plain.map([&](Real value) { return std::clamp(value * half / 2, -half, half - 1) + middle; }).as(type);
}

Matrix as_stored(Case &drawn, const Matrix &plain, std::int32_t type, Real magnitude) {
  if (type > SCREE_I64) return as_small_integers(plain, type);
  if (type == SCREE_I64 && drawn.chance(0.4)) {
    drawn.story << ", integers past 2^53";
    return ((plain * magnitude).as(type) + drawn.random.uniform(1, plain.cols(), -9e18, 9e18)).as(type);
  }
  Matrix x = with_offsets(drawn, plain, type);
  if ((type == SCREE_F64 || type == SCREE_F32) && drawn.chance(0.3)) {
    x = x * Matrix::generate(1, x.cols(), [&](Index, Index) { return drawn.power_of_ten(-4, 4); });
    drawn.story << ", mixed units";
  }
  return (x * magnitude).as(type);
}

void draw_weights(Case &drawn) {
  const double reach = drawn.pick({0.3, 3.0});
  const double zeros = drawn.pick({0.0, 0.3});
  const Real size = drawn.chance(0.5) ? 1 : drawn.power_of_ten(-6, 6);
  const auto weight = [&](Index i, Index) {
    return i >= sure_rows && drawn.chance(zeros) ? 0 : size * drawn.power_of_ten(-reach, reach);
  };
  drawn.problem.weights = Matrix::generate(drawn.problem.x.rows(), 1, weight).as(SCREE_F64);
  drawn.story << ", weights within 10^" << reach << " of " << size << (zeros > 0 ? " or 0" : "");
}

// For each column, within a decade or three of 1.
Matrix draw_factors(Case &drawn) {
  const double reach = drawn.pick({1.0, 3.0});
  const auto factor = [&](Index, Index) { return drawn.power_of_ten(-reach, reach); };
  return Matrix::generate(drawn.problem.x.cols(), 1, factor).as(SCREE_F64);
}

void draw_column_weights(Case &drawn) {
  Matrix &weights = drawn.problem.column_weights = draw_factors(drawn);
  const double zeros = drawn.pick({0.0, 0.3});
  const Index spared = drawn.random.below(weights.size());
  for (Index j = 0; j < weights.size(); ++j) weights[j] = j != spared && drawn.chance(zeros) ? 0 : weights[j];
  drawn.story << ", column weights" << (zeros > 0 ? " with a mask" : "");
}

// A column goes unpenalised only if it varies in several rows, so that every held-out residual is defined.
void draw_penalty(Case &drawn) {
  Problem &problem = drawn.problem;
  problem.penalty = draw_factors(drawn);
  drawn.story << ", penalty factors";
  const Index column = drawn.random.below(problem.x.cols());
  std::set<Real> values;
  for (Index i = 0; i < std::min(sure_rows, problem.x.rows()); ++i) values.insert(problem.x(i, column));
  if (values.size() < sure_rows || drawn.chance(0.3)) return;
  problem.penalty[column] = 0;
  drawn.story << ", column " << column << " unpenalised";
}

// The span of the leading components is defined only where a gap follows them.
void draw_regression_components(Case &drawn, const Spectrum &exact) {
  if (exact.rank < 2) return;
  const Index count = drawn.between(1, exact.rank - 1);
  if (exact.s[count] > 0.99 * exact.s[count - 1]) return;
  drawn.problem.components = count;
  drawn.story << ", on " << count << " components";
}

// Up to 20 orders below the sum of squares, or near that of one column, which matters when their units differ.
Real draw_lambda(Case &drawn, const Matrix &squares) {
  const Real anchor = drawn.chance(0.5) ? sum(squares) : squares[drawn.random.below(squares.size())];
  const Real lambda = std::max(anchor * drawn.power_of_ten(drawn.chance(0.5) ? -4 : -14, 1), 1e-20L * sum(squares));
  return lambda == 0 ? 1 : static_cast<double>(std::min(lambda, 1e300L));
}

void draw_regression(Case &drawn) {
  const bool validates = drawn.task == Task::cv;
  if (validates) {
    drawn.method = is_stream(drawn.how.way) ? SCREE_CV_GCV : drawn.pick({0, 0, 1, 2, 2, 3});
    drawn.story << ", method " << drawn.method;
    const Index count = drawn.between(drawn.method == SCREE_CV_FORWARD ? 3 : 2, 4);
    const auto fold = [&](Index i, Index) { return 7 * (i < sure_rows ? i % count : drawn.random.below(count)) - 3; };
    if (drawn.has_folds()) drawn.folds = Matrix::generate(drawn.problem.x.rows(), 1, fold).as(SCREE_I32);
  }
  if (drawn.chance(0.2)) draw_penalty(drawn);
  const Spectrum exact = quad_spectrum(drawn.problem);
  if (drawn.problem.penalty.empty() && !(validates && drawn.method == SCREE_CV_LOO) && drawn.chance(0.15)) {
    draw_regression_components(drawn, exact);
  }
  const Matrix squares = column_sums(squared(exact.vt * exact.s));
  const auto lambda = [&](Index, Index) { return !validates && drawn.chance(0.3) ? 0 : draw_lambda(drawn, squares); };
  if (!validates || drawn.chance(0.85))
    drawn.lambdas = Matrix::generate(validates ? drawn.between(1, 3) : 1, 1, lambda);
  drawn.story << ", lambdas " << drawn.lambdas;
}

void draw_count(Case &drawn) {
  Index most = std::min(drawn.problem.live_rows(), drawn.problem.live_columns());
  if (drawn.how.limit > 0) most = std::min(most, drawn.how.limit);
  if (drawn.task == Task::pca && drawn.how.limit == 0 && drawn.chance(0.35)) {
    drawn.share = drawn.chance(0.3) ? 1 : 0.3 + 0.7 * drawn.random.uniform();
  }
  drawn.components = drawn.chance(drawn.share > 0 ? 0.8 : 0.3) ? most : drawn.between(1, most);
  drawn.story << ", k " << drawn.components << ", share " << drawn.share;
}

}  // namespace

const char *name_of(Task task) { return std::array{"svd", "pca", "ridge", "cv"}.at(static_cast<std::size_t>(task)); }

Case::Case(std::uint64_t seed, Task wanted) : random(seed), task(wanted) {
  using enum Way;
  how.way = task == Task::svd ? pick({whole, whole, whole, forced, split_rows, split_columns})
                              : pick({whole, whole, whole, whole, whole, forced, stream, stream, split_rows,
                                      split_columns, stream_of_split_rows, stream_of_split_columns});
  how.ranks = between(1, 8);
  how.seed = seed;
  story << "seed " << seed << ": " << name_of(task) << ", " << name_of(how.way);
  problem.center = task != Task::svd;
}

Real Case::power_of_ten(double least, double most) {
  return std::pow(10.0L, least + (most - least) * random.uniform());
}

void draw_small(Case &drawn) {
  Problem &problem = drawn.problem;
  const bool regresses = drawn.task == Task::ridge || drawn.task == Task::cv;
  const bool may_limit = drawn.how.way == Way::stream || drawn.how.way == Way::stream_of_split_columns;
  if (drawn.task == Task::pca && may_limit && drawn.chance(0.4)) drawn.how.limit = drawn.between(1, 8);
  drawn.how.sparse = drawn.chance(0.2);
  drawn.details = regresses && drawn.chance(0.3);
  const auto [n, p] = draw_shape(drawn);
  const std::int32_t type =
      drawn.chance(0.05)
          ? drawn.pick({SCREE_I8, SCREE_U8, SCREE_I16, SCREE_U16})
          : drawn.pick({SCREE_F64, SCREE_F64, SCREE_F64, SCREE_F64, SCREE_F32, SCREE_F32, SCREE_I32, SCREE_I64});
  if (drawn.how.limit > 0) drawn.story << " limited to " << drawn.how.limit;
  drawn.story << (drawn.details ? " with details, " : ", ") << (drawn.how.sparse ? "sparse " : "") << n << " x " << p
              << " of type " << type;

  // Made with a spare row, so that the columns' means are not 0 and a wide matrix has full rank.
  const Matrix plain = drawn.random.with_spectrum(n + 1, p, draw_spectrum(drawn, std::min(n, p))).top(n) * std::sqrt(n);
  const Real magnitude = draw_magnitude(drawn, type);
  drawn.story << ", magnitude " << magnitude;
  problem.x = as_stored(drawn, plain, type, magnitude);
  draw_flaws(drawn, magnitude == 1);

  if (drawn.task != Task::svd) {
    problem.center = drawn.how.limit > 0 || drawn.chance(0.8);
    problem.scale = drawn.how.limit == 0 && drawn.chance(0.25);
    // Scaling leaves a constant column as it is. Uncentred, it could differ from the rest by more than a Quad can span.
    const Matrix spreads = column_sums(squared(problem.x - problem.x.row(0)));
    if (!problem.center && magnitude != 1 && spreads[least_at(spreads)] == 0) problem.scale = false;
    drawn.story << ", center " << problem.center << ", scale " << problem.scale;
    if (drawn.chance(0.35)) draw_weights(drawn);
    if (drawn.chance(0.2)) draw_column_weights(drawn);
  }
  if (!regresses) return draw_count(drawn);

  const Real noise = drawn.pick({0.0, 1e-6, 1e-2, 1.0, 1.0});
  drawn.story << ", y with noise " << noise;
  const std::int32_t y_type = type > SCREE_I64 ? SCREE_F64 : type;
  const Matrix y = drawn.random.response(plain, drawn.between(1, 3), noise);
  problem.y = (with_offsets(drawn, y, y_type) * magnitude).as(y_type);
  draw_regression(drawn);
}

Case stored_case(const std::filesystem::path &file, Way way) {
  std::ifstream in(file);
  std::string task;
  in >> task;
  std::map<std::string, Matrix> parts;
  std::string name;
  std::int32_t type = 0;
  for (Index rows = 0, cols = 0; in >> name >> type >> rows >> cols;) {
    Matrix values = Matrix::filled(rows, cols, 0);
    for (Index at = 0; at < values.size(); ++at) {
      double entry = 0;
      in >> entry;
      values[at] = entry;
    }
    parts[name] = values.as(type);
  }
  if (!in.eof() || (task != "ridge" && task != "cv")) throw std::runtime_error("cannot read " + file.string());

  Case stored(0, task == "cv" ? Task::cv : Task::ridge);
  stored.how = {.way = way, .ranks = 3};
  stored.problem = {.x = parts.at("x"),
                    .y = parts.at("y"),
                    .weights = parts["weights"],
                    .penalty = parts["penalty"],
                    .column_weights = parts["column_weights"],
                    .center = parts.at("center")[0] != 0,
                    .scale = parts.at("scale")[0] != 0};
  stored.lambdas = parts["lambdas"];
  stored.folds = parts["folds"];
  if (task == "cv") stored.method = is_stream(way) ? SCREE_CV_GCV : static_cast<std::int32_t>(parts.at("method")[0]);
  stored.story.str(file.filename().string() + ", " + name_of(way));
  return stored;
}

}  // namespace scree_test
