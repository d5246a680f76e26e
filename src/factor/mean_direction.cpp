#include "factor/mean_direction.hpp"

namespace scree::core {

MeanDirection::MeanDirection(const Sample &sample, const Standardization &standardization, Threads threads)
    : threads_(threads) {
  if (!standardization.centered) return;
  const Range rows = sample.row_range();
  normal_ = Matrix<>::of(rows.count, 1,
                         [&](Index i, Index) { return std::sqrt(sample.weight(rows[i]) / standardization.weight); });
  dropped_ = std::ranges::max_element(normal_.flat()) - normal_.flat().begin();
  normal_(dropped_, 0) += 1;
}

View<double> MeanDirection::remove(View<double> a) const {
  if (normal_.empty()) return a;
  lapack::reflect(normal_, a, threads_);
  for (Index j = 0; j < a.cols; ++j) a(dropped_, j) = a(0, j);
  return a.row_range(1, a.rows - 1);
}

// With H = I - t n n^T: H G H = G - n b^T - b n^T, where b = t G n - (t^2 n^T G n / 2) n.
Matrix<> MeanDirection::remove_from_gram(In<> gram) const {
  if (normal_.empty()) return Matrix<>::copy_of(gram, Layout::rows);
  const Values n = normal_.flat();
  const double t = 2 / square(norm_of(n));
  Vector b(gram.rows);
  double along = 0;
  for (Index i = 0; i < gram.rows; ++i) {
    double sum = gram(i, i) * n[i];
    for (Index j = i + 1; j < gram.rows; ++j) {
      sum += gram(i, j) * n[j];
      b[j] += gram(i, j) * n[i];
    }
    along += (b[i] += sum) * n[i];
  }
  for (Index i = 0; i < gram.rows; ++i) b[i] = t * b[i] - square(t) * along / 2 * n[i];
  const auto entry = [&](Index row, Index col) {
    if (row > col) return 0.0;
    const Index i = source(row);
    const Index j = source(col);
    return gram(std::min(i, j), std::max(i, j)) - n[i] * b[j] - b[i] * n[j];
  };
  return Matrix<>::of(gram.rows - 1, gram.rows - 1, entry, Layout::rows);
}

Matrix<> MeanDirection::restore(Matrix<> a) const {
  if (normal_.empty()) return a;
  Matrix<> whole(a.rows + 1, a.cols, a.layout());
  a.for_each([&](Index i, Index j) { whole(source(i), j) = a(i, j); });
  lapack::reflect(normal_, whole, threads_);
  return whole;
}

}  // namespace scree::core
