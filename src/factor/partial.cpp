#include "factor/partial.hpp"

#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// Knuth's exact sum: high + low = a + b.
void two_sum(double a, double b, double &high, double &low) {
  high = a + b;
  const double part = high - a;
  low = (a - (high - part)) + (b - part);
}

[[noreturn]] void fail_overflow() { fail(SCREE_ERROR_RANGE, "the spread of the data, with its weights, overflows"); }

struct BlockWeights {
  Mass mass;
  Index heaviest_row = 0;
  double root = 1;  // of the greatest weight
};

template <class T>
BlockWeights weigh(const Sample &sample, RowRange rows, View<T> factors) {
  if (!sample.is_weighted()) {
    std::fill_n(factors.data, rows.count, static_cast<T>(1 / real(rows.count)));
    return {{rows.count, real(rows.count), real(rows.count - 1)}};
  }
  BlockWeights block{{rows.count, 0, 0}};
  double heaviest = 0;
  for (Index i = 0; i < rows.count; ++i) {
    if (sample.weight(rows[i]) <= heaviest) continue;
    heaviest = sample.weight(rows[i]);
    block.heaviest_row = i;
  }
  // The divisor is twice the sum over pairs of w_i w_j, over sum(w), which has no cancellation.
  const double unit = 1 / power_of_two(heaviest);
  double sum = 0;
  double pairs = 0;
  for (Index i = 0; i < rows.count; ++i) {
    const double weight = sample.weight(rows[i]) * unit;
    pairs += weight * sum;
    sum += weight;
  }
  const double per_sum = 1 / sum;
  for (Index i = 0; i < rows.count; ++i) {
    const double weight = sample.weight(rows[i]) * unit;
    factors(i, 0) = static_cast<T>(weight * per_sum);
    factors(i, 1) = static_cast<T>(std::sqrt(weight));
  }
  block.mass = {rows.count, sum / unit, 2 * pairs / sum / unit};
  block.root = 1 / std::sqrt(unit);
  return block;
}

}  // namespace

template <class T>
BlockSpace<T>::BlockSpace(Index height, Index features, Index columns, Form form)
    : block(Matrix<T>::block_of_rows(height + 1, columns)),
      terms(Matrix<T>::unset(columns, 4)),
      weights(Matrix<T>::unset(height, 2)),
      wide(Matrix<>::unset(columns, 4)) {
  if (form == Form::triangular) spare = Matrix<T>::block_of_rows(columns, height + 1);
  if (form == Form::gram && std::is_same_v<T, float>) spare = Matrix<T>::block_of_rows(features, columns);
}

Partial::Partial(Index feature_count, Index target_count, Form kind)
    : features(feature_count),
      form(kind),
      mean(feature_count + target_count),
      mean_low(mean.size()),
      magnitude(mean.size(), kTiny),
      squares(mean.size()),
      residual(kind == Form::triangular ? target_count : 0) {
  if (kind != Form::norms) matrix = Matrix<>(features, columns(), kind == Form::gram ? Layout::rows : Layout::columns);
}

void Partial::rescale(Index column, double new_magnitude) {
  const double ratio = magnitude[column] / new_magnitude;
  magnitude[column] = new_magnitude;
  if (ratio == 1 || mass.rows == 0) return;
  squares[column] *= square(ratio);
  if (form == Form::norms) return;
  for (Index i = 0; i < std::min(column + 1, features); ++i) matrix(i, column) *= ratio;
  if (form == Form::triangular && column >= features) residual[column - features] *= square(ratio);
  if (form == Form::gram && column < features) {
    for (Index j = column; j < columns(); ++j) matrix(column, j) *= ratio;
  }
}

// Keeps every entry of a column below a few times its magnitude. The slack makes rescaling rare.
void Partial::make_room(Index column, double reach) {
  if (reach <= 16 * magnitude[column]) return;
  if (!std::isfinite(reach)) fail_overflow();
  rescale(column, power_of_two(reach));
}

