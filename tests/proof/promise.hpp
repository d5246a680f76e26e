// The accuracy promise as checks: a result is within the tolerance of the exact one, or as good as gesdd's.
// Each check throws Breach if it is neither.
#pragma once

#include <cfloat>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "proof/quad.hpp"

namespace scree_test {

struct Breach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The share of the data's size by which a stable algorithm in double may change it.
inline constexpr Real stable_error = 100 * DBL_EPSILON;

// On what ground a result passed. All but the first are excuses, and the suite caps the share of each.
enum class Ground : std::uint8_t {
  tolerance,
  stability,   // rounding the centred data could move the exact answer as far
  borderline,  // a direction within a small factor of the rounding threshold accounts for the error
  ill_posed    // such rounding leaves under two digits, and the error is within ten times its effect
};

const char *name_of(Ground ground);

// How one field of a regression is compared.
struct Measure {
  std::int32_t field;
  const char *name;
  // Turns an answer, or a difference of two, into the sizes that are compared.
  std::function<Matrix(const Matrix &)> sizes = magnitudes;
  // What is allowed besides the relative tolerance, given the exact fields.
  std::function<Matrix(const Fields &)> slack = [](const Fields &) { return scalar(0); };
};

class Promise {
 public:
  explicit Promise(bool single);

  [[nodiscard]] Real regression_tolerance() const { return regression_tolerance_; }

  void check_values(const Matrix &s, const Spectrum &exact) const;
  // The rows of vt are in the units of Z, so they include the roots of the column weights.
  void check_components(const Matrix &vt, const Spectrum &exact) const;
  void check_left_vectors(const Matrix &a, const Svd &parts) const;
  void check_total_variance(Real total, Real divisor, const Spectrum &exact) const;
  // That `kept` is the fewest components with that share of the variance, but no more than `most` or the rank.
  void check_threshold(Index kept, Index most, Real share, const Spectrum &exact) const;
  // That a limited stream's values s and the sum of squares that it dropped enclose the exact values.
  void check_enclosure(const Matrix &s, const Matrix &vt, Real discarded, const Spectrum &exact) const;

  // `exact` gives the fields for `reading`, and for it with nudges.
  Ground check_regression(const Fields &result, const std::vector<Measure> &measures,
                          const std::function<Fields(const Reading &)> &exact, Reading reading = {}) const;

 private:
  [[nodiscard]] Real floor_of(Index k, const Spectrum &exact) const;
  [[nodiscard]] Real allowed_in_value(Index k, const Spectrum &exact) const;
  void check_orthonormal(const std::string &what, const Matrix &rows) const;

  Real input_rounding_;
  Real value_tolerance_;
  Real component_tolerance_;
  Real regression_tolerance_;
};

void check_within(const std::string &what, Index at, Real error, Real allowed);
void check_signs(const Matrix &components);

// The order in which a threshold takes components, since it passes over any that is within the noise along it.
Spectrum with_rounding_last(const Spectrum &exact);

// Runs `check` with the manual's rounding threshold and, unless that passes, with its near multiples. Each is
// tried with both ways to take rounding out.
Ground on_either_side_of_rounding(const std::function<Ground(const Reading &)> &check);

}  // namespace scree_test
