// Strided views, and matrices that own their entries.
#pragma once

#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "base/numbers.hpp"

namespace scree::core {

enum class Layout : std::uint8_t { rows, columns };

// As with a span, it is T that says whether the entries may be written.
template <class T>
struct View {
  T *data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = 0;
  Index col_stride = 0;

  T &operator()(Index row, Index col) const { return data[row * row_stride + col * col_stride]; }
  T *at(Index row, Index col) const { return data + row * row_stride + col * col_stride; }
  operator View<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data, rows, cols, row_stride, col_stride};
  }

  bool empty() const { return rows == 0 || cols == 0; }
  Layout layout() const { return row_stride == 1 ? Layout::columns : Layout::rows; }
  bool rows_are_contiguous() const { return col_stride == 1 || cols == 1; }
  bool cols_are_contiguous() const { return row_stride == 1 || rows == 1; }

  View transposed() const { return {data, cols, rows, col_stride, row_stride}; }
  View block(Index row, Index col, Index height, Index width) const {
    return {height > 0 && width > 0 ? at(row, col) : data, height, width, row_stride, col_stride};
  }
  View row_range(Index first, Index count) const { return block(first, 0, count, cols); }
  View col_range(Index first, Index count) const { return block(0, first, rows, count); }

  // Calls visit(row, col) in the order of the memory.
  template <class Visit>
  void for_each(Visit visit) const {
    if (empty()) return;
    if (rows == 1 || (cols > 1 && std::abs(col_stride) <= std::abs(row_stride))) {
      for (Index i = 0; i < rows; ++i) {
        for (Index j = 0; j < cols; ++j) visit(i, j);
      }
    } else {
      for (Index j = 0; j < cols; ++j) {
        for (Index i = 0; i < rows; ++i) visit(i, j);
      }
    }
  }

  // Sets each entry to entry(row, col).
  template <class Entry>
  void fill(Entry entry) const {
    for_each([&](Index i, Index j) { (*this)(i, j) = static_cast<T>(entry(i, j)); });
  }
};

// A read-only argument, from which T is not deduced.
template <class T = double>
using In = std::type_identity_t<View<const T>>;

inline View<const double> as_column(Values values) { return {values.data(), std::ssize(values), 1, 1, 1}; }

// Asks the kernel for huge pages, with which first touching a large matrix costs a small part of what it otherwise
// does.
void prefer_huge_pages(void *start, std::size_t bytes);

// It is a read-only view of its own entries. Only one that is not const gives a view through which to write them.
template <class T = double>
class Matrix : public View<const T> {
 public:
  Matrix() = default;

  // Zeros.
  Matrix(Index height, Index width, Layout layout = Layout::columns) : Matrix(unset(height, width, layout)) {
    std::fill_n(at(0, 0), height * width, T{});
  }

  Matrix(const Matrix &other) : Matrix(unset(other.rows, other.cols, other.layout())) { fill(In<T>(other)); }
  Matrix(Matrix &&other) noexcept { swap(other); }
  Matrix &operator=(Matrix other) noexcept {
    swap(other);
    return *this;
  }
  ~Matrix() = default;

  static Matrix unset(Index height, Index width, Layout layout = Layout::columns) {
    return layout == Layout::rows ? Matrix(View<T>{nullptr, height, width, std::max<Index>(width, 1), 1})
                                  : Matrix(View<T>{nullptr, height, width, 1, std::max<Index>(height, 1)});
  }

  // Unset rows that each start a cache line. An odd count of lines spreads a column over all the cache's sets.
  static Matrix block_of_rows(Index height, Index width) {
    const Index stride = width * 2 <= kPerLine ? std::max<Index>(width, 1) : (ceil_div(width, kPerLine) | 1) * kPerLine;
    return Matrix(View<T>{nullptr, height, width, stride, 1});
  }

  // The same for columns. Without the padding, gesdd takes half as long again when the height is a power of two.
  static Matrix block_of_columns(Index height, Index width) { return block_of_rows(width, height).flipped(); }

  template <class Entry>
  static Matrix of(Index height, Index width, Entry entry, Layout layout = Layout::columns) {
    Matrix made = unset(height, width, layout);
    made.fill(entry);
    return made;
  }

  template <class From>
  static Matrix copy_of(View<From> from, Layout layout = Layout::columns) {
    return of(from.rows, from.cols, from, layout);
  }

  View<T> view() { return {const_cast<T *>(this->data), this->rows, this->cols, this->row_stride, this->col_stride}; }
  operator View<T>() { return view(); }

  using View<const T>::operator();
  using View<const T>::at;
  using View<const T>::transposed;
  using View<const T>::block;
  using View<const T>::row_range;
  using View<const T>::col_range;
  T &operator()(Index row, Index col) { return view()(row, col); }
  T *at(Index row, Index col) { return view().at(row, col); }
  View<T> transposed() { return view().transposed(); }
  View<T> block(Index row, Index col, Index height, Index width) { return view().block(row, col, height, width); }
  View<T> row_range(Index first, Index count) { return view().row_range(first, count); }
  View<T> col_range(Index first, Index count) { return view().col_range(first, count); }