// Takes in another mean and mass. About the joint mean, the cross products of two sets of rows are their own plus
// gap gap^T, where gap = sqrt(w_a w_b / (w_a + w_b)) (mean_b - mean_a).
void Partial::join(const Mass &other, const double *other_mean, const double *other_low, const double *reach,
                   double *gap) {
  const double total = mass.weight + other.weight;
  require(std::isfinite(total), SCREE_ERROR_RANGE, "the sum of the weights overflows");
  require(other.rows <= (Index{1} << 53) - mass.rows, SCREE_ERROR_TOO_LARGE, "there are more than 2^53 rows");
  const double mine = mass.weight / total;
  const double theirs = other.weight / total;
  const double harmonic = std::min(mass.weight, other.weight) * std::max(mine, theirs);
  const double root = std::sqrt(harmonic);
  for (Index j = 0; j < columns(); ++j) {
    const double step = (other_mean[j] - mean[j]) + (other_low[j] - mean_low[j]);
    make_room(j, std::max(root * std::abs(step), reach[j]));
    gap[j] = root * step / magnitude[j];
    if (mine >= theirs) {
      two_sum(mean[j], mean_low[j] + theirs * step, mean[j], mean_low[j]);
    } else {
      two_sum(other_mean[j], other_low[j] - mine * step, mean[j], mean_low[j]);
    }
  }
  mass = {mass.rows + other.rows, total, mass.divisor * mine + other.divisor * theirs + 2 * harmonic};
}

void Partial::absorb(View<double> rows, Threads threads) {
  lapack::absorb_rows(matrix, rows, lapack::Shape::full, threads);
  add_squares(rows.col_range(features, targets()), residual);
}

void Partial::add_row(Values row, Threads threads) {
  const In<> as_row = as_column(row).transposed();
  add_squares(as_row, squares);
  if (form == Form::gram) lapack::gram<double>(as_row, matrix, {.accumulate = true});
  if (form == Form::triangular) absorb(Matrix<>::copy_of(as_row), threads);
}

template <class T>
void Partial::add(const Sample &sample, RowRange rows, Index first_column, BlockSpace<T> &space, lapack::Product how) {
  const simd::Kernels<T> &kernels = simd::kernels<T>();
  const View<T> block = space.block.block(0, 0, rows.count + 1, columns());
  const auto [origin, block_mean, peak, unit] =
      std::array{space.terms.at(0, 0), space.terms.at(0, 1), space.terms.at(0, 2), space.terms.at(0, 3)};
  const View<double> wide = space.wide;
  const BlockWeights weights = weigh<T>(sample, rows, space.weights);
  epsilon = std::max(epsilon, sample.epsilon());

  // The block is shifted by its heaviest row before any sum, so a constant column becomes exactly 0.
  const std::array<Index, 2> starts{0, features};
  const std::array outs{block.block(0, 0, rows.count, features), block.block(0, features, rows.count, targets())};
  const std::array ins{sample.x.read(rows, first_column, outs[0]),
                       targets() > 0 ? sample.y.read(rows, 0, outs[1]) : View<const T>()};
  const int parts = targets() > 0 ? 2 : 1;
  for (int part = 0; part < parts; ++part) {
    const Index at = starts[part];
    std::copy_n(ins[part].at(weights.heaviest_row, 0), ins[part].cols, origin + at);
    kernels.measure(ins[part], origin + at, space.weights.data, block_mean + at, peak + at);
  }
  for (Index j = 0; j < columns(); ++j) {
    if (!std::isfinite(block_mean[j])) sample.fail_on(rows);
    wide(j, 0) = origin[j];
    wide(j, 1) = block_mean[j];
    wide(j, 2) = peak[j] > 0 ? weights.root * std::max<double>(peak[j], kTiny) : 0;
  }
  join(weights.mass, wide.at(0, 0), wide.at(0, 1), wide.at(0, 2), wide.at(0, 3));

  for (Index j = 0; j < columns(); ++j) {
    unit[j] = peak[j] > 0 ? static_cast<T>(weights.root / magnitude[j]) : 0;
    block(rows.count, j) = static_cast<T>(wide(j, 3));
  }
  for (int part = 0; part < parts; ++part) {
    const Index at = starts[part];
    const T *const factors = sample.is_weighted() ? space.weights.at(0, 1) : nullptr;
    if (!kernels.standardize(ins[part], {origin + at, block_mean + at, unit + at}, factors, outs[part])) {
      sample.fail_on(rows);
    }
  }

  const Index unsummed = form == Form::gram ? features : 0;
  kernels.squares(block.col_range(unsummed, columns() - unsummed), peak + unsummed);
  for (Index j = unsummed; j < columns(); ++j) squares[j] += static_cast<double>(peak[j]);

  if constexpr (std::is_same_v<T, float>) {
    if (form != Form::gram) return;
    lapack::gram<T>(block, space.spare, how);
    for (Index i = 0; i < features; ++i) {
      double *const sums = matrix.at(i, 0);
      const T *const terms = space.spare.at(i, 0);
      for (Index j = i; j < columns(); ++j) sums[j] += static_cast<double>(terms[j]);
    }
  } else if (form == Form::gram) {
    how.accumulate = true;
    lapack::gram<T>(block, matrix, how);
  } else if (form == Form::triangular) {
    const View<T> by_columns = space.spare.transposed().row_range(0, block.rows);
    lapack::copy(block, by_columns);
    absorb(by_columns, how.threads);
  }
}

