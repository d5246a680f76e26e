#include "lapack/triangular.hpp"

#include <numeric>

#include "lapack/call.hpp"
#include "lapack/products.hpp"

namespace scree::core::lapack {
namespace {

double qr_flops(In<> a) { return 2 * real(a.rows) * real(a.cols) * real(std::min(a.rows, a.cols)); }

}  // namespace

bool cholesky(View<double> a, Threads threads) {
  const Stored s(a);
  return call(threads, qr_flops(a) / 6, [&] { return LAPACKE_dpotrf_work(kColumns, s.upper(), s.rows, s.data, s.ld); });
}

InverseNorms inverse_norms(In<> r, Threads threads) {
  constexpr Index kProbes = 4;
  Random random(1);
  Matrix<> probes = Matrix<>::of(r.rows, kProbes, [&](Index, Index) { return random.unit_variance(); });
  const auto mean_norm = [&] {
    return all_finite(probes) ? norm_of(probes.flat()) / std::sqrt(real(kProbes)) : kInfinity;
  };
  solve_upper_transposed(r, probes, threads);
  const double of_factor = mean_norm();
  solve_upper(r, probes, threads);
  const double of_gram = mean_norm();
  // The probes may all but miss a single weak direction. The growth from one solve to the next still shows it.
  const double growth = of_gram < kInfinity ? of_gram / of_factor : 0;
  return {std::max(of_factor, growth), std::max(of_gram, square(growth))};
}

void absorb_rows(View<double> top, View<double> rows, Shape shape, Threads threads) {
  if (top.rows == 0 || rows.rows == 0) return;
  const Int order = narrow(top.rows);
  const Int extra = narrow(top.cols - top.rows);
  const Int height = narrow(rows.rows);
  const Int top_ld = std::max(order, narrow(top.col_stride));
  const Int rows_ld = std::max(height, narrow(rows.col_stride));
  const Int triangle = shape == Shape::triangle ? order : 0;
  // Panels are factored by matrix-vector steps, so they are kept narrow.
  const Int panel = std::min<Int>(order, order < 64 ? 4 : (order < 768 ? 16 : 32));
  Matrix<> reflectors = Matrix<>::unset(panel, order);
  Matrix<> work = Matrix<>::unset(panel, std::max(order, extra));
  const bool done = call(threads, 2 * real(height) * real(order) * real(top.cols), [&] {
    const Int info = LAPACKE_dtpqrt_work(kColumns, height, order, triangle, panel, top.data, top_ld, rows.data, rows_ld,
                                         reflectors.at(0, 0), panel, work.at(0, 0));
    if (info != 0 || extra == 0) return info;
    return LAPACKE_dtpmqrt_work(kColumns, 'L', 'T', height, extra, order, triangle, panel, rows.data, rows_ld,
                                reflectors.at(0, 0), panel, top.at(0, order), top_ld, rows.at(0, order), rows_ld,
                                work.at(0, 0));
  });
  expect_success(done, "tpqrt");
}

Matrix<> orthonormalize(View<double> a, Threads threads) {
  const Stored s(a);
  Vector tau(a.cols);
  expect_success(call_with_workspace(threads, qr_flops(a), a.cols,
                                     [&](double *work, Int size) {
                                       return LAPACKE_dgeqrf_work(kColumns, s.rows, s.cols, s.data, s.ld, tau.data(),
                                                                  work, size);
                                     }),
                 "geqrf");
  Matrix<> r = Matrix<>::of(a.cols, a.cols, [&](Index i, Index j) { return i <= j ? a(i, j) : 0; });
  expect_success(call_with_workspace(threads, qr_flops(a), a.cols,
                                     [&](double *work, Int size) {
                                       return LAPACKE_dorgqr_work(kColumns, s.rows, s.cols, s.cols, s.data, s.ld,
                                                                  tau.data(), work, size);
                                     }),
                 "orgqr");
  return r;
}

std::vector<Index> pivoted_qr(View<double> a, Threads threads) {
  const Stored s(a);
  Vector tau(std::min(a.rows, a.cols));
  std::vector<Int> pivots(a.cols);
  expect_success(call_with_workspace(threads, qr_flops(a), 3 * a.cols + 1,
                                     [&](double *work, Int size) {
                                       return LAPACKE_dgeqp3_work(kColumns, s.rows, s.cols, s.data, s.ld, pivots.data(),
                                                                  tau.data(), work, size);
                                     }),
                 "geqp3");
  std::vector<Index> order(a.cols);
  std::ranges::transform(pivots, order.begin(), [](Int from_one) { return from_one - 1; });
  return order;
}

std::vector<Index> pivoted_lower(View<double> a) {
  // On several threads, OpenBLAS's getrf takes megabytes of the caller's stack.
  const Stored s(a);
  std::vector<Int> swaps(a.cols);
  expect_success(
      call(kOneThread, 0, [&] { return LAPACKE_dgetrf_work(kColumns, s.rows, s.cols, s.data, s.ld, swaps.data()); }),
      "getrf");
  std::vector<Index> order(a.rows);
  std::iota(order.begin(), order.end(), 0);
  for (Index i = 0; i < a.cols; ++i) std::swap(order[i], order[swaps[i] - 1]);
  a.fill([&](Index i, Index j) { return i > j ? a(i, j) : real(i == j ? 1 : 0); });
  return order;
}

}  // namespace scree::core::lapack
