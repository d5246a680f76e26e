// A caller's array, checked once, and then read or written whatever its type and strides.
#pragma once

#include <initializer_list>
#include <optional>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "lapack/products.hpp"

namespace scree::core {

// Rows first, first + 1, ..., or, where there are picks, rows picks[first], picks[first + 1], ...
struct RowRange {
  Index first = 0;
  Index count = 0;
  const Index *picks = nullptr;

  Index operator[](Index i) const { return picks != nullptr ? picks[first + i] : first + i; }
};

enum class Empty : std::uint8_t { refused, no_rows, allowed };

class Table {
 public:
  // An argument that was not given: 0 x 0.
  Table() = default;

  // `name` is the argument's, and must outlive the table.
  static Table input(const scree_array *array, const char *name, Empty empty = Empty::refused);
  static Table of(In<> matrix, const char *name);

  // A column, given as a column or a row.
  static Table vector(const scree_array *array, const char *name, Empty empty = Empty::refused);

  // A real array of this shape; a single column may be given as a row.
  static Table output(const scree_array *array, const char *name, Index rows, Index cols);
  static Table optional_output(const scree_array *array, const char *name, Index rows, Index cols);
  static Table integer_output(const scree_array *array, const char *name, Index rows);

  bool given() const { return array_.type != 0; }
  const char *name() const { return name_; }
  Index rows() const { return array_.rows; }
  Index cols() const { return array_.cols; }
  const scree_array &array() const { return array_; }
  Index item_size() const { return is_float() || array_.type == SCREE_I32 ? 4 : 8; }
  bool is_float() const { return array_.type == SCREE_F32; }
  bool is_integer() const { return array_.type == SCREE_I32 || array_.type == SCREE_I64; }
  bool is_column_major() const {
    return rows() > 1 && (cols() == 1 || std::abs(array_.row_stride) < std::abs(array_.col_stride));
  }
  double epsilon() const { return is_float() ? kEpsilonOf<float> : kEpsilon; }

  double operator()(Index row, Index col) const { return scree_at(&array_, row, col); }

  // Calls use(view), with a view of the array's own element type.
  template <class Use>
  decltype(auto) visit(Use use) const {
    switch (array_.type) {
      case SCREE_F32: return use(view<float>());
      case SCREE_I32: return use(view<std::int32_t>());
      case SCREE_I64: return use(view<std::int64_t>());
      default: return use(view<double>());
    }
  }

  // The same for a real output.
  template <class Use>
  decltype(auto) visit_real(Use use) const {
    return is_float() ? use(view<float>()) : use(view<double>());
  }

  // The block of `spare`'s shape and layout from column `col`: in place if it is laid out so, else copied there.
  template <class T>
  View<const T> read(RowRange range, Index col, View<T> spare) const;

  // The whole array, if it has this type and its rows or columns are contiguous.
  template <class T>
  std::optional<View<const T>> in_place() const {
    const bool same_type = array_.type == (std::is_same_v<T, float> ? SCREE_F32 : SCREE_F64);
    const bool contiguous = (array_.col_stride == 1 && array_.row_stride >= cols()) ||
                            (array_.row_stride == 1 && array_.col_stride >= rows());
    return same_type && contiguous ? std::optional<View<const T>>(view<T>()) : std::nullopt;
  }

  // The memory that `read` would touch.
  simd::Ahead ahead(RowRange range, Index col, Index cols) const;

  // Sets the rows from `first` on to entry(i, j), for i below `count`. Refuses a value that is not finite in the type.
  template <class Entry>
  void write(Index first, Index count, Entry entry) const {
    visit_real([&]<class T>(View<T> whole) {
      const View<T> part = whole.row_range(first, count);
      bool finite = true;
      part.for_each([part, &entry, &finite](Index i, Index j) {
        const auto value = static_cast<T>(entry(i, j));
        finite &= std::abs(value) <= std::numeric_limits<T>::max();
        part(i, j) = value;
      });
      require(finite, SCREE_ERROR_RANGE, name_, " overflows its element type");
    });
  }

  Vector to_vector() const;

  void require_rows(Index expected, const char *because) const;
  void require_cols(Index expected, const char *because) const;

  // Names the first NaN or Inf in these rows.
  void require_finite(RowRange range) const;
  void require_finite() const { require_finite({0, rows()}); }

  // For a vector: finite entries, none below 0.
  void require_non_negative() const;

 private:
  Table(scree_array array, const char *name) : array_(array), name_(name) {}

  template <class T>
  View<T> view() const {
    return {static_cast<T *>(array_.data), array_.rows, array_.cols, array_.row_stride, array_.col_stride};
  }

  Table with_shape(Index rows, Index cols) const;

  scree_array array_{};
  const char *name_ = "";
};

// Refuses outputs that share memory with an input, with each other or with themselves. Interleaved arrays are fine.
void require_separate(std::initializer_list<Table> outputs, std::initializer_list<Table> inputs);

}  // namespace scree::core
