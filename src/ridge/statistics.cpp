#include "ridge/statistics.hpp"

#include "io/packet.hpp"

namespace scree::core {
namespace {

// The norm of each row of `rows` times each column of factors, entry by entry, given the squares of the factors.
Matrix<> shrunk_norms(In<> rows, In<> squared_factors, Threads threads) {
  Vector sizes(rows.rows);
  rows.for_each([&](Index i, Index j) { sizes[i] = std::max(sizes[i], std::abs(rows(i, j))); });
  for (double &size : sizes) size = power_of_two(size);
  const Matrix<> squares =
      Matrix<>::of(rows.rows, rows.cols, [&](Index i, Index j) { return square(rows(i, j) / sizes[i]); }, Layout::rows);
  Matrix<> norms = lapack::product(squares, squared_factors, threads, Layout::rows);
  norms.fill([&](Index i, Index k) { return std::sqrt(norms(i, k)) * sizes[i]; });
  return norms;
}

}  // namespace

// The coefficients' covariance is s^2 (v / d) diag(shrinkage^2) (v / d)^T, in the caller's units.
void put_statistics(Record &record, const RidgeSpectrum &spectrum, Tunings tunings, Job &job) {
  const Standardization &standardization = spectrum.standardization;
  const Filter &filter = spectrum.filter;
  const Index targets = standardization.targets();
  const Peers column_peers = spectrum.z.peers(Side::columns);
  Matrix<> to_u = spectrum.svd.v ? Matrix<>::copy_of(*spectrum.svd.v, Layout::rows)
                                 : spectrum.along_v(identity(filter.rank()), job);
  to_u.fill([&](Index i, Index j) {
    return standardization.norm[i] > 0 ? to_u(i, j) / filter.d[j] / standardization.divisor[i] : 0;
  });
  const In<> mean = as_column(Values(standardization.mean).first(standardization.features));
  Matrix<> mean_in_u = lapack::product(mean.transposed(), to_u, job.threads, Layout::rows);
  column_peers.sum(mean_in_u.flat());

  const Matrix<> squared_shrinkage = Matrix<>::of(
      filter.rank(), targets, [&](Index j, Index k) { return square(filter.shrinkage(j, tunings[k])); }, Layout::rows);
  Matrix<> coef_se = shrunk_norms(to_u, squared_shrinkage, job.threads);
  Matrix<> intercept_se = shrunk_norms(mean_in_u, squared_shrinkage, job.threads).flipped();
  share(job.peers, intercept_se);
  if (!column_peers.in_group()) share(job.peers, coef_se);

  Vector residual_df(targets, real(spectrum.spare()));
  Vector variance(targets);
  Vector r2(targets);
  Matrix<> noise(targets, 2);
  for (Index k = 0; k < targets; ++k) {
    // n - trace(2 H - H^2) makes s^2 unbiased, but for the shrinkage's own bias.
    for (Index j = 0; j < filter.rank(); ++j) residual_df[k] += square(filter.loss(j, tunings[k]));
    const double rss = spectrum.rss(k, tunings[k]);
    const double total = square(standardization.target_length(k));
    noise(k, 0) = residual_df[k] > 0 ? std::sqrt(rss / residual_df[k]) * standardization.target_size(k) : kNaN;
    noise(k, 1) = standardization.centered ? 1 / standardization.weight : 0;
    variance[k] = square(noise(k, 0));
    r2[k] = total > 0 ? 1 - rss / total : 1;
    intercept_se(k, 0) = noise(k, 0) * length_of(std::sqrt(noise(k, 1)), intercept_se(k, 0));
  }
  scale_columns(coef_se, column(noise, 0));

  const Preparation &preparation = spectrum.z.preparation;
  record.put(SCREE_RIDGE_RESIDUAL_DF, std::move(residual_df));
  record.put(SCREE_RIDGE_RESIDUAL_VARIANCE, std::move(variance));
  record.put(SCREE_RIDGE_R2, std::move(r2));
  record.put(SCREE_RIDGE_COEF_SE, with_all_rows(std::move(coef_se), preparation.used(), preparation.all_columns));
  record.put(SCREE_RIDGE_INTERCEPT_SE, std::move(intercept_se));
  record.put(Ridge::kToU, with_all_rows(std::move(to_u), preparation.used(), preparation.all_columns));
  record.put(Ridge::kNoise, std::move(noise));
}

}  // namespace scree::core
