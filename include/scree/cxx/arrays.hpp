// Part of scree.hpp: the arrays that Scree reads, writes and returns. SPDX-License-Identifier: BSD-3-Clause
#ifndef SCREE_CXX_ARRAYS_HPP
#define SCREE_CXX_ARRAYS_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <scree/cxx/error.hpp>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace scree {
inline namespace cxx2 {

// The SCREE_* code of an element type.
template <class T>
constexpr int32_t element_type() {
  using Plain = std::remove_cv_t<T>;
  if constexpr (std::is_same_v<Plain, double> || std::is_same_v<Plain, float>) {
    return sizeof(T) == 8 ? SCREE_F64 : SCREE_F32;
  } else {
    static_assert(std::is_integral_v<T> && !std::is_same_v<Plain, char> && (std::is_signed_v<T> || sizeof(T) <= 2),
                  "use double, float, int8_t to int64_t, uint8_t, uint16_t or bool");
    if (std::is_unsigned_v<T>) return sizeof(T) == 1 ? SCREE_U8 : SCREE_U16;
    if (sizeof(T) <= 2) return sizeof(T) == 1 ? SCREE_I8 : SCREE_I16;
    return sizeof(T) == 4 ? SCREE_I32 : SCREE_I64;
  }
}

namespace detail {

template <class Range>
using Element = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

// A range of numbers that has data() and size(). Asking for iterators too leaves out two-dimensional classes, such as
// Eigen's matrices, which would otherwise pass as one long column.
template <class Range>
using IfRange = std::enable_if_t<std::is_arithmetic_v<Element<Range>>,
                                 decltype(std::size(std::declval<Range &>()), &*std::begin(std::declval<Range &>()))>;

// A temporary that has const elements of its own would take the results with it.
template <class Range>
using IfWritable = std::enable_if_t<!std::is_const_v<
    Element<std::conditional_t<std::is_lvalue_reference_v<Range>, Range, const std::remove_reference_t<Range>>>>>;

// C++17 cannot tell a contiguous range by its type, and a row of a column-major matrix has data() too.
template <class Range>
scree_array column_of(Range &range) {
  const auto size = static_cast<int64_t>(std::size(range));
  if (size > 1 && &*std::next(std::begin(range), size - 1) != std::data(range) + (size - 1)) {
    throw Error(SCREE_ERROR_SHAPE, "a range of " + std::to_string(size) + " entries is not contiguous: use strided()");
  }
  return scree_strided(std::data(range), element_type<Element<Range>>(), size, 1, 1, 1);
}

}  // namespace detail

// An array that Scree reads. It borrows from a named object or a pointer, which must outlive it. It takes over a
// temporary, and keeps alive the model whose field it is. A contiguous range or a braced list is one column.
class View : public scree_array {
 public:
  class Iterator;

  // `owner` is whatever must live as long as the view and its copies.
  View(const scree_array &array, std::shared_ptr<const void> owner = {})
      : scree_array(array), owner_(std::move(owner)) {}

  template <class Range, class = detail::IfRange<Range>>
  View(Range &&range) : scree_array() {  // NOLINT(bugprone-forwarding-reference-overload): a View has no data()
    if constexpr (std::is_lvalue_reference_v<Range>) {
      *this = View(detail::column_of(range));
    } else {
      const auto kept = std::make_shared<std::remove_const_t<Range>>(std::forward<Range>(range));
      *this = View(detail::column_of(*kept), kept);
    }
  }

  // A list of one type keeps it, as fold ids must. A mixed one, such as {0.1, 1, 10}, is of doubles.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  View(std::initializer_list<T> list)
      : View(std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>>(list.begin(), list.end())) {}
  View(std::initializer_list<double> list) : View(std::vector<double>(list)) {}

  // Entry (row, col) of a dense array. The position is not checked.
  double operator()(int64_t row, int64_t col = 0) const { return scree_at(&dense(), row, col); }

  // The entries of a dense array, row after row.
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
  [[nodiscard]] int64_t size() const { return rows * cols; }

 private:
  [[nodiscard]] const scree_array &dense() const {
    if (type == SCREE_CSR || type == SCREE_CSC) throw Error(SCREE_ERROR_TYPE, "a sparse view cannot be read by entry");
    return *this;
  }

  std::shared_ptr<const void> owner_;
};

class View::Iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = double;
  using reference = double;
  using pointer = void;
  using difference_type = std::ptrdiff_t;

  Iterator() = default;
  Iterator(const scree_array &array, int64_t at) : array_(array), at_(at) {}

  double operator*() const { return scree_at(&array_, at_ / array_.cols, at_ % array_.cols); }
  Iterator &operator++() {
    ++at_;
    return *this;
  }
  Iterator operator++(int) { return {array_, at_++}; }
  bool operator==(const Iterator &other) const { return at_ == other.at_; }
  bool operator!=(const Iterator &other) const { return at_ != other.at_; }

 private:
  scree_array array_{};
  int64_t at_ = 0;
};

