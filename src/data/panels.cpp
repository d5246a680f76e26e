#include "data/panels.hpp"

namespace scree::core {

bool Transform::fits_float() const {
  return std::ranges::all_of(origin, [](double value) { return std::abs(value) < 1e30; }) &&
         std::ranges::all_of(unit, [](double value) { return value == 0 || (value > 1e-30 && value < 1e30); });
}

Index panel_height(Index row_bytes, Index least) {
  // The panel and the rows that it is gathered from share the second-level cache.
  constexpr Index kPanelBytes = Index{128} << 10;
  constexpr Index kStep = 24;
  return std::clamp<Index>(kPanelBytes / std::max<Index>(row_bytes, 1) / kStep * kStep, least,
                           std::max<Index>(least, 504));
}

template <class T>
Panels<T>::Panels(const Sample &sample, const Table &table, const Transform &transform, Cut cut, Index height)
    : sample_(sample),
      table_(table),
      cut_(cut),
      length_(cut == Cut::rows ? sample.rows() : table.cols()),
      width_(cut == Cut::rows ? table.cols() : sample.rows()),
      height_(std::max<Index>(1, std::min(height, length_))),
      by_columns_(table.is_column_major() && table.cols() > 1 && sample.rows() >= 8),
      terms_(Matrix<T>::unset(table.cols(), 3)) {
  for (Index j = 0; j < table.cols(); ++j) {
    terms_(j, 0) = static_cast<T>(transform.origin[j]);
    terms_(j, 1) = static_cast<T>((transform.origin[j] - static_cast<double>(terms_(j, 0))) + transform.offset[j]);
    terms_(j, 2) = static_cast<T>(transform.unit[j]);
  }
}

template <class T>
auto Panels<T>::region(Index panel) const -> Region {
  if (cut_ == Cut::rows) return {sample_.range(first(panel), height_), 0, width_};
  return {sample_.all(), first(panel), std::min(height_, length_ - first(panel))};
}

template <class T>
void Panels<T>::weigh(RowRange rows, Scratch &scratch) const {
  if (!sample_.is_weighted()) return;
  const double heaviest = std::sqrt(sample_.heaviest());
  scratch.row_factors.resize(rows.count);
  for (Index i = 0; i < rows.count; ++i) {
    scratch.row_factors[i] = static_cast<T>(std::sqrt(sample_.weight(rows[i])) / heaviest);
  }
}

template <class T>
auto Panels<T>::scratch_for(Index width) const -> Scratch {
  const auto [rows, cols] = cut_ == Cut::rows ? std::pair(height_, width) : std::pair(width, height_);
  Scratch made{by_columns_ ? Matrix<T>::block_of_columns(rows, cols) : Matrix<T>::block_of_rows(rows, cols), {}};
  if (cut_ == Cut::columns) weigh(sample_.all(), made);
  return made;
}

template <class T>
View<T> Panels<T>::get(Index panel, Scratch &scratch) const {
  return gather(region(panel), scratch);
}

template <class T>
View<T> Panels<T>::get_part(Index panel, Index col, Index cols, Scratch &scratch) const {
  return gather({region(panel).rows, col, std::min(cols, width_ - col)}, scratch);
}

template <class T>
simd::Ahead Panels<T>::after_part(Index panel, Index col, Index cols) const {
  const bool is_last = col + cols >= width_;
  const Index next = is_last ? 0 : col + cols;
  return table_.ahead(region(panel + (is_last ? 1 : 0)).rows, next, std::min(cols, width_ - next));
}

template <class T>
View<T> Panels<T>::gather(Region region, Scratch &scratch) const {
  const auto [rows, col, cols] = region;
  if (cut_ == Cut::rows) weigh(rows, scratch);
  const View<T> z = scratch.block.block(0, 0, rows.count, cols);
  const simd::Shift<T> shift{terms_.at(col, 0), terms_.at(col, 1), terms_.at(col, 2)};
  const T *const factors = sample_.is_weighted() ? scratch.row_factors.data() : nullptr;
  const In<T> x = table_.read(rows, col, z);
  const simd::Kernels<T> &kernels = simd::kernels<T>();
  const bool finite = by_columns_ ? kernels.standardize_transposed(x.transposed(), shift, factors, z.transposed())
                                  : kernels.standardize(x, shift, factors, z);
  if (!finite) sample_.fail_on(rows);
  return cut_ == Cut::rows ? z : z.transposed();
}

template <class T>
simd::Ahead Panels<T>::after(Index panel) const {
  const auto [rows, col, cols] = region(panel + 1);
  return table_.ahead(rows, col, cols);
}

template class Panels<float>;
template class Panels<double>;

}  // namespace scree::core
