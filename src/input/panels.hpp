// A centred, scaled and weighted table z, seen as a matrix A that is cut into cache-sized panels of rows.
// z is never stored whole.
#pragma once

#include "input/sample.hpp"

namespace scree::core {

// Of z: what a vector has one entry for. A "side's matrix" A takes such vectors: it is z for the columns, and z^T for
// the rows.
enum class Side : std::uint8_t { rows, columns };

constexpr Side other(Side side) { return side == Side::rows ? Side::columns : Side::rows; }

// z = ((x - origin) - offset) * unit, for each column in use. A column whose unit is 0 may hold anything.
struct Transform {
  Values origin;
  Values offset;
  Values unit;

  // Whether each term keeps its precision in float.
  bool fits_float() const;
};

// As Sample::fail_on, for a block that was transformed.
[[noreturn]] void fail_on(const Sample &sample, Range rows, const Transform &transform);

// How many rows of this many bytes make a panel: for a product with a few columns, and for one with many.
Index panel_height(Index row_bytes, Index least = 16);
Index product_height(Index width, Index item_size);

// The rows that QR absorbs at a time. Fewer are slower, and with more the rounding of repeated rows adds up.
constexpr Index kQrHeight = 504;

template <class T>
class Panels {
 public:
  // Each thread needs its own.
  struct Scratch {
    Matrix<T> block;
    std::vector<T> row_factors;
  };

  // Of the side's matrix of the sample's x. Each row of z is also multiplied by sqrt(w / the greatest w).
  Panels(const Sample &sample, const Transform &transform, Side side, Index height);

  // The same for the sample's y.
  static Panels of_targets(const Sample &sample, const Transform &transform, Index height) {
    return {sample, sample.y, {0, sample.targets()}, transform, Side::columns, height};
  }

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
  View<T> get(Index panel, Scratch &scratch) const { return gather(region(panel), scratch); }

  // Columns of a panel of z, for one too wide to stay in the cache. They start the scratch.
  View<T> get_part(Index panel, Index col, Index cols, Scratch &scratch) const;
  simd::Ahead after_part(Index panel, Index col, Index cols) const;

  // The memory of the panel after this one.
  simd::Ahead after(Index panel) const;

 private:
  struct Region {
    Range rows;
    Range cols;
  };

  Panels(const Sample &sample, const Table &table, Range columns, const Transform &transform, Side side, Index height);

  Region region(Index panel) const;
  View<T> gather(Region region, Scratch &scratch) const;
  void weigh(Range rows, Scratch &scratch) const;

  const Sample &sample_;
  const Table &table_;
  Range columns_;
  Transform transform_;
  Side side_;
  Index length_;
  Index width_;
  Index height_;
  bool by_columns_;
  Matrix<T> terms_;
};

}  // namespace scree::core
