#include "ridge/cv/errors.hpp"

namespace scree::core {

// RSS (n / (n - df - 1))^2. Both RSS and n - df - 1 are sums of the losses, so neither cancels.
CvSums gcv_sums(const RidgeSpectrum &spectrum, Tunings tunings) {
  const Filter &filter = spectrum.filter;
  const Factorization &svd = spectrum.svd;
  const Index count = std::ssize(tunings);
  // A fit that interpolates has the error 0 / 0.
  Matrix<> losses = Matrix<>::of(count, filter.rank(), [&](Index l, Index j) {
    return spectrum.spare() == 0 && tunings[l].lambda > 0 ? filter.relative_loss(j, tunings[l])
                                                          : filter.loss(j, tunings[l]);
  });
  Vector left(count, real(spectrum.spare()));
  losses.for_each([&](Index l, Index j) { left[l] += losses(l, j); });
  losses.fill([&](Index l, Index j) { return square(losses(l, j)); });
  const Matrix<> c_squares =
      Matrix<>::of(filter.rank(), svd.c.cols, [&](Index j, Index k) { return square(svd.c(j, k)); });
  const Matrix<> lost = lapack::product(losses, c_squares, kOneThread);
  CvSums found(count, svd.c.cols);
  found.sums().fill([&](Index l, Index k) {
    return (lost(l, k) + svd.residual[k]) * square(real(spectrum.standardization.rows) / left[l]);
  });
  return found;
}

}  // namespace scree::core
