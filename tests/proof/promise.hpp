// The accuracy promise as checks: a result is within the tolerance of the exact one, or as good as gesdd's.
// Each check throws Breach if it is neither.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "proof/quad.hpp"

namespace scree_test {

struct Breach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// On what ground a result passed. The last is for a problem of which a stable algorithm gets under two digits.
enum class Ground : std::uint8_t { tolerance, rounding, truncated, ill_posed };

class Promise {
 public:
  explicit Promise(bool single);

  // 100 epsilon: the share of the data's size by which a stable algorithm may change it.
  [[nodiscard]] Real rounding() const { return rounding_; }

  void check_values(const Matrix &s, const Spectrum &exact) const;
  void check_components(const Matrix &vt, const Spectrum &exact) const;
  void check_left_vectors(const Matrix &a, const Svd &parts) const;
  // That `kept` is the fewest components with that share of the variance.
  void check_threshold(Index kept, Real share, const Spectrum &exact) const;

  // For coefficients and CV errors. `exact` gives the answer for nudged data, and `sizes` turns an answer, or a
  // difference of two, into the sizes that are compared. As good as gesdd means that rounding the centred data could
  // move the exact answer as far.
  Ground check_regression(const std::string &what, const Matrix &result, const std::function<Matrix(Nudge)> &exact,
                          const std::function<Matrix(const Matrix &)> &sizes) const;

  // For least squares on data with directions below the numerical rank, which the exact answer keeps and Scree drops:
  // the fit must be as close as that on the directions well above it. False, and no check, for any other data.
  [[nodiscard]] bool check_truncated_fit(const Problem &problem, const Matrix &coef) const;

 private:
  void check_orthonormal(const std::string &what, const Matrix &rows) const;

  Real rounding_;
  Real value_tolerance_;
  Real component_tolerance_;
  Real regression_tolerance_;
};

void check_within(const std::string &what, Index at, Real error, Real allowed);

}  // namespace scree_test
