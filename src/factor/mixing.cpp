#include "factor/mixing.hpp"

#include "lapack/products.hpp"

namespace scree::core {
namespace {

// Each entry is in proportion to its column's length, so that a small column takes on no rounding from the large ones,
// and a column of zeros stays so.
template <class T>
Matrix<T> normal_for_columns(In<T> a, Random &random) {
  Vector squares(a.cols);
  add_squares(a, squares);
  return Matrix<T>::of(a.cols, 1, [&](Index j, Index) { return std::sqrt(squares[j]) * random.unit_variance(); });
}

}  // namespace

template <class T>
lapack::Svd<T> mixed_svd(const std::function<Matrix<T>()> &make, bool vectors, Threads threads) {
  Matrix<T> left;
  Matrix<T> right;
  const auto make_mixed = [&] {
    Matrix<T> a = make();
    Random random(3);
    left = normal_for_columns<T>(a.transposed(), random);
    right = normal_for_columns<T>(a, random);
    lapack::reflect<T>(left, a, threads);
    lapack::reflect<T>(right, a.transposed(), threads);
    return a;
  };
  lapack::Svd<T> svd = lapack::svd<T>(make_mixed, vectors, threads);
  if (vectors) {
    lapack::reflect<T>(left, svd.u, threads);
    lapack::reflect<T>(right, svd.v, threads);
  }
  return svd;
}

template lapack::Svd<float> mixed_svd(const std::function<Matrix<float>()> &, bool, Threads);
template lapack::Svd<double> mixed_svd(const std::function<Matrix<double>()> &, bool, Threads);

}  // namespace scree::core
