#include "ridge/cv/errors.hpp"

namespace scree::core {

// RSS (n / (n - df - 1))^2. Both RSS and n - df - 1 are sums of the losses, so neither cancels.
CvSums gcv_sums(const RidgeSpectrum &spectrum, Tunings tunings) {
  const Filter &filter = spectrum.filter;
  const Factorization &svd = spectrum.svd;
  const Index count = std::ssize(tunings);
  // A fit that interpolates has the error 0 / 0.
  const Matrix<> losses = Matrix<>::of(count, filter.rank(), [&](Index l, Index j) {
    return filter.loss(j, tunings[l], spectrum.spare() == 0 && tunings[l].lambda > 0);
  });
  Vector left(count, real(spectrum.spare()));
  losses.for_each([&](Index l, Index j) { left[l] += losses(l, j); });
  const Matrix<> lost = lapack::product(squares_of(losses), squares_of(svd.c), kOneThread);
  CvSums found(count, svd.c.cols);
  found.sums().fill([&](Index l, Index k) {
    return (lost(l, k) + svd.residual[k]) * square(real(spectrum.standardization.rows) / left[l]);
  });
  return found;
}

}  // namespace scree::core
