// The few loops in which a BLAS call is the obstacle: gathering a block, sparse products, and narrow ones, where
// packing the operands costs as much as multiplying them. Each is for float and double, and is chosen for the processor
// at run time.
#pragma once

#include "base/matrix.hpp"

namespace scree::core::simd {

// Memory that the next block will read, fetched while this one is multiplied: `runs` runs of `length` bytes.
struct Ahead {
  const char *start = nullptr;
  Index length = 0;
  Index stride = 0;
  Index runs = 0;

  // The first or second half, for a block that takes two products.
  Ahead half(Index which) const {
    if (runs == 1) return {start + which * length / 2, length / 2, stride, runs};
    return {start + which * (runs / 2) * stride, length, stride, (runs + which) / 2};
  }
};

// Per-column terms of z = ((x - origin) - offset) * unit. Two terms carry a mean more precisely than T can. Where
// the unit is 0, so is z, whatever x holds.
template <class T>
struct Shift {
  const T *origin;
  const T *offset;
  const T *unit;
};

struct ProductMode {
  bool accumulate = false;
  bool upper = false;  // entries below the diagonal may be left out
  Ahead ahead = {};
};

// Some lines of a sparse matrix s. Line i has the entries from offsets[i] up to offsets[i + 1].
struct Lines {
  Index count;
  const Index *offsets;
  const std::int32_t *indices;
  const double *values;
  Index origin;  // of the indices
};

// A sparse product takes one vector, or this many side by side, which is a cache line of doubles.
constexpr Index kStrip = 8;

// Rows are contiguous in every view but `a` of `product`.
template <class T>
struct Kernels {
  // mean = sum(share * (x - origin)) and peak = max |x - origin|, for each column. NaN and Inf reach the mean.
  void (*measure)(In<T> x, const T *origin, const T *shares, T *mean, T *peak);

  // z = shift(x) * row_factor, where the factors may be null and z may be x. Returns whether z is finite.
  bool (*standardize)(In<T> x, Shift<T> shift, const T *row_factors, View<T> z);

  // The same for the transposes of x and z, so that each of their rows has one shift, and each column one factor.
  bool (*standardize_transposed)(In<T> x, Shift<T> shift, const T *factors, View<T> z);

  // sums = the columns' sums of squares.
  void (*squares)(In<T> z, T *sums);

  // to = the transpose of from.
  void (*transpose)(In<T> from, View<T> to);

  // c = a b, or c += a b.
  void (*product)(In<T> a, In<T> b, View<T> c, ProductMode mode);
};

// Those that are for double alone.
struct DoubleKernels {
  // to = from, or to += from.
  void (*widen)(const float *from, Index count, double *to, bool accumulate);

  // c = s b. The matrices are row-major and without gaps, and 1 or kStrip wide.
  void (*gather)(const Lines &s, In<> b, View<double> c);

  // c += s^T b.
  void (*scatter)(const Lines &s, In<> b, View<double> c);

  // e = ((e + residual) * inflation)^2, with a residual for each row. Adds the sums of e's columns to `sums`, and those
  // of e^2 times a factor for each row to `squares`.
  void (*square_misses)(View<double> e, In<> inflation, In<> residual, const double *factors, double *sums,
                        double *squares);
};

const DoubleKernels &double_kernels();

template <class T>
const Kernels<T> &kernels();
template <>
const Kernels<float> &kernels();
template <>
const Kernels<double> &kernels();

}  // namespace scree::core::simd