  template <class Entry>
  void fill(Entry entry) {
    view().fill(entry);
  }

  // The entries in the order of the memory; not for a block of rows or columns.
  std::span<T> flat() { return {at(0, 0), static_cast<std::size_t>(this->rows * this->cols)}; }
  std::span<const T> flat() const { return {this->data, static_cast<std::size_t>(this->rows * this->cols)}; }

  // The same storage with rows and columns exchanged.
  Matrix flipped() && {
    static_cast<In<T> &>(*this) = transposed();
    return std::move(*this);
  }

 private:
  static constexpr Index kLine = 64;
  static constexpr Index kPerLine = kLine / sizeof(T);

  explicit Matrix(View<T> shape) : View<const T>(shape) {
    const double entries =
        std::max(real(shape.rows) * real(shape.row_stride), real(shape.cols) * real(shape.col_stride));
    if (entries > 0x1p53) throw std::bad_alloc();
    static T nothing{};
    this->data = &nothing;
    if (this->empty()) return;
    // Aligned by hand, because an aligned allocation costs several plain ones and small fits make dozens.
    auto count = static_cast<std::size_t>(entries) + kPerLine;
    storage_.reset(new T[count]);
    void *start = storage_.get();
    count *= sizeof(T);
    prefer_huge_pages(start, count);
    this->data = static_cast<T *>(std::align(kLine, sizeof(T), start, count));
  }

  void swap(Matrix &other) noexcept {
    std::swap(static_cast<In<T> &>(*this), static_cast<In<T> &>(other));
    storage_.swap(other.storage_);
  }

  std::unique_ptr<T[]> storage_;  // NOLINT(modernize-avoid-c-arrays)
};

inline Matrix<> column_of(Values values) { return Matrix<>::copy_of(as_column(values)); }

// One column of a column-major matrix.
inline Values column(In<> matrix, Index col) { return {matrix.at(0, col), static_cast<std::size_t>(matrix.rows)}; }

inline void scale_rows(View<double> matrix, Values factors) {
  matrix.fill([&](Index i, Index j) { return matrix(i, j) * factors[i]; });
}

inline void scale_columns(View<double> matrix, Values factors) {
  matrix.fill([&](Index i, Index j) { return matrix(i, j) * factors[j]; });
}

template <class Positions>
Matrix<> columns_of(In<> matrix, const Positions &picked, Layout layout = Layout::columns) {
  return Matrix<>::of(matrix.rows, std::ssize(picked), [&](Index i, Index j) { return matrix(i, picked[j]); }, layout);
}

inline Matrix<> identity(Index order) {
  return Matrix<>::of(order, order, [](Index i, Index j) { return i == j; });
}

template <class From>
void add_to(View<double> into, View<From> from) {
  into.for_each([&](Index i, Index j) { into(i, j) += static_cast<double>(from(i, j)); });
}

// Adds each column's sum of squares to its entry of `sums`.
template <class T>
void add_squares(View<T> from, std::span<double> sums) {
  from.for_each([&](Index i, Index j) { sums[j] += square(from(i, j)); });
}

// The norm of each column of `a`, with row j multiplied by factor(j), and without overflow or underflow in the squares.
template <class Factor>
Vector weighted_norms(In<> a, Factor factor) {
  Vector factors(a.rows);
  for (Index j = 0; j < a.rows; ++j) factors[j] = factor(j);
  Vector units(a.cols);
  a.for_each([&](Index j, Index k) { units[k] = std::max(units[k], std::abs(a(j, k) * factors[j])); });
  for (double &unit : units) unit = 1 / power_of_two(unit);
  Vector norms(a.cols);
  a.for_each([&](Index j, Index k) { norms[k] += square(a(j, k) * factors[j] * units[k]); });
  for (Index k = 0; k < a.cols; ++k) norms[k] = std::sqrt(norms[k]) / units[k];
  return norms;
}

inline Vector column_norms(In<> a) {
  return weighted_norms(a, [](Index) { return 1; });
}

// Row-major.
inline Matrix<> squares_of(In<> a) {
  return Matrix<>::of(a.rows, a.cols, [&](Index i, Index j) { return square(a(i, j)); }, Layout::rows);
}

inline double greatest_diagonal(In<> a) {
  double greatest = 0;
  for (Index j = 0; j < a.rows; ++j) greatest = std::max(greatest, a(j, j));
  return greatest;
}

inline bool all_finite(In<> view) {
  bool finite = true;
  view.for_each([&](Index i, Index j) { finite &= std::isfinite(view(i, j)); });
  return finite;
}

}  // namespace scree::core
