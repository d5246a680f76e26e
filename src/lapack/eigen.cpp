#include "lapack/eigen.hpp"

#include "lapack/call.hpp"
#include "lapack/products.hpp"
#include "lapack/triangular.hpp"

namespace scree::core::lapack {
namespace {

// Past this, divide and conquer finds all the vectors sooner than stemr finds those that are wanted.
bool are_many(Index vectors, Index order) { return 4 * vectors > order; }

// stemr can lose orthogonality in clusters and still report success.
bool is_orthonormal(In<> vectors, Threads threads) {
  const Matrix<> inner = product(vectors.transposed(), vectors, threads);
  bool close = true;
  inner.for_each([&](Index i, Index j) { close &= std::abs(inner(i, j) - real(i == j ? 1 : 0)) <= 1e-11; });
  return close;
}

}  // namespace

bool is_clearly_ill_conditioned(In<> a, double share, double shift, Threads threads) {
  if (a.rows < 64 || share == 0) return false;
  // For any column j, |a_j|^2 / a_jj is at most the greatest eigenvalue.
  Index j = 0;
  for (Index i = 1; i < a.rows; ++i) j = a(i, i) > a(j, j) ? i : j;
  double squares = 0;
  for (Index i = 0; i < a.rows; ++i) squares += square(a(std::min(i, j), std::max(i, j)));
  Matrix<> shifted = Matrix<>::block_of_rows(a.rows, a.rows);
  copy(a, shifted.view());
  for (Index i = 0; i < a.rows; ++i) shifted(i, i) += shift - share * squares / std::max(a(j, j), kTiny);
  return !cholesky(shifted, threads);
}

std::optional<Eigen> Eigen::of(Matrix<> a, Index expected, Threads threads) {
  const bool whole = expected > 0 && (a.rows <= 8 || are_many(expected, a.rows));
  Eigen eigen(std::move(a), threads);
  if (!(whole ? eigen.solve_whole() : eigen.reduce()) || !all_finite(as_column(eigen.values_))) return std::nullopt;
  std::ranges::reverse(eigen.values_);
  return eigen;
}

bool Eigen::solve_whole() {
  const Stored<double> s(a_);
  const Index n = s.rows;
  std::vector<Int> integers(3 + 5 * n);
  // The size that syevd asks for leaves its last step too little to use blocks.
  Matrix<> work = Matrix<>::unset(1 + 6 * n + 2 * n * n + (n > 32 ? 64 * n + 4160 : 0), 1);
  const Int size = narrow(work.rows);
  const bool done = call(threads_, 4 * cube(real(n)), [&] {
    // The QR iteration has less to set up.
    if (n <= 24)
      return LAPACKE_dsyev_work(kColumns, 'V', s.upper(), s.rows, s.data, s.ld, values_.data(), work.at(0, 0), size);
    return LAPACKE_dsyevd_work(kColumns, 'V', s.upper(), s.rows, s.data, s.ld, values_.data(), work.at(0, 0), size,
                               integers.data(), narrow(std::ssize(integers)));
  });
  if (s.transposed) a_ = std::move(a_).flipped();
  return done;
}

bool Eigen::reduce() {
  const Stored<double> s(a_);
  diagonal_ = off_diagonal_ = tau_ = Vector(s.rows);
  if (!call_with_workspace(threads_, 4 * cube(s.rows) / 3, 1, [&](double *work, Int size) {
        return LAPACKE_dsytrd_work(kColumns, s.upper(), s.rows, s.data, s.ld, diagonal_.data(), off_diagonal_.data(),
                                   tau_.data(), work, size);
      })) {
    return false;
  }
  values_ = diagonal_;
  Vector off_diagonal = off_diagonal_;
  return LAPACKE_dsterf_work(s.rows, values_.data(), off_diagonal.data()) == 0;  // calls no BLAS
}

std::optional<Matrix<>> Eigen::all_of_tridiagonal() const {
  const Index n = a_.rows;
  Vector diagonal = diagonal_;
  Vector off_diagonal = off_diagonal_;
  Matrix<> z = Matrix<>::unset(n, n);
  Matrix<> work = Matrix<>::unset(1 + 4 * n + n * n, 1);
  std::vector<Int> integers(3 + 5 * n);
  const Int order = narrow(n);
  const Int size = narrow(work.rows);
  const bool solved = call(threads_, 2 * cube(real(n)), [&] {
    return LAPACKE_dstedc_work(kColumns, 'I', order, diagonal.data(), off_diagonal.data(), z.at(0, 0), order,
                               work.at(0, 0), size, integers.data(), 3 + 5 * order);
  });
  return solved ? std::optional(std::move(z)) : std::nullopt;
}

std::optional<Matrix<>> Eigen::some_of_tridiagonal(Index count, Index first) const {
  const Int n = narrow(a_.rows);
  const Int wanted = narrow(count);
  const Int last = n - narrow(first);
  Vector diagonal = diagonal_;
  Vector off_diagonal = off_diagonal_;
  Vector found_values(n);
  Vector work(18 * a_.rows);
  std::vector<Int> integers(10 * a_.rows);
  std::vector<Int> support(2 * count);
  Matrix<> z = Matrix<>::unset(n, count);
  Int found = 0;
  lapack_logical relative_accuracy = 0;
  const bool solved = call(kOneThread, 0, [&] {
    return LAPACKE_dstemr_work(kColumns, 'V', 'I', n, diagonal.data(), off_diagonal.data(), 0, 0, last - wanted + 1,
                               last, &found, found_values.data(), z.at(0, 0), n, wanted, support.data(),
                               &relative_accuracy, work.data(), 18 * n, integers.data(), 10 * n);
  });
  return solved && found == wanted && is_orthonormal(z, threads_) ? std::optional(std::move(z)) : std::nullopt;
}

std::optional<Matrix<>> Eigen::vectors(Index count, Index first) const {
  const auto last_first = [count](In<> ascending) {
    return Matrix<>::of(
        ascending.rows, count, [&](Index i, Index j) { return ascending(i, count - 1 - j); }, Layout::rows);
  };
  const Index start = a_.cols - first - count;
  if (tau_.empty() || count == 0) return last_first(a_.col_range(start, count));

  std::optional<Matrix<>> z = are_many(count, a_.rows) ? std::nullopt : some_of_tridiagonal(count, first);
  if (!z) z = all_of_tridiagonal();
  if (!z) return std::nullopt;
  const View<double> wanted = z->col_range(z->cols == count ? 0 : start, count);
  const Stored<const double> s(a_);
  const Index blocked = s.rows > 32 ? 64 * count + 4160 : count;
  const bool done =
      call_with_workspace(threads_, 2 * square(s.rows) * real(count), blocked, [&](double *work, Int size) {
        return LAPACKE_dormtr_work(kColumns, 'L', s.upper(), 'N', s.rows, narrow(count), s.data, s.ld, tau_.data(),
                                   wanted.data, s.rows, work, size);
      });
  return done ? std::optional(last_first(wanted)) : std::nullopt;
}

}  // namespace scree::core::lapack
