#include "support/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace scree_test {
namespace {

template <class Action>
auto with_element(std::int32_t type, Action action) {
  switch (type) {
    case SCREE_F32: return action(float{});
    case SCREE_I32: return action(std::int32_t{});
    case SCREE_I64: return action(std::int64_t{});
    case SCREE_I8: return action(std::int8_t{});
    case SCREE_U8: return action(std::uint8_t{});
    case SCREE_I16: return action(std::int16_t{});
    case SCREE_U16: return action(std::uint16_t{});
    default: return action(double{});
  }
}

Index common_extent(Index a, Index b) {
  if (a != b && a != 1 && b != 1) throw std::invalid_argument("the matrices' shapes do not match");
  return a == 1 ? b : a;
}

Real repeated(const Matrix &a, Index i, Index j) { return a(a.rows() == 1 ? 0 : i, a.cols() == 1 ? 0 : j); }

template <class Operation>
Matrix combine(const Matrix &a, const Matrix &b, Operation operation) {
  return Matrix::generate(common_extent(a.rows(), b.rows()), common_extent(a.cols(), b.cols()),
                          [&](Index i, Index j) { return operation(repeated(a, i, j), repeated(b, i, j)); });
}

std::pair<Index, Index> strides(Index rows, Index cols, Layout layout) {
  switch (layout) {
    case Layout::columns: return {1, rows};
    case Layout::padded_rows: return {cols + 3, 1};
    case Layout::padded_columns: return {1, rows + 5};
    case Layout::section: return {2 * cols + 1, 2};
    case Layout::reversed: return {-cols, -1};
    default: return {cols, 1};
  }
}

}  // namespace

Matrix::Matrix(const scree_array &array)
    : Matrix(generate(array.rows, array.cols, [&](Index i, Index j) { return scree_at(&array, i, j); })) {
  type_ = array.type;
}

Matrix::Matrix(std::initializer_list<std::initializer_list<Real>> rows) : rows_(std::ssize(rows)) {
  for (const auto &row : rows) {
    cols_ = std::ssize(row);
    values_.insert(values_.end(), row);
  }
}

Matrix Matrix::filled(Index rows, Index cols, Real value) {
  Matrix a;
  a.rows_ = rows;
  a.cols_ = cols;
  a.values_.assign(static_cast<std::size_t>(rows * cols), value);
  return a;
}

Matrix Matrix::generate(Index rows, Index cols, const std::function<Real(Index, Index)> &entry) {
  Matrix a = filled(rows, cols, 0);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j) a(i, j) = entry(i, j);
  }
  return a;
}

Matrix Matrix::as(std::int32_t type) const {
  Matrix a = *this;
  a.type_ = type;
  with_element(type, [&]<class T>(T) {
    for (Real &value : a.values_) value = static_cast<Real>(static_cast<T>(value));
  });
  return a;
}

Matrix Matrix::t() const {
  Matrix a = generate(cols_, rows_, [&](Index i, Index j) { return (*this)(j, i); });
  a.type_ = type_;
  return a;
}

Matrix Matrix::map(const std::function<Real(Real)> &function) const {
  return generate(rows_, cols_, [&](Index i, Index j) { return function((*this)(i, j)); });
}

Matrix Matrix::block(Index row, Index col, Index rows, Index cols) const {
  if (row + rows > rows_ || col + cols > cols_) throw std::out_of_range("the block reaches past the matrix");
  Matrix a = generate(rows, cols, [&](Index i, Index j) { return (*this)(row + i, col + j); });
  a.type_ = type_;
  return a;
}

Matrix Matrix::rows_where(const std::function<bool(Index)> &wanted) const {
  Matrix a = top(0);
  for (Index i = 0; i < rows_; ++i) {
    if (!wanted(i)) continue;
    a.values_.insert(a.values_.end(), values_.begin() + i * cols_, values_.begin() + (i + 1) * cols_);
    ++a.rows_;
  }
  return a;
}

bool Matrix::operator==(const Matrix &other) const {
  return rows_ == other.rows_ && cols_ == other.cols_ && values_ == other.values_;
}

std::ostream &operator<<(std::ostream &out, const Matrix &a) {
  constexpr Index shown = 8;
  out << a.rows() << " x " << a.cols() << " {";
  for (Index at = 0; at < std::min(a.size(), shown); ++at) out << ' ' << a[at];
  return out << (a.size() > shown ? " ... }" : " }");
}

Matrix scalar(Real value) { return Matrix::filled(1, 1, value); }
Matrix column(std::initializer_list<Real> values) { return row(values).t(); }
Matrix row(std::initializer_list<Real> values) { return {values}; }

Matrix identity(Index order) {
  return Matrix::generate(order, order, [](Index i, Index j) { return i == j ? 1 : 0; });
}

Matrix geometric(Real first, Real last, Index count) {
  const auto steps = static_cast<Real>(std::max<Index>(count - 1, 1));
  return Matrix::generate(count, 1,
                          [&](Index i, Index) { return first * std::pow(last / first, static_cast<Real>(i) / steps); });
}

Matrix beside(const Matrix &left, const Matrix &right) { return above(left.t(), right.t()).t(); }

