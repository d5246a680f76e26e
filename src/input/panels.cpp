#include "input/panels.hpp"

namespace scree::core {

bool Transform::fits_float() const {
  return std::ranges::all_of(origin, [](double value) { return std::abs(value) < 1e30; }) &&
         std::ranges::all_of(unit, [](double value) { return value == 0 || (value > 1e-30 && value < 1e30); });
}

void fail_on(const Sample &sample, Range rows, const Transform &transform) {
  std::vector<Index> read;
  for (Index j = 0; j < sample.features(); ++j) {
    if (transform.unit[j] != 0) read.push_back(j);
  }
  sample.with_features(read).fail_on(rows);
}

Index panel_height(Index row_bytes, Index least) {
  // The panel and the rows that it is gathered from share the second-level cache.
  constexpr Index kPanelBytes = Index{128} << 10;
  constexpr Index kStep = 24;
  return std::clamp<Index>(kPanelBytes / std::max<Index>(row_bytes, 1) / kStep * kStep, least,
                           std::max<Index>(least, 504));
}

// A product reads and writes all of its result, and one in float is then added in double; this many rows pay for that.
Index product_height(Index width, Index item_size) {
  return panel_height(width * item_size, item_size == 8 && width <= 1024 ? 128 : 256);
}

template <class T>
Panels<T>::Panels(const Sample &sample, const Transform &transform, Side side, Index height)
    : Panels(sample, sample.x, sample.column_range(), transform, side, height) {}

template <class T>
Panels<T>::Panels(const Sample &sample, const Table &table, Range columns, const Transform &transform, Side side,
                  Index height)
    : sample_(sample),
      table_(table),
      columns_(columns),
      transform_(transform),
      side_(side),
      length_(side == Side::columns ? sample.rows() : columns.count),
      width_(side == Side::columns ? columns.count : sample.rows()),
      height_(std::max<Index>(1, std::min(height, length_))),
      by_columns_(table.is_column_major() && columns.count > 1 && sample.rows() >= 8),
      terms_(Matrix<T>::unset(columns.count, 3)) {
  for (Index j = 0; j < columns.count; ++j) {
    const double origin = table.needs_origin() ? 0 : transform.origin[j];
    terms_(j, 0) = static_cast<T>(origin);
    terms_(j, 1) = static_cast<T>((origin - static_cast<double>(terms_(j, 0))) + transform.offset[j]);
    terms_(j, 2) = static_cast<T>(transform.unit[j]);
  }
}

template <class T>
auto Panels<T>::region(Index panel) const -> Region {
  if (side_ == Side::columns) return {sample_.row_range().part(first(panel), height_), columns_};
  return {sample_.row_range(), columns_.part(first(panel), height_)};
}

template <class T>
void Panels<T>::weigh(Range rows, Scratch &scratch) const {
  if (!sample_.is_weighted()) return;
  const double heaviest = std::sqrt(sample_.heaviest());
  scratch.row_factors.resize(rows.count);
  for (Index i = 0; i < rows.count; ++i) {
    scratch.row_factors[i] = static_cast<T>(std::sqrt(sample_.weight(rows[i])) / heaviest);
  }
}

template <class T>
auto Panels<T>::scratch_for(Index width) const -> Scratch {
  const auto [rows, cols] = side_ == Side::columns ? std::pair(height_, width) : std::pair(width, height_);
  Scratch made{by_columns_ ? Matrix<T>::block_of_columns(rows, cols) : Matrix<T>::block_of_rows(rows, cols), {}};
  if (side_ == Side::rows) weigh(sample_.row_range(), made);
  return made;
}

template <class T>
View<T> Panels<T>::get_part(Index panel, Index col, Index cols, Scratch &scratch) const {
  return gather({region(panel).rows, columns_.part(col, cols)}, scratch);
}

template <class T>
simd::Ahead Panels<T>::after_part(Index panel, Index col, Index cols) const {
  const bool is_last = col + cols >= width_;
  return table_.ahead(region(panel + (is_last ? 1 : 0)).rows, columns_.part(is_last ? 0 : col + cols, cols));
}

template <class T>
View<T> Panels<T>::gather(Region region, Scratch &scratch) const {
  const auto [rows, cols] = region;
  if (side_ == Side::columns) weigh(rows, scratch);
  const View<T> z = scratch.block.block(0, 0, rows.count, cols.count);
  const simd::Shift<T> shift{terms_.at(cols.first, 0), terms_.at(cols.first, 1), terms_.at(cols.first, 2)};
  const T *const factors = sample_.is_weighted() ? scratch.row_factors.data() : nullptr;
  const In<T> x = table_.read(rows, cols, transform_.origin.data() + cols.first, z);
  const simd::Kernels<T> &kernels = simd::kernels<T>();
  const bool finite = by_columns_ ? kernels.standardize_transposed(x.transposed(), shift, factors, z.transposed())
                                  : kernels.standardize(x, shift, factors, z);
  if (!finite) &table_ == &sample_.x ? fail_on(sample_, rows, transform_) : sample_.fail_on(rows);
  return side_ == Side::columns ? z : z.transposed();
}

template <class T>
simd::Ahead Panels<T>::after(Index panel) const {
  const auto [rows, cols] = region(panel + 1);
  return table_.ahead(rows, cols);
}

template class Panels<float>;
template class Panels<double>;

}  // namespace scree::core
