// Matrix products. Narrow ones go to the vector kernel and the rest to BLAS.
#pragma once

#include "base/matrix.hpp"
#include "run/threads.hpp"
#include "simd/kernels.hpp"

namespace scree::core::lapack {

struct Product {
  bool accumulate = false;
  Threads threads = kOneThread;
  simd::Ahead ahead = {};
};

// c = a b, or c += a b. Each view has contiguous rows or contiguous columns.
template <class T>
void multiply(In<T> a, In<T> b, View<T> c, Product how = {});

Matrix<> product(In<> a, In<> b, Threads threads, Layout layout = Layout::columns);

// c -= a b.
void subtract_product(In<> a, In<> b, View<double> c, Threads threads);

// a = (I - 2 n n^T / n^T n) a, for a column n. A zero n leaves a as it is.
void reflect(In<> normal, View<double> a, Threads threads);

// The upper trapezoid of the first gram.rows rows of z^T z. Entries below the diagonal become undefined.
template <class T>
void gram(In<T> z, View<T> gram, Product how = {});

// b = r^-1 b or r^-T b, for upper triangular r.
void solve_upper(In<> r, View<double> b, Threads threads);
void solve_upper_transposed(In<> r, View<double> b, Threads threads);

// to = from, for any strides.
template <class From, class To>
void copy(View<From> from, View<To> to) {
  if constexpr (std::is_same_v<const From, const To> && std::is_floating_point_v<To>) {
    if (from.rows > 1 && from.cols > 1) {
      if (from.col_stride == 1 && to.row_stride == 1) return simd::kernels<To>().transpose(from, to.transposed());
      if (from.row_stride == 1 && to.col_stride == 1) return simd::kernels<To>().transpose(from.transposed(), to);
    }
  }
  from.for_each([from, to](Index i, Index j) { to(i, j) = static_cast<To>(from(i, j)); });
}

}  // namespace scree::core::lapack
