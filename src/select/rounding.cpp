#include "select/rounding.hpp"

#include "io/packet.hpp"

namespace scree::core {
namespace {

// A direction this many times above the greatest noise changes the test of another by a thousandth at most.
constexpr double kClearOfNoise = 32;

// The signs of the pivots of I - b, by elimination in the directions' order; b's upper triangle is read. With
// b = (noise * v / d)^T (noise * v / d), Sylvester's law of inertia makes the positive ones as many as the singular
// values of Z / noise above 1. A direction is thus not blamed for leaning on rounding that an earlier one accounts for.
Vector positive_pivots(Matrix<> &b) {
  Vector positive(b.rows);
  for (Index k = 0; k < b.rows; ++k) {
    const double pivot = 1 - b(k, k);
    positive[k] = pivot > 0 ? 1 : 0;
    const double *const row = b.at(k, 0);
    for (Index i = k + 1; i < b.rows && pivot != 0; ++i) {
      double *const later = b.at(i, 0);
      const double multiplier = row[i] / pivot;
      for (Index j = i; j < b.rows; ++j) later[j] += multiplier * row[j];
    }
  }
  return positive;
}

}  // namespace

Spectrum spectrum_of(Values d, const Standardization &standardization, double rest) {
  const double floor = std::max(d.empty() ? 0 : d[0] * standardization.floor, standardization.least_noise);
  return {d, standardization.independent_rows(), standardization.varying, floor, standardization.epsilon, rest};
}

Vector data_directions(Values d, In<> v, const Standardization &standardization, const Peers &column_peers, Job &job) {
  const Index end = spectrum_of(d.first(v.cols), standardization, 0).numerical_rank();
  Vector is_data(v.cols);
  std::fill_n(is_data.begin(), end, 1);
  if (end == 0 || d[end - 1] > standardization.greatest_noise) return is_data;

  const Index first =
      std::ranges::count_if(d, [&](double value) { return value > kClearOfNoise * standardization.greatest_noise; });
  const Matrix<> relative_noise = Matrix<>::of(
      v.rows, end - first,
      [&](Index i, Index j) {
        return standardization.noise[i] / standardization.size * v(i, first + j) / d[first + j];
      },
      Layout::rows);
  Matrix<> b(end - first, end - first, Layout::rows);
  lapack::gram<double>(relative_noise, b, {.threads = job.threads});
  column_peers.sum(b.flat());
  std::ranges::copy(on_root(job.peers, [&] { return positive_pivots(b); }), is_data.begin() + first);
  return is_data;
}

}  // namespace scree::core
