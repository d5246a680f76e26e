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

Matrix<> RidgeSpectrum::along_v(In<> combination, Job &job) const {
  if (svd.v) {
    Matrix<> product = lapack::product(*svd.v, combination, job.threads, Layout::rows);
    if (!z.peers(Side::columns).in_group()) share(job.peers, product);
    return product;
  }
  // v = Z^T u / d.
  const Matrix<> per_d =
      Matrix<>::of(combination.rows, combination.cols, [&](Index j, Index k) { return combination(j, k) / svd.d[j]; });
  return z.times(Side::rows, lapack::product(*svd.u, per_d, job.threads), Precision::full, job);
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
