#include "models/gram_solve.hpp"

#include "factor/accuracy.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

constexpr Index kSampleErrors = 3;

double allowed_error(const Frame &frame) { return 0.8 * Tolerance(frame.epsilon).ridge; }

}  // namespace

std::optional<GramSolve> GramSolve::of(View<double> a, In<> b, Values data_share, double noise, const Frame &frame,
                                       Threads threads) {
  if (!lapack::cholesky(a, threads) || noise * lapack::inverse_norms(a, threads).of_gram > allowed_error(frame))
    return std::nullopt;
  Random random(4);
  GramSolve solve;
  solve.columns_ = Matrix<>::of(b.rows, b.cols + kSampleErrors, [&](Index j, Index k) {
    return k < b.cols ? b(j, k) : noise * data_share[j] * random.unit_variance();
  });
  lapack::solve_upper_transposed(a, solve.columns_, threads);
  lapack::solve_upper(a, solve.columns_, threads);
  solve.sizes_ = weighed_norms(solve.columns_.col_range(0, b.cols), [&](Index j) { return data_share[j]; });
  return solve;
}

std::optional<Matrix<>> GramSolve::accurate_part(In<> mapped, const Frame &frame) const {
  const Index targets = std::ssize(sizes_);
  const double least_scale = std::ranges::min(Values(frame.scale).first(frame.features));
  const Vector norms = weighed_norms(mapped, [&](Index j) { return least_scale / frame.scale[j]; });
  const double error = norm_of(Values(norms).subspan(targets)) / std::sqrt(real(kSampleErrors));
  for (Index k = 0; k < targets; ++k) {
    if (error * sizes_[k] > allowed_error(frame) * norms[k]) return std::nullopt;
  }
  return Matrix<>::copy_of(mapped.col_range(0, targets), Layout::rows);
}

}  // namespace scree::core
