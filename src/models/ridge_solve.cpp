#include "models/ridge_solve.hpp"

#include "factor/plan.hpp"
#include "factor/summarize.hpp"
#include "lapack/triangular.hpp"
#include "models/gram_solve.hpp"
#include "models/lazy_filter.hpp"

namespace scree::core {
namespace {

// The length of each column of [z; sqrt(lambda) I], and then the targets' sizes. Solves are on columns of unit length,
// so their errors do not depend on the units.
Vector stacked_lengths(const Frame &frame, const Preparation &preparation, double lambda) {
  Vector lengths = frame.sizes();
  for (Index j = 0; j < frame.features; ++j) {
    lengths[j] = frame.norm[j] > 0 ? std::hypot(frame.norm[j], preparation.is_free(j) ? 0 : std::sqrt(lambda)) : 1;
  }
  return lengths;
}

Matrix<> divide_rows(In<> solved, Values lengths) {
  return Matrix<>::of(
      solved.rows, solved.cols, [&](Index j, Index k) { return solved(j, k) / lengths[j]; }, Layout::rows);
}

RidgeSolution with_lazy_filter(Partial summary, Frame frame, Matrix<> beta, const Preparation &preparation,
                               double noise) {
  RidgeSolution solution{frame, std::move(beta), summary.form == Form::gram ? SCREE_ROUTE_GRAM : SCREE_ROUTE_QR, {}};
  solution.filter = [summary = std::move(summary), frame = std::move(frame), noise,
                     penalty = Vector(preparation.penalty.begin(), preparation.penalty.end())](Threads threads) {
    return filter_of_summary(summary, frame, {.penalty = penalty}, noise, threads);
  };
  return solution;
}

// (z^T z + lambda I) beta = z^T y.
template <class T>
std::optional<RidgeSolution> by_tall_gram(const Sample &sample, const Preparation &preparation, double lambda,
                                          Job &job) {
  Partial summary = summarize<T>(sample, Form::gram, job);
  Frame frame = summary.frame(preparation);
  const Vector lengths = stacked_lengths(frame, preparation, lambda);
  const Matrix<> system = summary.factor(frame, lengths, job.threads).matrix;
  for (Index j = 0; j < frame.features; ++j) system(j, j) = 1;
  const View<double> right = system.col_range(frame.features, frame.targets());
  const double noise = gram_noise(frame.rows, kEpsilonOf<T>);
  Vector data_share(frame.features);
  for (Index j = 0; j < frame.features; ++j) data_share[j] = frame.norm[j] / lengths[j];
  const std::optional<GramSolve> solve =
      GramSolve::of(system.col_range(0, frame.features), right, data_share, noise, frame, job.threads);
  if (!solve) return std::nullopt;
  std::optional<Matrix<>> beta = solve->accurate_part(divide_rows(solve->columns(), lengths), frame);
  if (!beta) return std::nullopt;
  return with_lazy_filter(std::move(summary), std::move(frame), std::move(*beta), preparation, noise);
}

// beta = z^T (z z^T + lambda I)^-1 y.
template <class T>
std::optional<RidgeSolution> by_wide_gram(const Sample &sample, const Frame &frame, double lambda, Job &job) {
  const Operand a(sample, frame, Cut::columns);
  if (frame.most_rank() == 0 || (std::is_same_v<T, float> && !a.transform.fits_float())) return std::nullopt;
  Matrix<> gram = gram_of<T>(a, job);
  const double larger = std::max(frame.size, std::sqrt(lambda));
  const double data_share = square(frame.size / larger);
  // Centring makes the mean's direction singular. y has no part in it, so any eigenvalue will do there.
  const Vector mean = frame.centered ? mean_direction(sample, frame) : Vector(frame.rows);
  const double filler = frame.total_squares() / real(frame.rows);
  const auto entry = [&](Index i, Index j) { return (gram(i, j) + filler * mean[i] * mean[j]) * data_share; };
  Vector lengths(frame.rows);
  for (Index i = 0; i < frame.rows; ++i) lengths[i] = std::sqrt(entry(i, i) + square(std::sqrt(lambda) / larger));
  if (std::ranges::min(lengths) < 1e-100) return std::nullopt;

  const Matrix<> system = Matrix<>::of(
      frame.rows, frame.rows,
      [&](Index i, Index j) { return i < j ? entry(i, j) / (lengths[i] * lengths[j]) : real(i == j ? 1 : 0); },
      Layout::rows);
  const Matrix<> right = divide_rows(copy_targets(sample, frame, job), lengths);
  const double noise = gram_noise(frame.features, kEpsilonOf<T>);
  Vector row_share(frame.rows);
  for (Index i = 0; i < frame.rows; ++i) row_share[i] = std::sqrt(entry(i, i)) / lengths[i];
  const std::optional<GramSolve> solve = GramSolve::of(system, right, row_share, noise, frame, job.threads);
  if (!solve) return std::nullopt;
  std::optional<Matrix<>> beta = solve->accurate_part(times(a, divide_rows(solve->columns(), lengths), job), frame);
  if (!beta) return std::nullopt;
  RidgeSolution solution{frame, std::move(*beta), SCREE_ROUTE_GRAM, {}};
  for (double &value : solution.beta.flat()) value *= frame.size / larger / larger;
  solution.filter = [gram = std::move(gram), frame, noise](Threads threads) {
    return filter_of_gram(gram, frame, noise, threads);
  };
  return solution;
}

// Least squares on [sqrt(lambda) I; r], if r is clearly of full rank. Otherwise the rank must be decided first.
std::optional<Matrix<>> by_triangle(const Partial &summary, const Frame &frame, const Preparation &preparation,
                                    double lambda, Threads threads) {
  const Index features = frame.features;
  const Vector norms = stacked_lengths(frame, preparation, 0);
  Matrix<> system = summary.factor(frame, norms, threads).matrix;
  for (Index j = 0; j < features; ++j) {
    if (frame.norm[j] == 0) system(j, j) = 1;
    if (system(j, j) == 0) return std::nullopt;
  }
  const double tolerance = rank_tolerance(frame.rows, features, lambda == 0 ? frame.epsilon : kEpsilon);
  if (lapack::inverse_norms(system.col_range(0, features), threads).of_factor * tolerance * (64 + real(features)) > 1) {
    return std::nullopt;
  }

  const Vector lengths = stacked_lengths(frame, preparation, lambda);
  if (lambda > 0) {
    Matrix<> top(features, system.cols);
    for (Index j = 0; j < features; ++j) top(j, j) = preparation.is_free(j) ? 0 : std::sqrt(lambda) / lengths[j];
    system.fill([&](Index i, Index j) { return system(i, j) * (norms[j] / lengths[j]); });
    // Of the two rows that start in each column, the heavier goes on top, where it costs the lighter ones no digits.
    for (Index i = 0; i < features; ++i) {
      if (std::abs(system(i, i)) <= top(i, i)) continue;
      for (Index j = i; j < system.cols; ++j) std::swap(system(i, j), top(i, j));
    }
    lapack::absorb_rows(top, system, lapack::Shape::triangle, threads);
    system = std::move(top);
  }
  const View<double> right = system.col_range(features, frame.targets());
  lapack::solve_upper(system.col_range(0, features), right, threads);
  return divide_rows(right, lengths);
}

}  // namespace

RidgeSolution solve_ridge(const RidgeSpectrum &spectrum, Values lambdas, const Sample *sample, Job &job) {
  const Filter &filter = spectrum.filter;
  const Matrix<> combination = Matrix<>::of(
      filter.rank(), spectrum.c.cols, [&](Index j, Index k) { return filter.gain(j, lambdas[k]) * spectrum.c(j, k); });
  return {spectrum.frame, spectrum.along_v(combination, sample, job), spectrum.route,
          [filter](Threads) { return filter; }};
}

RidgeSolution solve_ridge(const Source &source, const Preparation &preparation, double lambda, Job &job) {
  const RidgeNeeds needs{.least_norm = lambda == 0};
  const auto from_spectrum = [&](const RidgeSpectrum &spectrum) {
    return solve_ridge(spectrum, Vector(source.targets(), lambda), source.sample, job);
  };
  const auto from_triangular = [&](Partial summary) {
    Frame frame = summary.frame(preparation);
    std::optional<Matrix<>> beta = by_triangle(summary, frame, preparation, lambda, job.threads);
    if (!beta) return from_spectrum(ridge_spectrum({.summary = &summary}, preparation, needs, job));
    return with_lazy_filter(std::move(summary), std::move(frame), std::move(*beta), preparation, 0);
  };
  if (source.summary != nullptr) return from_triangular(*source.summary);
  if (source.forced) return from_spectrum(ridge_spectrum(source, preparation, needs, job));

  const Sample &sample = *source.sample;
  std::optional<RidgeSolution> quick;
  const bool try_gram = !is_small(sample.rows(), sample.features());
  if (tall_cut(sample) == Cut::rows) {
    if (try_gram)
      quick = in_float_or_double(sample, [&]<class T>(T) { return by_tall_gram<T>(sample, preparation, lambda, job); });
    return quick ? std::move(*quick) : from_triangular(summarize(sample, Form::triangular, job));
  }
  job.expect_passes(3);
  const Frame frame = summarize(sample, Form::norms, job).frame(preparation);
  if (try_gram && !preparation.has_free()) {
    quick = in_float_or_double(sample, [&]<class T>(T) { return by_wide_gram<T>(sample, frame, lambda, job); });
  }
  return quick ? std::move(*quick) : from_spectrum(ridge_spectrum_by_gesdd(sample, frame, preparation, needs, job));
}

}  // namespace scree::core
