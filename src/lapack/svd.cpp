#include "lapack/svd.hpp"

#include <optional>

#include "lapack/call.hpp"

namespace scree::core::lapack {
namespace {

enum class Driver : std::uint8_t { gesdd, gesvd };

template <class T>
std::optional<Svd<T>> try_svd(Driver driver, const Matrix<T> &a, bool vectors, Threads threads) {
  const Stored<T> s(a);
  const Index k = std::min(s.rows, s.cols);
  const Index longer = std::max(s.rows, s.cols);
  Matrix<T> u = Matrix<T>::block_of_columns(vectors ? s.rows : 0, k);
  Matrix<T> vt = Matrix<T>::block_of_columns(vectors ? k : 0, s.cols);
  const Int ldu = narrow(u.col_stride);
  const Int ldvt = narrow(vt.col_stride);
  std::vector<T> d(k);
  std::vector<Int> integers(8 * k);
  const char job = vectors ? 'S' : 'N';
  // The blocked sizes come from the query; these are the least that either driver accepts.
  const Index least = driver == Driver::gesdd && vectors ? 3 * k * k + 7 * k : 10 * k + (longer < 2 * k ? longer : 0);
  const bool done = call_with_workspace<T>(threads, 6 * real(longer) * square(real(k)), least, [&](T *work, Int size) {
    if (driver == Driver::gesdd) {
      return by_type<T>(LAPACKE_sgesdd_work, LAPACKE_dgesdd_work)(kColumns, job, s.rows, s.cols, s.data, s.ld, d.data(),
                                                                  u.data, ldu, vt.data, ldvt, work, size,
                                                                  integers.data());
    }
    return by_type<T>(LAPACKE_sgesvd_work, LAPACKE_dgesvd_work)(kColumns, job, job, s.rows, s.cols, s.data, s.ld,
                                                                d.data(), u.data, ldu, vt.data, ldvt, work, size);
  });
  Svd<T> result{Vector(d.begin(), d.end()), std::move(u), std::move(vt).flipped()};
  if (!done || !all_finite(as_column(result.d))) return std::nullopt;
  for (double &value : result.d) value = std::abs(value);  // gesdd can return -0
  if (s.transposed) std::swap(result.u, result.v);
  return result;
}

}  // namespace

void check_short_side(Index rows, Index cols) {
  // gesdd needs 4 k^2 + 7 k entries of workspace.
  constexpr Index kLongest = sizeof(Int) == 4 ? 23169 : Index{1} << 20;
  require(std::min(rows, cols) <= kLongest, SCREE_ERROR_TOO_LARGE, "a matrix of ", rows, " x ", cols,
          " is too large: the workspace of this ", 8 * sizeof(Int), "-bit LAPACK allows a shorter side of at most ",
          kLongest);
}

template <class T>
Svd<T> svd(const std::function<Matrix<T>()> &make, bool vectors, Threads threads) {
  for (const Driver driver : {Driver::gesdd, Driver::gesvd}) {
    if (std::optional<Svd<T>> result = try_svd(driver, make(), vectors, threads)) return std::move(*result);
  }
  fail(SCREE_ERROR_CONVERGENCE, "neither gesdd nor gesvd converged");
}

Svd<> svd_of(In<> a, Threads threads) {
  require(all_finite(a), SCREE_ERROR_RANGE, "the factor of the data overflows");
  // LAPACK is faster on a tall matrix than on a wide one.
  return svd<double>([&] { return Matrix<>::copy_of(a, a.rows >= a.cols ? Layout::columns : Layout::rows); }, true,
                     threads);
}

Svd<> jacobi_svd(Matrix<> a, Threads threads) {
  Svd<> result{Vector(a.cols), std::move(a), {}};
  const Index order = result.u.cols;
  result.v = Matrix<>(order, order);
  if (order == 0) return result;
  const Stored<double> s(result.u);
  Vector work(std::max<Index>(6, s.rows + s.cols));
  const bool done = call(threads, 0, [&] {
    return LAPACKE_dgesvj_work(kColumns, 'G', 'U', 'V', s.rows, s.cols, s.data, s.ld, result.d.data(), 0, result.v.data,
                               s.cols, work.data(), narrow(std::ssize(work)));
  });
  require(done, SCREE_ERROR_CONVERGENCE, "gesvj did not converge");
  for (double &value : result.d) value *= work[0];
  return result;
}

template Svd<float> svd(const std::function<Matrix<float>()> &, bool, Threads);
template Svd<double> svd(const std::function<Matrix<double>()> &, bool, Threads);

}  // namespace scree::core::lapack