void Partial::merge(Partial other, Threads threads) {
  if (other.mass.rows == 0) return;
  if (mass.rows == 0) {
    *this = std::move(other);
    return;
  }
  Vector gap(columns());
  join(other.mass, other.mean.data(), other.mean_low.data(), other.magnitude.data(), gap.data());
  epsilon = std::max(epsilon, other.epsilon);
  for (Index j = 0; j < columns(); ++j) {
    other.rescale(j, magnitude[j]);
    squares[j] += other.squares[j];
  }
  if (form == Form::gram) add_to(matrix, other.matrix);
  if (form != Form::triangular) return add_row(gap, threads);

  // The gap goes on top of the other's triangle, so that one call takes in both.
  const Matrix<> rows = Matrix<>::unset(features + 1, columns());
  rows.fill([&](Index i, Index j) { return i == 0 ? gap[j] : other.matrix(i - 1, j); });
  add_squares(rows.row_range(0, 1), squares);
  lapack::absorb_rows(matrix, rows, lapack::Shape::triangle, threads);
  add_squares(rows.col_range(features, targets()), residual);
  for (Index k = 0; k < targets(); ++k) residual[k] += other.residual[k];
}

Frame Partial::frame(const Preparation &preparation) const {
  Frame made{.rows = mass.rows,
             .features = features,
             .weight = mass.weight,
             .divisor = mass.divisor > 0 ? mass.divisor : mass.weight,
             .epsilon = epsilon,
             .centered = preparation.center,
             .mean = preparation.center ? mean : Vector(columns()),
             .mean_low = preparation.center ? mean_low : Vector(columns()),
             .scale = Vector(columns(), 1),
             .norm = Vector(columns())};
  double greatest = 0;
  for (Index j = 0; j < columns(); ++j) {
    const double spread = std::sqrt(squares_of(j)) * magnitude[j];
    double &scale = made.scale[j];
    if (j < features && !preparation.divisors.empty()) {
      scale = preparation.divisors[j];
    } else if (j < features) {
      if (preparation.scale && spread > 0) scale = std::max(spread / std::sqrt(made.divisor), kTiny);
      if (!preparation.penalty.empty() && !preparation.is_free(j)) scale *= std::sqrt(preparation.penalty[j]);
    }
    made.norm[j] = (preparation.center ? spread : std::hypot(spread, std::sqrt(mass.weight) * mean[j])) / scale;
    if (!std::isfinite(made.norm[j]) || !std::isfinite(scale)) fail_overflow();
    if (j < features) greatest = std::max(greatest, made.norm[j]);
  }
  if (greatest > 0) made.size = power_of_two(greatest);
  return made;
}

