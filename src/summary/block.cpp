#include "summary/block.hpp"

namespace scree::core {

template <class T>
BlockAdder<T>::BlockAdder(const Sample &sample, Index height, Index features, Form form)
    : sample_(sample),
      block_(Matrix<T>::block_of_rows(height + 1, features + sample.targets())),
      terms_(Matrix<T>::unset(block_.cols, 4)),
      moments_(Matrix<>::unset(block_.cols, 4)),
      weights_(Matrix<T>::unset(height, 2)) {
  if (form == Form::triangular) spare_ = Matrix<T>::block_of_columns(height + 1, block_.cols);
  if (form == Form::gram && std::is_same_v<T, float>) spare_ = Matrix<T>::block_of_rows(features, block_.cols);
}

template <class T>
void BlockAdder<T>::add(Summary &summary, Range rows, Range cols, lapack::Product how) {
  weigh(rows);
  const Part x = measure(sample_.x, rows, cols, 0);
  const Part y = measure(sample_.y, rows, {0, summary.targets()}, cols.count);
  summary.join_means(totals_, moments_.at(0, kHigh), moments_.at(0, kLow), moments_.at(0, kReach),
                     moments_.at(0, kStep));
  summary.epsilon = std::max(summary.epsilon, sample_.epsilon);
  centre(x, rows, summary);
  centre(y, rows, summary);
  const View<T> block = block_.block(0, 0, rows.count + 1, summary.columns());
  for (Index j = 0; j < block.cols; ++j) block(rows.count, j) = static_cast<T>(moments_(j, kStep));
  accumulate(summary, block, how);
}

template <class T>
void BlockAdder<T>::weigh(Range rows) {
  if (!sample_.is_weighted()) {
    std::fill_n(weights_.at(0, 0), rows.count, static_cast<T>(1 / real(rows.count)));
    totals_ = {rows.count, real(rows.count), real(rows.count - 1)};
    return;
  }
  double heaviest = 0;
  for (Index i = 0; i < rows.count; ++i) {
    if (sample_.weight(rows[i]) <= heaviest) continue;
    heaviest = sample_.weight(rows[i]);
    heaviest_row_ = i;
  }
  // The divisor is twice the sum over pairs of w_i w_j, over sum(w), which has no cancellation.
  const double unit = 1 / power_of_two(heaviest);
  double sum = 0;
  double pairs = 0;
  for (Index i = 0; i < rows.count; ++i) {
    const double weight = sample_.weight(rows[i]) * unit;
    pairs += weight * sum;
    sum += weight;
  }
  const double per_sum = 1 / sum;
  for (Index i = 0; i < rows.count; ++i) {
    const double weight = sample_.weight(rows[i]) * unit;
    weights_(i, 0) = static_cast<T>(weight * per_sum);
    weights_(i, 1) = static_cast<T>(std::sqrt(weight));
  }
  totals_ = {rows.count, sum / unit, 2 * pairs / sum / unit};
  root_ = 1 / std::sqrt(unit);
}

// The block is shifted by its heaviest row before any sum, so a constant column becomes exactly 0.
template <class T>
auto BlockAdder<T>::measure(const Table &table, Range rows, Range cols, Index first) -> Part {
  if (cols.count == 0) return {};
  double *const high = moments_.at(first, kHigh);
  const bool shifted = table.needs_origin();
  for (Index j = 0; shifted && j < cols.count; ++j) high[j] = table(rows[heaviest_row_], cols[j]);
  const View<T> centred = block_.block(0, first, rows.count, cols.count);
  const In<T> read = table.read(rows, cols, high, centred);

  const auto [origin, mean, peak] =
      std::array{terms_.at(first, kOrigin), terms_.at(first, kMean), terms_.at(first, kPeak)};
  std::copy_n(read.at(heaviest_row_, 0), cols.count, origin);
  simd::kernels<T>().measure(read, origin, weights_.data, mean, peak);
  double *const low = moments_.at(first, kLow);
  double *const reach = moments_.at(first, kReach);
  for (Index j = 0; j < cols.count; ++j) {
    if (!std::isfinite(mean[j])) sample_.fail_on(rows);
    if (!shifted) high[j] = origin[j];
    low[j] = shifted ? origin[j] + mean[j] : mean[j];
    reach[j] = peak[j] > 0 ? root_ * std::max<double>(peak[j], kTiny) : 0;
  }
  return {first, read, centred};
}

template <class T>
void BlockAdder<T>::centre(const Part &part, Range rows, const Summary &summary) {
  if (part.read.cols == 0) return;
  T *const unit = terms_.at(part.first, kUnit);
  const T *const peak = terms_.at(part.first, kPeak);
  for (Index j = 0; j < part.read.cols; ++j) {
    unit[j] = peak[j] > 0 ? static_cast<T>(root_ / summary.magnitude[part.first + j]) : 0;
  }
  const simd::Shift<T> shift{terms_.at(part.first, kOrigin), terms_.at(part.first, kMean), unit};
  const T *const factors = sample_.is_weighted() ? weights_.at(0, 1) : nullptr;
  if (!simd::kernels<T>().standardize(part.read, shift, factors, part.centred)) sample_.fail_on(rows);
}

template <class T>
void BlockAdder<T>::accumulate(Summary &summary, View<T> block, lapack::Product how) {
  // A Gram matrix has its features' squares on its diagonal.
  const Index first = summary.form == Form::gram ? summary.features : 0;
  T *const sums = terms_.at(0, kPeak);
  simd::kernels<T>().squares(block.col_range(first, block.cols - first), sums);
  for (Index j = first; j < block.cols; ++j) summary.squares[j] += static_cast<double>(sums[j - first]);

  if constexpr (std::is_same_v<T, float>) {
    if (summary.form != Form::gram) return;
    lapack::gram<T>(block, spare_, how);
    const auto widen = simd::double_kernels().widen;
    for (Index i = 0; i < summary.features; ++i) widen(spare_.at(i, i), block.cols - i, summary.matrix.at(i, i), true);
  } else if (summary.form == Form::gram) {
    how.accumulate = true;
    lapack::gram<T>(block, summary.matrix, how);
  } else if (summary.form == Form::triangular) {
    const View<T> by_columns = spare_.row_range(0, block.rows);
    lapack::copy(block, by_columns);
    summary.absorb(by_columns, how.threads);
  }
}

template class BlockAdder<float>;
template class BlockAdder<double>;

}  // namespace scree::core