Matrix above(const Matrix &upper, const Matrix &lower) {
  if (upper.cols() != lower.cols()) throw std::invalid_argument("the matrices do not line up");
  return Matrix::generate(upper.rows() + lower.rows(), upper.cols(), [&](Index i, Index j) {
    return i < upper.rows() ? upper(i, j) : lower(i - upper.rows(), j);
  });
}

Matrix operator+(const Matrix &a, const Matrix &b) { return combine(a, b, std::plus{}); }
Matrix operator-(const Matrix &a, const Matrix &b) { return combine(a, b, std::minus{}); }
Matrix operator*(const Matrix &a, const Matrix &b) { return combine(a, b, std::multiplies{}); }
Matrix operator/(const Matrix &a, const Matrix &b) { return combine(a, b, std::divides{}); }
Matrix operator+(const Matrix &a, Real b) { return a + scalar(b); }
Matrix operator*(const Matrix &a, Real b) { return a * scalar(b); }
Matrix operator/(const Matrix &a, Real b) { return a / scalar(b); }
Matrix squared(const Matrix &a) { return a * a; }

Matrix root(const Matrix &a) {
  return a.map([](Real value) { return std::sqrt(value); });
}

Matrix magnitudes(const Matrix &a) {
  return a.map([](Real value) { return std::abs(value); });
}

Matrix product(const Matrix &a, const Matrix &b) {
  if (a.cols() != b.rows()) throw std::invalid_argument("the factors' inner sizes differ");
  return Matrix::generate(a.rows(), b.cols(), [&](Index i, Index j) {
    Real total = 0;
    for (Index l = 0; l < a.cols(); ++l) total += a(i, l) * b(l, j);
    return total;
  });
}

Matrix column_sums(const Matrix &a) { return product(Matrix::filled(1, a.rows(), 1), a); }
Matrix row_sums(const Matrix &a) { return product(a, Matrix::filled(a.cols(), 1, 1)); }
Real sum(const Matrix &a) { return column_sums(row_sums(a))[0]; }

Real largest(const Matrix &a) {
  Real most = 0;
  for (Index at = 0; at < a.size(); ++at) {
    if (std::isnan(a[at])) return a[at];
    most = std::max(most, std::abs(a[at]));
  }
  return most;
}

Index least_at(const Matrix &a) {
  Index best = 0;
  for (Index at = 1; at < a.size(); ++at) {
    if (a[at] < a[best]) best = at;
  }
  return best;
}

Array::Array(Index rows, Index cols, std::int32_t type, Layout layout) {
  const auto [row_stride, col_stride] = strides(rows, cols, layout);
  const Index width = with_element(type, [](auto element) { return Index{sizeof element}; });
  const Index last =
      std::max<Index>(rows - 1, 0) * std::abs(row_stride) + std::max<Index>(cols - 1, 0) * std::abs(col_stride);
  bytes_.assign(static_cast<std::size_t>((last + 1) * width), 0xff);  // all ones is a NaN in float and in double
  view_ = scree_strided(bytes_.data() + (layout == Layout::reversed ? last * width : 0), type, rows, cols, row_stride,
                        col_stride);
}

Array::Array(const Matrix &values, Layout layout) : Array(values.rows(), values.cols(), values.type(), layout) {
  with_element(view_.type, [&]<class T>(T) {
    for (Index i = 0; i < view_.rows; ++i) {
      for (Index j = 0; j < view_.cols; ++j) {
        static_cast<T *>(view_.data)[i * view_.row_stride + j * view_.col_stride] = static_cast<T>(values(i, j));
      }
    }
  });
}

Array::Array(const Matrix &values, SparseForm form) {
  const Matrix lines = form.kind == SCREE_CSR ? values : values.t();
  std::vector<Real> offsets{0};
  std::vector<Real> indices;
  std::vector<Real> entries;
  for (Index i = 0; i < lines.rows(); ++i) {
    for (Index at = 0; at < lines.cols(); ++at) {
      const Index j = form.untidy ? lines.cols() - 1 - at : at;
      const Real half = form.untidy && (i + j) % 3 == 0 ? scalar(lines(i, j) / 2).as(values.type())[0] : 0;
      for (const Real entry : {half, lines(i, j) - half}) {
        if (entry == 0) continue;
        indices.push_back(static_cast<Real>(j));
        entries.push_back(entry);
      }
    }
    offsets.push_back(static_cast<Real>(entries.size()));
  }
  const auto keep = [&](const std::vector<Real> &part, Index origin, std::int32_t type) {
    const auto entry = [&](Index at, Index) { return part[static_cast<std::size_t>(at)] + static_cast<Real>(origin); };
    return parts_.emplace_back(Matrix::generate(std::ssize(part), 1, entry).as(type)).view();
  };
  sparse_ = std::make_unique<scree_sparse>(scree_sparse{.offsets = keep(offsets, form.origin, form.offset_type),
                                                        .indices = keep(indices, form.origin, form.index_type),
                                                        .values = keep(entries, 0, values.type()),
                                                        .origin = form.origin});
  view_ = scree_strided(sparse_.get(), form.kind, values.rows(), values.cols(), 0, 0);
}

Array Array::output(Index rows, Index cols, std::int32_t type, Layout layout) { return {rows, cols, type, layout}; }

}  // namespace scree_test