Partial::Factor Partial::factor(const Frame &frame, Values divisors, Threads threads) const {
  Factor made{Matrix<>::unset(features, columns(), matrix.layout()), residual};
  Vector unit(columns());
  Matrix<> gap = Matrix<>::unset(1, columns(), Layout::rows);
  Index first_moved = columns();
  for (Index j = 0; j < columns(); ++j) {
    unit[j] = squares_of(j) > 0 ? magnitude[j] / frame.scale[j] / divisors[j] : 0;
    const double step = (mean[j] - frame.mean[j]) + (mean_low[j] - frame.mean_low[j]);
    gap(0, j) = step == 0 ? 0 : step / frame.scale[j] / divisors[j] * std::sqrt(mass.weight);
    if (gap(0, j) != 0) first_moved = std::min(first_moved, j);
  }
  if (form == Form::gram) {
    made.matrix.fill(
        [&](Index i, Index j) { return i <= j ? matrix(i, j) * unit[i] * unit[j] + gap(0, i) * gap(0, j) : 0; });
  } else {
    made.matrix.fill([&](Index i, Index j) { return matrix(i, j) * unit[j]; });
    for (Index k = 0; k < targets(); ++k) made.residual[k] *= square(unit[features + k]);
    if (first_moved < features) {
      // The gap's row can be far heavier than r's. On top, it costs them no digits.
      Matrix<> top(features, columns());
      lapack::copy(gap, top.row_range(first_moved, 1));
      lapack::absorb_rows(top, made.matrix, lapack::Shape::triangle, threads);
      add_squares(made.matrix.col_range(features, targets()), made.residual);
      made.matrix = std::move(top);
    } else {
      add_squares(gap.col_range(features, targets()), made.residual);
    }
  }
  if (!all_finite(made.matrix)) fail_overflow();
  return made;
}

Matrix<> Partial::feature_factor(const Frame &frame, Values divisors, Threads threads) const {
  Matrix<> made = factor(frame, divisors, threads).matrix;
  made.cols = features;
  return made;
}

// Sums within a block, and then of the blocks in double, whose errors grow as a random walk.
double gram_noise(Index terms, double product_epsilon) {
  return 4 * product_epsilon + kEpsilon * (12 + std::sqrt(real(terms) / 256));
}

std::optional<Partial> Partial::by_cholesky(Threads threads) const {
  // With unit columns, the error in r^T r is at most this share of r^T r itself, in every direction. A bound of that
  // kind still holds after any merge or scaling.
  constexpr double kRelativeError = 5e-11;
  Vector norm(columns());
  for (Index j = 0; j < columns(); ++j) norm[j] = squares_of(j) > 0 ? std::sqrt(squares_of(j)) : 1;
  Partial made(features, targets(), Form::triangular);
  made.matrix.fill([&](Index i, Index j) { return i < j ? matrix(i, j) / (norm[i] * norm[j]) : real(i == j ? 1 : 0); });
  const View<double> r = made.matrix.col_range(0, features);
  const View<double> c = made.matrix.col_range(features, targets());
  const double noise = gram_noise(mass.rows, kEpsilon);
  if (!lapack::cholesky(r, threads) || noise * lapack::inverse_norms(r, threads).of_gram > kRelativeError) {
    return std::nullopt;
  }

  // The residual, 1 - |c|^2, cancels when the fit is nearly exact.
  lapack::solve_upper_transposed(r, c, threads);
  const Matrix<> coef = Matrix<>::copy_of(c);
  lapack::solve_upper(r, coef, threads);
  Vector explained(targets());
  Vector coef_squares(targets());
  add_squares(c, explained);
  add_squares(coef, coef_squares);
  for (Index k = 0; k < targets(); ++k) {
    made.residual[k] = squares[features + k] * (1 - explained[k]);
    if (noise * (1 + coef_squares[k]) > 4 * kRelativeError * (1 - explained[k])) return std::nullopt;
  }

  for (Index j = 0; j < columns(); ++j) made.squares[j] = squares_of(j);
  made.matrix.fill([&](Index i, Index j) { return made.squares[j] > 0 ? made.matrix(i, j) * norm[j] : 0; });
  made.mass = mass;
  made.epsilon = epsilon;
  made.mean = mean;
  made.mean_low = mean_low;
  made.magnitude = magnitude;
  return made;
}

template struct BlockSpace<float>;
template struct BlockSpace<double>;
template void Partial::add(const Sample &, RowRange, Index, BlockSpace<float> &, lapack::Product);
template void Partial::add(const Sample &, RowRange, Index, BlockSpace<double> &, lapack::Product);

}  // namespace scree::core
