#include "input/table.hpp"

#include "input/compressed.hpp"

namespace scree::core {
namespace {

// 35 TB of doubles. Strides of 0 could describe far more, which would never finish.
constexpr Index kMostEntries = Index{1} << 42;

scree_array transposed(scree_array array) {
  std::swap(array.rows, array.cols);
  std::swap(array.row_stride, array.col_stride);
  return array;
}

// Into a contiguous line. Four entries at a time become one or two vector stores.
template <class Entry, class To>
void copy_line(Index count, Entry entry, To *out) {
  Index j = 0;
  for (; j + 4 <= count; j += 4) {
    const std::array four{entry(j), entry(j + 1), entry(j + 2), entry(j + 3)};
    std::ranges::transform(four, out + j, [](auto value) { return static_cast<To>(value); });
  }
  for (; j < count; ++j) out[j] = static_cast<To>(entry(j));
}

// Row by row, which is how the memory holds `from`.
template <class From, class To>
void copy_rows(View<From> from, Range rows, Range cols, View<To> to) {
  const Index step = from.col_stride;
  const auto widen = simd::double_kernels().widen;
  for (Index i = 0; i < rows.count; ++i) {
    const From *const in = from.at(rows[i], 0);
    if (to.col_stride != 1) {
      for (Index j = 0; j < cols.count; ++j) to(i, j) = static_cast<To>(in[cols[j] * step]);
    } else if (cols.picks != nullptr) {
      copy_line(cols.count, [=, picks = cols.picks + cols.first](Index j) { return in[picks[j] * step]; }, to.at(i, 0));
    } else if (step != 1) {
      copy_line(cols.count, [=](Index j) { return in[(cols.first + j) * step]; }, to.at(i, 0));
    } else if constexpr (std::is_same_v<std::pair<From, To>, std::pair<float, double>>) {
      widen(in + cols.first, cols.count, to.at(i, 0), false);
    } else {
      std::copy_n(in + cols.first, cols.count, to.at(i, 0));
    }
  }
}

}  // namespace

void Table::require_size(Empty empty) const {
  require(array_.reserved == 0, SCREE_ERROR_VALUE, name_, " has ", array_.reserved,
          " in its reserved field, which must be 0");
  require(rows() >= 0 && cols() >= 0, SCREE_ERROR_SHAPE, name_, " has a negative size: it is ", rows(), " x ", cols());
  require((rows() > 0 || empty != Empty::refused) && (cols() > 0 || empty == Empty::allowed), SCREE_ERROR_SHAPE, name_,
          " is empty: it is ", rows(), " x ", cols());
}

Table Table::data(const scree_array *array, const char *name, Empty empty) {
  if (array == nullptr || (array->type != SCREE_CSR && array->type != SCREE_CSC)) return input(array, name, empty);
  Table table(*array, name);
  table.require_size(empty);
  table.sparse_ = std::make_shared<const Compressed>(*array, name);
  table.type_ = static_cast<const scree_sparse *>(array->data)->values.type;
  return table;
}

double Table::indirect_entry(Index row, Index col) const {
  double entry = 0;
  const double origin = 0;
  return read<double>({row, 1}, {col, 1}, &origin, {&entry, 1, 1, 1, 1})(0, 0);
}

Table Table::input(const scree_array *array, const char *name, Empty empty) {
  require(array != nullptr, SCREE_ERROR_NULL, name, " is NULL");
  Table table(*array, name);
  const auto [data, rows, cols, row_stride, col_stride, type, reserved] = *array;
  require(type != SCREE_CSR && type != SCREE_CSC, SCREE_ERROR_TYPE, name, " is sparse, but must be dense");
  require(type >= SCREE_F64 && type <= SCREE_U16, SCREE_ERROR_TYPE, name, " has the unknown element type ", type);
  table.require_size(empty);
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

Table Table::of(In<> matrix, const char *name, const double *base) {
  Table table(scree_strided(matrix.data, SCREE_F64, matrix.rows, matrix.cols, matrix.row_stride, matrix.col_stride),
              name);
  table.base_ = base;
  return table;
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
  require(table.is_real(), SCREE_ERROR_TYPE, name, " has an integer type, but must be SCREE_F64 or SCREE_F32");
  return table.with_shape(rows, cols);
}

Table Table::optional_output(const scree_array *array, const char *name, Index rows, Index cols) {
  return array != nullptr ? output(array, name, rows, cols) : Table();
}

Table Table::integer_output(const scree_array *array, const char *name, Index rows) {
  const Table table = input(array, name, Empty::allowed);
  table.require_whole();
  return table.with_shape(rows, 1);
}

template <class T>
View<const T> Table::read(Range rows, Range cols, const double *origin, View<T> spare) const {
  if (spare.empty()) return spare;
  if (sparse_) {
    sparse_->read(rows, cols, origin, spare);
    return spare;
  }
  if (base_ != nullptr) {
    spare.fill([&, stored = view<double>()](Index i, Index j) {
      return (base_[cols[j]] - origin[j]) + stored(rows[i], cols[j]);
    });
    return spare;
  }
  return visit([&]<class From>(View<From> whole) -> View<const T> {
    if constexpr (std::is_same_v<From, std::int64_t>) {
      spare.fill([&](Index i, Index j) { return less_origin(whole(rows[i], cols[j]), origin[j]); });
    } else {
      if constexpr (std::is_same_v<From, T>) {
        const View<T> block = whole.block(rows.first, cols.first, rows.count, cols.count);
        if (rows.picks == nullptr && cols.picks == nullptr) {
          if (spare.col_stride == 1 ? block.rows_are_contiguous() : block.cols_are_contiguous()) return block;
          if (block.row_stride == 1 || block.col_stride == 1) {
            lapack::copy(block, spare);
            return spare;
          }
        }
      }
      is_column_major() ? copy_rows(whole.transposed(), cols, rows, spare.transposed())
                        : copy_rows(whole, rows, cols, spare);
    }
    return spare;
  });
}

template View<const float> Table::read(Range, Range, const double *, View<float>) const;
template View<const double> Table::read(Range, Range, const double *, View<double>) const;

simd::Ahead Table::ahead(Range rows, Range cols) const {
  if (rows.count <= 0 || cols.count <= 0 || sparse_) return {};
  const Index first = rows[0];
  const Index col = cols[0];
  scree_array block = array_;
  block.rows = rows[rows.count - 1] - first + 1;
  block.cols = cols[cols.count - 1] - col + 1;
  if (block.rows > 2 * rows.count || block.cols > 2 * cols.count) return {};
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

void Table::require_finite(Range rows, Range cols) const {
  const auto check = [&](Index row, Index col) {
    const double value = (*this)(row, col);
    require(std::isfinite(value), SCREE_ERROR_NOT_FINITE, name_, " holds ",
            std::isnan(value) ? "NaN" : (value > 0 ? "Inf" : "-Inf"), " at row ", Position{row}, ", column ",
            Position{col});
  };
  if (sparse_) {
    if (const auto place = sparse_->find_not_finite(rows, cols)) check(place->first, place->second);
    return;
  }
  for (Index i = 0; i < rows.count; ++i) {
    for (Index j = 0; j < cols.count; ++j) check(rows[i], cols[j]);
  }
}

void Table::require_whole() const {
  require(type_ == SCREE_I32 || type_ == SCREE_I64, SCREE_ERROR_TYPE, name_, " has a ", is_real() ? "real" : "short",
          " type, but must be SCREE_I32 or SCREE_I64");
}

void Table::require_non_negative() const {
  for (Index i = 0; i < rows(); ++i) {
    const double value = (*this)(i, 0);
    if (value >= 0 && value < kInfinity) continue;
    require_finite({i, 1}, {0, 1});
    fail(SCREE_ERROR_VALUE, name_, " holds ", value, " at row ", Position{i}, ", but must not be negative");
  }
}

}  // namespace scree::core
