#include "factor/krylov_basis.hpp"

#include "lapack/triangular.hpp"

namespace scree::core {

Matrix<> KrylovBasis::random_block() {
  return Matrix<>::of(basis_.rows, kBlock, [&](Index, Index) { return random_.unit_variance(); }, Layout::rows);
}

void KrylovBasis::make_room() {
  const Index used = locked_ + dimension_;
  if (used + kBlock <= basis_.cols) return;
  Matrix<> larger = Matrix<>::unset(basis_.rows, std::max(3 * used / 2, 16 * kBlock));
  std::copy_n(basis_.data, basis_.rows * used, larger.at(0, 0));
  basis_ = std::move(larger);
  Matrix<> wider(basis_.cols, basis_.cols);
  lapack::copy(projection_, wider.block(0, 0, projection_.rows, projection_.cols));
  projection_ = std::move(wider);
}

Matrix<> KrylovBasis::remove_basis(View<double> block) const {
  const In<> basis = basis_.col_range(0, locked_ + dimension_);
  Matrix<> part = lapack::product(basis.transposed(), block, threads_, Layout::rows);
  lapack::subtract_product(basis, part, block, threads_);
  return part;
}

// Returns r of block = next r, for the part of the block that is orthogonal to the basis. One round is enough if that
// is most of each column. Otherwise what it leaves may be mostly rounding, so it is repeated.
Matrix<> KrylovBasis::set_next(Matrix<> block) {
  make_room();
  lapack::copy(block, next());
  Matrix<> r = lapack::orthonormalize(next(), threads_);
  for (int round = 0; round < 8; ++round) {
    lapack::copy(next(), block.view());
    remove_basis(block);
    lapack::copy(block, next());
    const Matrix<> again = lapack::orthonormalize(next(), threads_);
    r = lapack::product(again, r, threads_);
    // The space that the basis spans is invariant along a column that has vanished, so any new direction will do.
    bool whole = true;
    for (Index j = 0; j < kBlock; ++j) {
      if (std::abs(again(j, j)) >= 0.1) continue;
      whole = false;
      if (std::abs(again(j, j)) < 1e-8)
        next().col_range(j, 1).fill([&](Index, Index) { return random_.unit_variance(); });
    }
    if (whole) return r;
  }
  fail(SCREE_ERROR_CONVERGENCE, "Lanczos could find no new direction");
}

void KrylovBasis::extend(Matrix<> image) {
  dimension_ += kBlock;
  lapack::copy(remove_basis(image).row_range(locked_, dimension_),
               projection_.block(0, dimension_ - kBlock, dimension_, kBlock));
  coupling_ = set_next(std::move(image));
}

Vector KrylovBasis::residuals(In<> y) const {
  return column_norms(lapack::product(coupling_, y.row_range(dimension_ - kBlock, kBlock), threads_));
}

// A block of rows at a time, so that the basis is never held twice.
void KrylovBasis::replace_active(In<> y) {
  constexpr Index kRows = 4096;
  for (Index first = 0; first < basis_.rows; first += kRows) {
    const View<double> rows = basis_.block(first, locked_, std::min(kRows, basis_.rows - first), dimension_);
    lapack::copy(lapack::product(rows, y, threads_), rows.col_range(0, y.cols));
  }
}

void KrylovBasis::shrink(In<> y, Values d) {
  const In<> waiting = next_block();
  replace_active(y);
  dimension_ = y.cols;
  lapack::copy(waiting, next());
  projection_.block(0, 0, dimension_, dimension_).fill([&](Index i, Index j) { return i == j ? square(d[j]) : 0; });
}

void KrylovBasis::lock(In<> y) {
  replace_active(y);
  locked_ += y.cols;
  dimension_ = 0;
}

void KrylovBasis::start() { set_next(random_block()); }

}  // namespace scree::core
