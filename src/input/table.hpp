// A caller's array, checked once, and then read or written whatever its type and strides.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "lapack/products.hpp"

namespace scree::core {

// Rows or columns first, first + 1, ..., or, where there are picks, picks[first], picks[first + 1], ...
struct Range {
  Index first = 0;
  Index count = 0;
  const Index *picks = nullptr;

  Index operator[](Index i) const { return picks != nullptr ? picks[first + i] : first + i; }
  Range part(Index from, Index most) const { return {first + from, std::min(most, count - from), picks}; }

  // The first i whose row or column is not below `wanted`.
  Index position_of(Index wanted) const {
    return picks == nullptr ? wanted - first
                            : std::lower_bound(picks + first, picks + first + count, wanted) - picks - first;
  }
};

class Compressed;

enum class Empty : std::uint8_t { refused, no_rows, allowed };

class Table {
 public:
  // An argument that was not given: 0 x 0.
  Table() = default;

  // `name` is the argument's, and must outlive the table.
  static Table input(const scree_array *array, const char *name, Empty empty = Empty::refused);

  // The same for an argument that may be sparse.
  static Table data(const scree_array *array, const char *name, Empty empty = Empty::refused);

  // With a base, the entries are the matrix's plus that of their column.
  static Table of(In<> matrix, const char *name, const double *base = nullptr);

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
  const Compressed *sparse() const { return sparse_.get(); }
  Index item_size() const {
    return visit([](auto view) { return Index{sizeof(*view.data)}; });
  }
  bool is_float() const { return type_ == SCREE_F32; }
  bool is_real() const { return type_ == SCREE_F32 || type_ == SCREE_F64; }

  // Whether a double cannot hold every value, so that an origin must be subtracted as the entries are read.
  bool needs_origin() const { return type_ == SCREE_I64 || base_ != nullptr; }
  bool is_column_major() const {
    if (sparse_) return array_.type == SCREE_CSC;
    return rows() > 1 && (cols() == 1 || std::abs(array_.row_stride) < std::abs(array_.col_stride));
  }

  // The relative uncertainty of an entry. Integers are exact.
  double epsilon() const { return is_float() ? kEpsilonOf<float> : (is_real() ? kEpsilon : 0); }

  double operator()(Index row, Index col) const {
    if (array_.type == SCREE_F64 && base_ == nullptr) return view<double>()(row, col);  // as weights mostly are
    return sparse_ || base_ != nullptr ? indirect_entry(row, col) : scree_at(&array_, row, col);
  }

  // Calls use(view), with a view of a dense array's own element type.
  template <class Use>
  std::invoke_result_t<Use, View<double>> visit(Use use) const {
    switch (array_.type) {
      case SCREE_F32: return use(view<float>());
      case SCREE_I32: return use(view<std::int32_t>());
      case SCREE_I64: return use(view<std::int64_t>());
      case SCREE_I8: return use(view<std::int8_t>());
      case SCREE_U8: return use(view<std::uint8_t>());
      case SCREE_I16: return use(view<std::int16_t>());
      case SCREE_U16: return use(view<std::uint16_t>());
      default: return use(view<double>());
    }
  }

  // The same for a real output.
  template <class Use>
  decltype(auto) visit_real(Use use) const {
    return is_float() ? use(view<float>()) : use(view<double>());
  }

  // A block in `spare`'s layout: in place if it is laid out so, else copied there. If the table needs an origin, the
  // block is less `origin`, which has an entry for each of `cols`.
  template <class T>
  View<const T> read(Range rows, Range cols, const double *origin, View<T> spare) const;

  // The whole array, if it has this type and its rows or columns are contiguous.
  template <class T>
  std::optional<View<const T>> in_place() const {
    const bool same_type = array_.type == (std::is_same_v<T, float> ? SCREE_F32 : SCREE_F64);
    const bool contiguous = (array_.col_stride == 1 && array_.row_stride >= cols()) ||
                            (array_.row_stride == 1 && array_.col_stride >= rows());
    return same_type && contiguous && base_ == nullptr ? std::optional<View<const T>>(view<T>()) : std::nullopt;
  }

  // The memory that `read` would touch.
  simd::Ahead ahead(Range rows, Range cols) const;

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

  // Names the first NaN or Inf in this block.
  void require_finite(Range rows, Range cols) const;

  // Refuses any type but SCREE_I32 and SCREE_I64.
  void require_whole() const;

  // For a vector: finite entries, none below 0.
  void require_non_negative() const;

 private:
  Table(scree_array array, const char *name) : array_(array), type_(array.type), name_(name) {}

  template <class T>
  View<T> view() const {
    return {static_cast<T *>(array_.data), array_.rows, array_.cols, array_.row_stride, array_.col_stride};
  }

  Table with_shape(Index rows, Index cols) const;
  void require_size(Empty empty) const;
  double indirect_entry(Index row, Index col) const;

  scree_array array_{};
  int type_ = 0;  // of the entries
  const char *name_ = "";
  const double *base_ = nullptr;
  std::shared_ptr<const Compressed> sparse_;
};

// value - origin, with no rounding before the subtraction.
inline double less_origin(std::int64_t value, double origin) {
  constexpr std::int64_t kLowBits = 0x7FF;  // the other 53 fit a double
  return (static_cast<double>(value & ~kLowBits) - origin) + static_cast<double>(value & kLowBits);
}

// Refuses outputs that share memory with an input, with each other or with themselves. Interleaved arrays are fine.
void require_separate(std::initializer_list<Table> outputs, std::initializer_list<Table> inputs);

}  // namespace scree::core
