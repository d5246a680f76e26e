#include "factor/row_space.hpp"

#include "lapack/products.hpp"
#include "lapack/svd.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// QR with column pivoting, [r11, r12; 0, r22], of the columns over their uncertainties. In those units rounding has the
// size 1, and each later column is the first ones times its column of r11^-1 r12.
class PivotedQr {
 public:
  PivotedQr(In<> a, Values norm, Values noise, double floor, Threads threads)
      : uncertainty_(a.cols), length_(a.cols), threads_(threads) {
    // The first singular value of unit columns is at most sqrt(p), and `floor` is a share of that.
    floor_ = floor * std::max(2.0, std::sqrt(real(a.cols)) / 2);
    for (Index j = 0; j < a.cols; ++j) {
      uncertainty_[j] = std::max({noise[j], floor_ * norm[j], kTiny});
      length_[j] = norm[j] > 0 ? norm[j] / uncertainty_[j] : 0;
    }
    r_ = Matrix<>::of(a.rows, a.cols, [&](Index i, Index j) { return norm[j] > 0 ? a(i, j) / uncertainty_[j] : 0; });
    order_ = lapack::pivoted_qr(r_, threads);
    r_.fill([&](Index i, Index j) { return i <= j ? r_(i, j) : 0; });
    r_.rows = std::min(a.rows, a.cols);
  }

  Index rank(Index most) const {
    const Vector d = lapack::svd_of(r_, false, threads_).d;
    Index rank = 0;
    while (rank < most && d[rank] > 1 && r_(rank, rank) != 0) ++rank;
    return rank;
  }

  // LU picks the large columns as pivots before the basis is orthogonalised, so that they lend the small ones no
  // errors.
  Matrix<> basis(Index rank) const {
    const Matrix<> dependence = dependence_without_chance(rank);
    Matrix<> span = Matrix<>::of(r_.cols, rank, [&](Index j, Index i) {
      const double entry = j < rank ? real(i == j ? 1 : 0) : dependence(i, j - rank);
      return entry * uncertainty_[order_[j]] / floor_;
    });
    const std::vector<Index> rows = lapack::pivoted_lower(span);
    lapack::orthonormalize(span, threads_);
    Matrix<> basis = Matrix<>::unset(r_.cols, rank);
    span.for_each([&](Index j, Index i) { basis(order_[rows[j]], i) = span(j, i); });
    return basis;
  }

 private:
  // A dependent column's own rounding resembles each of the others a little, by chance. Where its units are far larger
  // than theirs, that would ruin the fit. So coefficients that such errors could explain are cleared, if together they
  // add nothing to their column.
  Matrix<> dependence_without_chance(Index rank) const {
    const In<> r11 = r_.block(0, 0, rank, rank);
    Matrix<> dependence = Matrix<>::copy_of(r_.block(0, rank, rank, r_.cols - rank));
    lapack::solve_upper(r11, dependence, threads_);
    Matrix<> inverse = identity(rank);
    lapack::solve_upper(r11, inverse, threads_);
    const Vector sensitivity = column_norms(inverse.transposed());

    // What a column's errors really are: its part outside the others, or else the arithmetic's.
    Vector error = weighted_norms(r_.block(rank, rank, r_.rows - rank, dependence.cols), [](Index) { return 4; });
    const auto length = [&](Index j) { return length_[order_[j]]; };
    for (Index j = 0; j < dependence.cols; ++j) error[j] = std::min(std::max(error[j], floor_ * length(rank + j)), 1.0);
    const auto could_be_chance = [&](Index i, Index j) {
      const double size = std::abs(dependence(i, j));
      return size <= error[j] * sensitivity[i] && square(size * length(i)) <= error[j] * length(rank + j);
    };

    const Matrix<> doubted = Matrix<>::of(
        rank, dependence.cols, [&](Index i, Index j) { return could_be_chance(i, j) ? dependence(i, j) : 0; });
    Vector effect(dependence.cols);
    add_squares(lapack::product(r11, doubted, threads_), effect);
    dependence.fill([&](Index i, Index j) {
      const bool is_chance = (effect[j] <= square(error[j]) && doubted(i, j) != 0) ||
                             std::abs(dependence(i, j)) * length(i) <= 4 * kEpsilon * length(rank + j);
      return is_chance ? 0 : dependence(i, j);
    });
    return dependence;
  }

  Vector uncertainty_;
  Vector length_;  // of each column, in these units
  Threads threads_;
  double floor_;
  Matrix<> r_;
  std::vector<Index> order_;
};

}  // namespace

Matrix<> row_space(In<> a, Values norm, Values noise, Index most_rank, double floor, Threads threads) {
  const PivotedQr qr(a, norm, noise, floor, threads);
  const Index rank = qr.rank(most_rank);
  if (rank == a.cols) return identity(rank);
  return rank > 0 ? qr.basis(rank) : Matrix<>(a.cols, 0);
}

}  // namespace scree::core
