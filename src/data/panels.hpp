// A centred, scaled and weighted table z, seen as a tall matrix A that is cut into cache-sized panels of rows.
// A is z where the cut runs between z's rows, and z^T where it runs between its columns. z is never stored whole.
#pragma once

#include "data/sample.hpp"

namespace scree::core {

// z = ((x - origin) - offset) * unit, for each column.
struct Transform {
  Vector origin;
  Vector offset;
  Vector unit;

  // Whether each term keeps its precision in float.
  bool fits_float() const;
};

// A product may take x as it is and correct for the means afterwards, which saves the gather, while the means are at
// most this many times the spread. Its rounding errors grow by up to the same factor.
template <class T>
constexpr double kMildOffset = std::is_same_v<T, float> ? 4 : 64;

enum class Cut : std::uint8_t { rows, columns };

// How many rows of this many bytes make a panel.
Index panel_height(Index row_bytes, Index least = 16);

template <class T>
class Panels {
 public:
  // Each thread needs its own.
  struct Scratch {
    Matrix<T> block;
    std::vector<T> row_factors;
  };

  // `table` is the sample's x or y. Each row is also multiplied by sqrt(w / the greatest w).
  Panels(const Sample &sample, const Table &table, const Transform &transform, Cut cut, Index height);

  Index count() const { return ceil_div(length_, height_); }
  Index length() const { return length_; }
  Index width() const { return width_; }
  Index height() const { return height_; }
  Index first(Index panel) const { return panel * height_; }

  // The flops of a pass that multiplies A by this many columns, with the gathering counted in.
  double flops(Index columns) const { return real(length_) * real(width_) * (2 * real(columns) + 32); }

  // That of the gathered rows, which follows the table's.
  Layout layout() const { return by_columns_ ? Layout::columns : Layout::rows; }

  Scratch scratch() const { return scratch_for(width_); }
  Scratch scratch_for(Index width) const;

  // The panel, in the scratch and in the table's own layout.
  View<T> get(Index panel, Scratch &scratch) const;

  // Columns of a panel that is cut between rows, for one too wide to stay in the cache. They start the scratch.
  View<T> get_part(Index panel, Index col, Index cols, Scratch &scratch) const;
  simd::Ahead after_part(Index panel, Index col, Index cols) const;

  // The memory of the panel after this one.
  simd::Ahead after(Index panel) const;

 private:
  struct Region {
    RowRange rows;
    Index col;
    Index cols;
  };

  Region region(Index panel) const;
  View<T> gather(Region region, Scratch &scratch) const;
  void weigh(RowRange rows, Scratch &scratch) const;

  const Sample &sample_;
  const Table &table_;
  Cut cut_;
  Index length_;
  Index width_;
  Index height_;
  bool by_columns_;
  Matrix<T> terms_;
};

}  // namespace scree::core
