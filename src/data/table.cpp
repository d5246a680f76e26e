#include "data/table.hpp"

namespace scree::core {
namespace {

// 35 TB of doubles. Strides of 0 could describe far more, which would never finish.
constexpr Index kMostEntries = Index{1} << 42;

scree_array transposed(scree_array array) {
  std::swap(array.rows, array.cols);
  std::swap(array.row_stride, array.col_stride);
  return array;
}

// Into contiguous rows. Four entries at a time become one or two vector stores.
template <class From, class To>
void copy_strided(View<From> from, View<To> to) {
  const Index step = from.col_stride;
  for (Index i = 0; i < from.rows; ++i) {
    const From *const in = from.at(i, 0);
    To *const out = to.at(i, 0);
    Index j = 0;
    for (; j + 4 <= from.cols; j += 4) {
      const From *const at = in + j * step;
      const std::array four{at[0], at[step], at[2 * step], at[3 * step]};
      std::ranges::transform(four, out + j, [](From value) { return static_cast<To>(value); });
    }
    for (; j < from.cols; ++j) out[j] = static_cast<To>(in[j * step]);
  }
}

}  // namespace

Table Table::input(const scree_array *array, const char *name, Empty empty) {
  require(array != nullptr, SCREE_ERROR_NULL, name, " is NULL");
  Table table(*array, name);
  const auto [data, rows, cols, row_stride, col_stride, type, reserved] = *array;
  require(type >= SCREE_F64 && type <= SCREE_I64, SCREE_ERROR_TYPE, name, " has the unknown element type ", type);
  require(reserved == 0, SCREE_ERROR_VALUE, name, " has ", reserved, " in its reserved field, which must be 0");
  require(rows >= 0 && cols >= 0, SCREE_ERROR_SHAPE, name, " has a negative size: it is ", rows, " x ", cols);
  require((rows > 0 || empty != Empty::refused) && (cols > 0 || empty == Empty::allowed), SCREE_ERROR_SHAPE, name,
          " is empty: it is ", rows, " x ", cols);
  require(std::max(real(rows), 1.0) * std::max(real(cols), 1.0) <= real(kMostEntries), SCREE_ERROR_TOO_LARGE, name,
          " is ", rows, " x ", cols, ", past the limit of 2^42 entries");
  // A stride that is never followed may hold anything.
  if (rows <= 1 || cols == 0) table.array_.row_stride = 0;
  if (cols <= 1 || rows == 0) table.array_.col_stride = 0;
  if (rows == 0 || cols == 0) return table;

  require(data != nullptr, SCREE_ERROR_NULL, name, " has NULL for its data");
  const double reach = real(rows - 1) * std::abs(real(row_stride)) + real(cols - 1) * std::abs(real(col_stride));
  require(reach < 0x1p54, SCREE_ERROR_TOO_LARGE, name, " is ", rows, " x ", cols, " with strides ", row_stride, " and ",
          col_stride, ", which overflow the address space");
  require((reinterpret_cast<std::uintptr_t>(data) & (table.item_size() - 1)) == 0, SCREE_ERROR_VALUE, name,
          " has data that is not aligned to its ", table.item_size(), "-byte elements");
  return table;
}

Table Table::of(In<> matrix, const char *name) {
  return {scree_strided(matrix.data, SCREE_F64, matrix.rows, matrix.cols, matrix.row_stride, matrix.col_stride), name};
}

Table Table::vector(const scree_array *array, const char *name, Empty empty) {
  Table table = input(array, name, empty == Empty::refused ? empty : Empty::allowed);
  if (table.cols() != 1 && table.rows() == 1) table.array_ = transposed(table.array_);
  require(table.cols() == 1, SCREE_ERROR_SHAPE, name, " must be a vector, but is ", table.rows(), " x ", table.cols());
  return table;
}

Table Table::with_shape(Index rows, Index cols) const {
  if (cols == 1 && array_.rows == 1 && array_.cols == rows) return {transposed(array_), name_};
  require(array_.rows == rows && array_.cols == cols, SCREE_ERROR_SHAPE, name_, " is ", array_.rows, " x ", array_.cols,
          ", but must be ", rows, " x ", cols);
  return *this;
}

Table Table::output(const scree_array *array, const char *name, Index rows, Index cols) {
  const Table table = input(array, name, Empty::allowed);
  require(!table.is_integer(), SCREE_ERROR_TYPE, name, " has an integer type, but must be SCREE_F64 or SCREE_F32");
  return table.with_shape(rows, cols);
}

Table Table::optional_output(const scree_array *array, const char *name, Index rows, Index cols) {
  return array != nullptr ? output(array, name, rows, cols) : Table();
}

Table Table::integer_output(const scree_array *array, const char *name, Index rows) {
  const Table table = input(array, name);
  require(table.is_integer(), SCREE_ERROR_TYPE, name, " has a real type, but must be SCREE_I32 or SCREE_I64");
  return table.with_shape(rows, 1);
}

template <class T>
View<const T> Table::read(RowRange range, Index col, View<T> spare) const {
  return visit([&]<class From>(View<From> whole) -> View<const T> {
    if (range.picks != nullptr) {
      // The rows are scattered, so each column, or each row, is fetched as the memory holds it.
      const View<From> order{nullptr, range.count, spare.cols, whole.row_stride, whole.col_stride};
      const Index *const picks = range.picks + range.first;
      order.for_each([=](Index i, Index j) { spare(i, j) = static_cast<T>(whole(picks[i], col + j)); });
      return spare;
    }
    const View<From> block = whole.block(range.first, col, range.count, spare.cols);
    if constexpr (std::is_same_v<From, T>) {
      if (spare.col_stride == 1 ? block.rows_are_contiguous() : block.cols_are_contiguous()) return block;
    }
    if (spare.col_stride == 1 && std::abs(block.col_stride) > 1 && !is_column_major()) {
      copy_strided(block, spare);
    } else if (spare.row_stride == 1 && std::abs(block.row_stride) > 1 && is_column_major()) {
      copy_strided(block.transposed(), spare.transposed());
    } else {
      lapack::copy(block, spare);
    }
    return spare;
  });
}

template View<const float> Table::read(RowRange, Index, View<float>) const;
template View<const double> Table::read(RowRange, Index, View<double>) const;

simd::Ahead Table::ahead(RowRange range, Index col, Index cols) const {
  if (range.count <= 0 || cols <= 0) return {};
  const Index first = range[0];
  scree_array block = array_;
  block.rows = range[range.count - 1] - first + 1;
  block.cols = cols;
  if (block.rows > 2 * range.count) return {};
  if (is_column_major()) block = transposed(block);
  if (block.col_stride <= 0 || block.col_stride > 4) return {};
  const char *start =
      static_cast<const char *>(array_.data) + (first * array_.row_stride + col * array_.col_stride) * item_size();
  const Index run = block.cols * block.col_stride * item_size();
  const Index stride = block.row_stride * item_size();
  if (stride >= run && stride < run + 128) return {start, block.rows * stride, 0, 1};
  return {start, run, stride, block.rows};
}

Vector Table::to_vector() const {
  Vector values(rows());
  for (Index i = 0; i < rows(); ++i) values[i] = (*this)(i, 0);
  return values;
}

void Table::require_rows(Index expected, const char *because) const {
  require(rows() == expected, SCREE_ERROR_SHAPE, name_, " has ", rows(), " rows, but ", because, " has ", expected);
}

void Table::require_cols(Index expected, const char *because) const {
  require(cols() == expected, SCREE_ERROR_SHAPE, name_, " has ", cols(), " columns, but ", because, " has ", expected);
}

void Table::require_finite(RowRange range) const {
  for (Index i = 0; i < range.count; ++i) {
    for (Index j = 0; j < cols(); ++j) {
      const double value = (*this)(range[i], j);
      if (std::isfinite(value)) continue;
      fail(SCREE_ERROR_NOT_FINITE, name_, " holds ", std::isnan(value) ? "NaN" : (value > 0 ? "Inf" : "-Inf"),
           " at row ", Position{range[i]}, ", column ", Position{j});
    }
  }
}

void Table::require_non_negative() const {
  for (Index i = 0; i < rows(); ++i) {
    const double value = (*this)(i, 0);
    if (value >= 0 && value < kInfinity) continue;
    require_finite({i, 1});
    fail(SCREE_ERROR_VALUE, name_, " holds ", value, " at row ", Position{i}, ", but must not be negative");
  }
}

}  // namespace scree::core
