#include "factor/frame.hpp"

namespace scree::core {

Index Frame::most_rank() const {
  const Index varying = std::count_if(norm.begin(), norm.begin() + features, [](double value) { return value > 0; });
  return std::min(rows - (centered ? 1 : 0), varying);
}

Vector Frame::sizes() const {
  Vector all(mean.size());
  for (Index j = 0; j < std::ssize(all); ++j) all[j] = size_of(j);
  return all;
}

double Frame::total_squares() const {
  double total = 0;
  for (Index j = 0; j < features; ++j) total += square(norm[j] / size);
  return total;
}

Transform Frame::transform(Index first, Index count, const Sample &sample) const {
  Transform made{{mean.begin() + first, mean.begin() + first + count},
                 {mean_low.begin() + first, mean_low.begin() + first + count},
                 Vector(count)};
  const double root = std::sqrt(sample.heaviest());
  for (Index j = 0; j < count; ++j) made.unit[j] = root / size_of(first + j) / scale[first + j];
  return made;
}

}  // namespace scree::core
