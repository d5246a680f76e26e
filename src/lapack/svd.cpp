#include "lapack/svd.hpp"

#include <optional>

#include "base/error_model.hpp"
#include "lapack/call.hpp"
#include "lapack/products.hpp"

namespace scree::core::lapack {
namespace {

enum class Driver : std::uint8_t { gesdd, gesvd };

std::optional<Svd> try_svd(Driver driver, Matrix<> a, bool vectors, Threads threads) {
  const Stored<double> s(a);
  const Index k = std::min(s.rows, s.cols);
  const Index longer = std::max(s.rows, s.cols);
  Matrix<> u = Matrix<>::block_of_columns(vectors ? s.rows : 0, k);
  Matrix<> vt = Matrix<>::block_of_columns(vectors ? k : 0, s.cols);
  const Int ldu = narrow(u.col_stride);
  const Int ldvt = narrow(vt.col_stride);
  Vector d(k);
  std::vector<Int> integers(8 * k);
  const char job = vectors ? 'S' : 'N';
  // The blocked sizes come from the query; these are the least that either driver accepts.
  const Index least = driver == Driver::gesdd && vectors ? 3 * k * k + 7 * k : 10 * k + (longer < 2 * k ? longer : 0);
  const bool done =
      call_with_workspace(threads, 6 * real(longer) * square(real(k)), least, [&](double *work, Int size) {
        if (driver == Driver::gesdd) {
          return LAPACKE_dgesdd_work(kColumns, job, s.rows, s.cols, s.data, s.ld, d.data(), u.at(0, 0), ldu,
                                     vt.at(0, 0), ldvt, work, size, integers.data());
        }
        return LAPACKE_dgesvd_work(kColumns, job, job, s.rows, s.cols, s.data, s.ld, d.data(), u.at(0, 0), ldu,
                                   vt.at(0, 0), ldvt, work, size);
      });
  Svd result{std::move(d), std::move(u), std::move(vt).flipped()};
  if (!done || !all_finite(as_column(result.d))) return std::nullopt;
  for (double &value : result.d) value = std::abs(value);  // gesdd can return -0
  if (s.transposed) std::swap(result.u, result.v);
  return result;
}

// Each entry is in proportion to its column's length, so that a small column takes on no rounding from the large ones,
// and a column of zeros stays so.
Matrix<> normal_for_columns(In<> a, Random &random) {
  Vector squares(a.cols);
  add_squares(a, squares);
  return Matrix<>::of(a.cols, 1, [&](Index j, Index) { return std::sqrt(squares[j]) * random.unit_variance(); });
}

}  // namespace

Index longest_short_side() { return sizeof(Int) == 4 ? 23169 : Index{1} << 20; }  // gesdd needs 4 k^2 + 7 k entries

void check_short_side(Index rows, Index cols, const char *job) {
  require(std::min(rows, cols) <= longest_short_side(), SCREE_ERROR_TOO_LARGE, "a matrix of ", rows, " x ", cols,
          " is too large for ", job, ": the workspace of this ", 8 * sizeof(Int),
          "-bit LAPACK allows a shorter side of at most ", longest_short_side());
}

Svd svd(const std::function<Matrix<>()> &make, bool vectors, Threads threads) {
  for (const Driver driver : {Driver::gesdd, Driver::gesvd}) {
    if (std::optional<Svd> result = try_svd(driver, make(), vectors, threads)) return std::move(*result);
  }
  fail(SCREE_ERROR_CONVERGENCE, "neither gesdd nor gesvd converged");
}

// Where rows or columns repeat, as in constant or dummy-coded data, LAPACK sums many equal terms, which all round the
// same way. A random reflection on each side leaves the values as they are, and makes the terms differ.
Svd mixed_svd(const std::function<Matrix<>()> &make, bool vectors, Threads threads) {
  Matrix<> left;
  Matrix<> right;
  const auto make_mixed = [&] {
    Matrix<> a = make();
    if (std::min(a.rows, a.cols) <= kLongestUnmixedSide) return a;
    Random random(3);
    left = normal_for_columns(a.transposed(), random);
    right = normal_for_columns(a, random);
    reflect(left, a, threads);
    reflect(right, a.transposed(), threads);
    return a;
  };
  Svd found = svd(std::cref(make_mixed), vectors, threads);
  if (vectors) {
    reflect(left, found.u, threads);
    reflect(right, found.v, threads);
  }
  return found;
}

Svd svd_of(In<> a, bool vectors, Threads threads) {
  require(all_finite(a), SCREE_ERROR_RANGE, "the factor of the data overflows");
  // LAPACK is faster on a tall matrix than on a wide one.
  return mixed_svd([&] { return Matrix<>::copy_of(a, a.rows >= a.cols ? Layout::columns : Layout::rows); }, vectors,
                   threads);
}

Svd jacobi_svd(Matrix<> a, Threads threads) {
  Svd result{Vector(a.cols), std::move(a), {}};
  const Index order = result.u.cols;
  result.v = Matrix<>(order, order);
  if (order == 0) return result;
  const Stored<double> s(result.u);
  Vector work(std::max<Index>(6, s.rows + s.cols));
  const bool done = call(threads, 0, [&] {
    return LAPACKE_dgesvj_work(kColumns, 'G', 'U', 'V', s.rows, s.cols, s.data, s.ld, result.d.data(), 0,
                               result.v.at(0, 0), s.cols, work.data(), narrow(std::ssize(work)));
  });
  require(done, SCREE_ERROR_CONVERGENCE, "gesvj did not converge");
  for (double &value : result.d) value *= work[0];
  return result;
}

}  // namespace scree::core::lapack
