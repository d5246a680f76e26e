// A plain long-double matrix for the tests' arithmetic, and its storage in each type and layout of the C ABI.
#pragma once

#include <scree/scree.h>

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <ostream>
#include <vector>

namespace scree_test {

using Real = long double;
using Index = std::int64_t;

// Remembers the element type in which it goes to Scree: SCREE_F64, unless `as` gave it another.
class Matrix {
 public:
  Matrix() = default;
  explicit Matrix(const scree_array &array);
  Matrix(std::initializer_list<std::initializer_list<Real>> rows);

  static Matrix filled(Index rows, Index cols, Real value);
  static Matrix generate(Index rows, Index cols, const std::function<Real(Index, Index)> &entry);

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] Index size() const { return rows_ * cols_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] std::int32_t type() const { return type_; }

  Real &operator[](Index at) { return values_[static_cast<std::size_t>(at)]; }
  Real operator[](Index at) const { return values_[static_cast<std::size_t>(at)]; }
  Real &operator()(Index row, Index col) { return (*this)[row * cols_ + col]; }
  Real operator()(Index row, Index col) const { return (*this)[row * cols_ + col]; }

  // Rounded to `type`, so that a reference sees exactly the numbers that Scree sees.
  [[nodiscard]] Matrix as(std::int32_t type) const;
  [[nodiscard]] Matrix t() const;
  [[nodiscard]] Matrix map(const std::function<Real(Real)> &function) const;

  // Parts keep the element type.
  [[nodiscard]] Matrix block(Index row, Index col, Index rows, Index cols) const;
  [[nodiscard]] Matrix row(Index at) const { return block(at, 0, 1, cols_); }
  [[nodiscard]] Matrix col(Index at) const { return block(0, at, rows_, 1); }
  [[nodiscard]] Matrix top(Index count) const { return block(0, 0, count, cols_); }
  [[nodiscard]] Matrix left(Index count) const { return block(0, 0, rows_, count); }
  [[nodiscard]] Matrix rows_from(Index first) const { return block(first, 0, rows_ - first, cols_); }
  [[nodiscard]] Matrix rows_where(const std::function<bool(Index)> &wanted) const;

  [[nodiscard]] Matrix cols_where(const std::function<bool(Index)> &wanted) const { return t().rows_where(wanted).t(); }

  bool operator==(const Matrix &other) const;

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  std::int32_t type_ = SCREE_F64;
  std::vector<Real> values_;
};

std::ostream &operator<<(std::ostream &out, const Matrix &a);

Matrix scalar(Real value);
Matrix column(std::initializer_list<Real> values);
Matrix row(std::initializer_list<Real> values);
Matrix identity(Index order);
// A column of `count` values from `first` to `last` in equal ratios.
Matrix geometric(Real first, Real last, Index count);
Matrix beside(const Matrix &left, const Matrix &right);
Matrix above(const Matrix &upper, const Matrix &lower);

// Entry by entry. An operand with a single row or column is repeated to fit the other.
Matrix operator+(const Matrix &a, const Matrix &b);
Matrix operator-(const Matrix &a, const Matrix &b);
Matrix operator*(const Matrix &a, const Matrix &b);
Matrix operator/(const Matrix &a, const Matrix &b);
Matrix operator+(const Matrix &a, Real b);
Matrix operator*(const Matrix &a, Real b);
Matrix operator/(const Matrix &a, Real b);
Matrix squared(const Matrix &a);
Matrix root(const Matrix &a);
Matrix magnitudes(const Matrix &a);

Matrix product(const Matrix &a, const Matrix &b);
Matrix column_sums(const Matrix &a);  // 1 x cols
Matrix row_sums(const Matrix &a);     // rows x 1
Real sum(const Matrix &a);
// The largest magnitude; NaN if any entry is.
Real largest(const Matrix &a);
// The position of the first least entry, row after row.
Index least_at(const Matrix &a);

enum class Layout : std::uint8_t { rows, columns, padded_rows, padded_columns, section, reversed };

inline constexpr std::array all_layouts{Layout::rows,           Layout::columns, Layout::padded_rows,
                                        Layout::padded_columns, Layout::section, Layout::reversed};

struct SparseForm {
  std::int32_t kind = SCREE_CSR;
  Index origin = 0;
  std::int32_t offset_type = SCREE_I64;
  std::int32_t index_type = SCREE_I32;
  bool untidy = false;  // the indices descend, and some entries come as two that add up
};

// A matrix as a caller would hold it. The gaps of a padded layout hold NaN, so reading one spoils the result.
class Array {
 public:
  Array(const Matrix &values, Layout layout = Layout::rows);
  Array(const Matrix &values, SparseForm form);
  Array(const Array &) = delete;
  Array(Array &&) = default;
  Array &operator=(const Array &) = delete;
  Array &operator=(Array &&) = default;
  ~Array() = default;

  // Room for a result, all NaN.
  static Array output(Index rows, Index cols, std::int32_t type = SCREE_F64, Layout layout = Layout::rows);

  operator const scree_array *() const { return &view_; }
  const scree_array *operator->() const { return &view_; }
  [[nodiscard]] scree_array view() const { return view_; }
  [[nodiscard]] Matrix values() const { return Matrix(view_); }
  // All the storage, gaps included.
  [[nodiscard]] const std::vector<unsigned char> &bytes() const { return bytes_; }

 private:
  Array(Index rows, Index cols, std::int32_t type, Layout layout);

  std::vector<unsigned char> bytes_;
  std::vector<Array> parts_;  // of a sparse matrix: offsets, indices and values
  std::unique_ptr<scree_sparse> sparse_;
  scree_array view_{};
};

}  // namespace scree_test
