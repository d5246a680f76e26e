#include "lapack/products.hpp"

#include "lapack/call.hpp"

// The Fortran interface, which every BLAS has, while the CBLAS header's name and integers vary with the vendor.
// The sizes at the end are the lengths of the character arguments.
namespace {
using scree::core::lapack::Int;
template <class T>
using Gemm = void(const char *, const char *, const Int *, const Int *, const Int *, const T *, const T *, const Int *,
                  const T *, const Int *, const T *, T *, const Int *, std::size_t, std::size_t);
template <class T>
using Syrk = void(const char *, const char *, const Int *, const Int *, const T *, const T *, const Int *, const T *,
                  T *, const Int *, std::size_t, std::size_t);
}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
Gemm<float> sgemm_;
Gemm<double> dgemm_;
Syrk<float> ssyrk_;
Syrk<double> dsyrk_;
void dtrsm_(const char *, const char *, const char *, const char *, const Int *, const Int *, const double *,
            const double *, const Int *, double *, const Int *, std::size_t, std::size_t, std::size_t, std::size_t);
}
// NOLINTEND(readability-identifier-naming)

namespace scree::core::lapack {
namespace {

// Past these widths, in bytes, BLAS earns back the cost of packing.
constexpr Index kWidestProduct = 1024;
constexpr Index kWidestGram = 2048;

template <class Routine>
void call_blas(Threads threads, double flops, Routine routine) {
  through_gate(threads, flops, std::cref(routine));
}

template <class T>
void gemm(T alpha, In<T> a, In<T> b, T beta, View<T> c, Threads threads) {
  if (c.empty()) return;
  const Stored out(c);
  const Stored left(out.transposed ? b.transposed() : a);
  const Stored right(out.transposed ? a.transposed() : b);
  const Int depth = narrow(a.cols);
  call_blas(threads, 2 * real(c.rows) * real(c.cols) * real(a.cols), [&] {
    by_type<T>(sgemm_, dgemm_)(left.transposed ? "T" : "N", right.transposed ? "T" : "N", &out.rows, &out.cols, &depth,
                               &alpha, left.data, &left.ld, right.data, &right.ld, &beta, out.data, &out.ld, 1, 1);
  });
}

void trsm(In<> r, bool transpose, View<double> b, Threads threads) {
  if (b.empty()) return;
  const Stored triangle(r);
  const Stored right(b);
  const char upper = triangle.upper();
  const bool flip = (transpose != triangle.transposed) != right.transposed;
  const double one = 1;
  call_blas(threads, square(real(b.rows)) * real(b.cols), [&] {
    dtrsm_(right.transposed ? "R" : "L", &upper, flip ? "T" : "N", "N", &right.rows, &right.cols, &one, triangle.data,
           &triangle.ld, right.data, &right.ld, 1, 1, 1, 1);
  });
}

}  // namespace

template <class T>
void multiply(In<T> a, In<T> b, View<T> c, Product how) {
  if (c.empty() || (a.cols == 0 && how.accumulate)) return;
  if (a.cols == 0) return c.fill([](Index, Index) { return 0; });
  const bool is_narrow = std::min({c.rows, c.cols, a.cols}) * Index{sizeof(T)} <= kWidestProduct;
  const bool is_small = how.threads.limit == 1 || real(c.rows) * real(c.cols) * real(a.cols) < 5e7;
  if (is_narrow && is_small) {
    const simd::ProductMode mode{.accumulate = how.accumulate, .ahead = how.ahead};
    if (b.rows_are_contiguous() && c.rows_are_contiguous()) return simd::kernels<T>().product(a, b, c, mode);
    if (a.cols_are_contiguous() && c.cols_are_contiguous()) {
      return simd::kernels<T>().product(b.transposed(), a.transposed(), c.transposed(), mode);
    }
  }
  gemm<T>(1, a, b, how.accumulate ? 1 : 0, c, how.threads);
}

Matrix<> product(In<> a, In<> b, Threads threads, Layout layout) {
  Matrix<> c = Matrix<>::unset(a.rows, b.cols, layout);
  multiply<double>(a, b, c, {.threads = threads});
  return c;
}

void subtract_product(In<> a, In<> b, View<double> c, Threads threads) {
  if (a.cols > 0) gemm<double>(-1, a, b, 1, c, threads);
}

void reflect(In<> normal, View<double> a, Threads threads) {
  double squares = 0;
  add_squares(normal, {&squares, 1});
  if (squares == 0) return;
  Matrix<> along = Matrix<>::unset(1, a.cols, Layout::rows);
  gemm<double>(1, normal.transposed(), a, 0, along, threads);
  gemm<double>(-2 / squares, normal, along, 1, a, threads);
}

template <class T>
void gram(In<T> z, View<T> gram, Product how) {
  const Index order = gram.rows;
  if (order == 0) return;
  const In<T> first = z.col_range(0, order);
  if (order * Index{sizeof(T)} <= kWidestGram && z.rows > 0 && z.rows_are_contiguous() && gram.rows_are_contiguous()) {
    return simd::kernels<T>().product(first.transposed(), z, gram, {how.accumulate, true, how.ahead});
  }
  const Stored in(first);
  const Stored out(gram.col_range(0, order));
  const char upper = out.upper();
  const Int depth = narrow(z.rows);
  const T one = 1;
  const T keep = how.accumulate ? 1 : 0;
  call_blas(how.threads, square(real(order)) * real(z.rows), [&] {
    by_type<T>(ssyrk_, dsyrk_)(&upper, in.transposed ? "N" : "T", &out.rows, &depth, &one, in.data, &in.ld, &keep,
                               out.data, &out.ld, 1, 1);
  });
  multiply<T>(first.transposed(), z.col_range(order, z.cols - order), gram.col_range(order, z.cols - order), how);
}

void solve_upper(In<> r, View<double> b, Threads threads) { trsm(r, false, b, threads); }
void solve_upper_transposed(In<> r, View<double> b, Threads threads) { trsm(r, true, b, threads); }

template void multiply(In<float>, In<float>, View<float>, Product);
template void multiply(In<double>, In<double>, View<double>, Product);
template void gram(In<float>, View<float>, Product);
template void gram(In<double>, View<double>, Product);

}  // namespace scree::core::lapack
