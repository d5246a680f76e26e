#include "ridge/spectrum.hpp"

#include "base/error_model.hpp"
#include "io/packet.hpp"

namespace scree::core {

Filter filter_of(Vector d, double size, Index free) {
  for (double &value : d) value = std::max(value * size, std::numeric_limits<double>::denorm_min());
  require(all_finite(as_column(d)), SCREE_ERROR_RANGE, "the singular values of x overflow");
  return {std::move(d), free};
}

RidgeSpectrum::RidgeSpectrum(Operator &of, const Needs &needs, Job &job)
    : z(of),
      svd(factorize(z, needs, job)),
      standardization(z.standardization(job)),
      filter(filter_of(svd.d, standardization.size, svd.free)) {}

double RidgeSpectrum::rss(Index target, Tuning tuning) const {
  double sum = svd.residual[target];
  for (Index j = 0; j < filter.rank(); ++j) sum += square(filter.loss(j, tuning) * svd.c(j, target));
  return sum;
}

Matrix<> RidgeSpectrum::to_u() const {
  if (svd.u) return {};
  return Matrix<>::of(svd.v->rows, svd.kept, [&](Index i, Index j) { return (*svd.v)(i, j) / svd.d[j]; }, Layout::rows);
}

Matrix<> RidgeSpectrum::along_v(In<> combination, Job &job) const {
  if (svd.v) {
    Matrix<> product = lapack::product(*svd.v, combination, job.threads, Layout::rows);
    if (!z.peers(Side::columns).in_group()) share(job.peers, product);
    return product;
  }
  // v = Z^T u / d, but for the unpenalised columns.
  const auto from_u = [&](In<> coordinates, double least) {
    const auto per_d = [&](Index j, Index k) {
      return j >= svd.free && svd.d[j] > least ? coordinates(j, k) / svd.d[j] : 0;
    };
    Matrix<> found = z.times(
        Side::rows, lapack::product(*svd.u, Matrix<>::of(coordinates.rows, coordinates.cols, per_d), job.threads),
        Precision::full, job);
    const Matrix<> of_free = lapack::product(svd.free_rows, coordinates.row_range(0, svd.free_rows.cols), job.threads);
    of_free.for_each([&](Index i, Index k) { found(standardization.free[i], k) = of_free(i, k); });
    return found;
  };
  Matrix<> found = from_u(combination, 0);
  if (svd.route == SCREE_ROUTE_GRAM || std::ranges::max(svd.amplification) < kHarmlessUnitLoss) return found;

  // Z times the result should be u d times the combination.
  const double least = std::ranges::max(svd.d) / kCorrectedCondition;
  Matrix<> missing =
      lapack::product(svd.u->transposed(), z.times(Side::columns, found, Precision::full, job), job.threads);
  missing.fill([&](Index j, Index k) {
    return j < svd.free || svd.d[j] > least ? combination(j, k) - missing(j, k) / svd.d[j] : 0;
  });
  add_to(found, from_u(missing, least));
  return found;
}

Matrix<> RidgeSpectrum::coefficients(Tunings tunings, Job &job) const {
  const auto filtered = [&](Index j, Index k) { return filter.gain(j, tunings[k]) * svd.c(j, k % svd.c.cols); };
  return along_v(Matrix<>::of(filter.rank(), std::ssize(tunings), filtered), job);
}

Index RidgeSpectrum::known_values() const {
  Index count = 0;
  while (count < filter.rank() &&
         svd.noise / 2 / square(svd.d[count]) + kEpsilon * svd.amplification[count] <= kReportedError)
    ++count;
  return count;
}

}  // namespace scree::core