inline View::Iterator View::begin() const { return {dense(), 0}; }
inline View::Iterator View::end() const { return {dense(), size()}; }

// A view of a model's field.
using Field = View;

// A View that may be left out. Unlike a plain std::optional, it takes a braced list.
struct OptionalView : std::optional<View> {
  using std::optional<View>::optional;
  OptionalView() = default;
  OptionalView(std::optional<View> view) : std::optional<View>(std::move(view)) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  OptionalView(std::initializer_list<T> list) : std::optional<View>(View(list)) {}
  OptionalView(std::initializer_list<double> list) : std::optional<View>(View(list)) {}
};

// An array that Scree may write. Const data does not convert to one, and neither does a temporary container.
struct Output : View {
  explicit Output(const scree_array &array) : View(array) {}
  template <class Range, class = detail::IfRange<Range>, class = detail::IfWritable<Range>>
  Output(Range &&range) : View(std::forward<Range>(range)) {}  // NOLINT(bugprone-forwarding-reference-overload)
};

// A View of const data, or else an Output, with entry (i, j) at data[i * row_stride + j * col_stride].
template <class T>
auto strided(T *data, int64_t height, int64_t width, int64_t row_stride, int64_t col_stride) {
  using Result = std::conditional_t<std::is_const_v<T>, View, Output>;
  return Result(scree_strided(data, element_type<T>(), height, width, row_stride, col_stride));
}
template <class T>
auto rows(T *data, int64_t height, int64_t width) {
  return strided(data, height, width, width, 1);
}
template <class T>
auto columns(T *data, int64_t height, int64_t width) {
  return strided(data, height, width, 1, height);
}

namespace detail {

struct SparseParts {
  View offsets, indices, values;
  int64_t origin;
  scree_sparse described{offsets, indices, values, origin};
};

inline View sparse(int32_t type, SparseParts parts, int64_t height, int64_t width) {
  const auto kept = std::make_shared<const SparseParts>(std::move(parts));
  return {scree_strided(&kept->described, type, height, width, 0, 0), kept};
}

}  // namespace detail

// A sparse matrix by compressed rows or columns, as scree_sparse describes it. The parts are not copied.
inline View csr(View offsets, View indices, View values, int64_t height, int64_t width, int64_t origin = 0) {
  return detail::sparse(SCREE_CSR, {std::move(offsets), std::move(indices), std::move(values), origin}, height, width);
}
inline View csc(View offsets, View indices, View values, int64_t height, int64_t width, int64_t origin = 0) {
  return detail::sparse(SCREE_CSC, {std::move(offsets), std::move(indices), std::move(values), origin}, height, width);
}

// A result that owns its doubles, stored row after row.
class Matrix {
 public:
  Matrix(int64_t height, int64_t width) : rows_(height), cols_(width) {
    if (height < 0 || width < 0 || (width > 0 && height > PTRDIFF_MAX / 8 / width)) {
      throw Error(height < 0 || width < 0 ? SCREE_ERROR_SHAPE : SCREE_ERROR_TOO_LARGE,
                  "a result cannot be " + std::to_string(height) + " x " + std::to_string(width));
    }
    values_.reserve(static_cast<size_t>(height * width));
    scree_prefer_huge_pages(values_.data(), 8 * height * width);
    values_.resize(static_cast<size_t>(height * width));
  }
  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  double operator()(int64_t row, int64_t col = 0) const { return values_[static_cast<size_t>((row * cols_) + col)]; }
  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }
  Output output() & { return scree::rows(values_.data(), rows_, cols_); }

  // A temporary hands its doubles over, so that nothing refers to them after it has gone.
  [[nodiscard]] const std::vector<double> &values() const & { return values_; }
  [[nodiscard]] std::vector<double> values() && { return std::move(values_); }
  [[nodiscard]] std::vector<double> values() const && { return values_; }
  operator View() const & { return scree::rows(values_.data(), rows_, cols_); }
  operator View() && { return owning(std::move(*this)); }
  operator View() const && { return owning(*this); }

 private:
  static View owning(Matrix matrix) {
    const auto kept = std::make_shared<const Matrix>(std::move(matrix));
    return {scree::rows(kept->values_.data(), kept->rows_, kept->cols_), kept};
  }

  int64_t rows_;
  int64_t cols_;
  std::vector<double> values_;
};

}  // namespace cxx2
}  // namespace scree

#endif
