// Sizes, limits and small floating-point helpers.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace scree::core {

using Index = std::int64_t;
using Vector = std::vector<double>;
using Values = std::span<const double>;

template <class T>
constexpr double kEpsilonOf = std::numeric_limits<T>::epsilon();
constexpr double kEpsilon = kEpsilonOf<double>;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// The least magnitude that is used as a divisor, so that its reciprocal is finite.
constexpr double kTiny = 0x1p-1020;

constexpr double square(double value) { return value * value; }
constexpr double cube(double value) { return value * value * value; }
constexpr double real(Index value) { return static_cast<double>(value); }
constexpr Index ceil_div(Index value, Index by) { return (value + by - 1) / by; }

// The greatest power of two that is not above `value`. Dividing by it is exact.
inline double power_of_two(double value) {
  constexpr std::uint64_t kExponentBits = 0x7FF0000000000000;
  return std::max(std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kExponentBits), kTiny);
}

// The Euclidean norm, without overflow or underflow in the squares.
inline double norm_of(Values values) {
  double peak = 0;
  for (const double value : values) peak = std::max(peak, std::abs(value));
  const double unit = 1 / power_of_two(peak);
  double sum = 0;
  for (const double value : values) sum += square(value * unit);
  return std::sqrt(sum) / unit;
}

// The same for two numbers, several times as fast as std::hypot, and with the same bits in every maths library.
inline double length_of(double a, double b) {
  const double size = power_of_two(std::max(std::abs(a), std::abs(b)));
  return std::sqrt(square(a / size) + square(b / size)) * size;
}

// Knuth's exact sum: high + low = a + b.
inline void two_sum(double a, double b, double &high, double &low) {
  const double sum = a + b;
  const double part = sum - a;
  low = (a - (sum - part)) + (b - part);
  high = sum;
}

// SplitMix64, whose output is the same on every platform, unlike that of the standard distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  // Uniform, with mean 0 and variance 1.
  double unit_variance() { return (static_cast<double>(bits() >> 11) * 0x1p-52 - 1) * std::sqrt(3.0); }

 private:
  std::uint64_t state_;
};

// A whole number that differs, but for chance, between two lists.
inline double fingerprint(Values values) {
  std::uint64_t hash = values.size();
  for (const double value : values) hash = Random(hash ^ std::bit_cast<std::uint64_t>(value)).bits();
  return static_cast<double>(hash >> 11);
}

}  // namespace scree::core
