// One factorisation that answers for every lambda. Targets are in units of the standardisation's target_size.
#pragma once

#include "factor/directions.hpp"
#include "ridge/filter.hpp"

namespace scree::core {

// From the singular values of z / size.
Filter filter_of(Vector d, double size, Index free);

struct RidgeSpectrum {
  RidgeSpectrum(Operator &of, const Needs &needs, Job &job);

  Index spare() const { return spare_rows(standardization, filter.rank()); }

  // The residual sum of squares.
  double rss(Index target, Tuning tuning) const;

  // v / d, row-major, with which u = Z v / d. Empty where u is held.
  Matrix<> to_u() const;

  // v times `combination`, row-major.
  Matrix<> along_v(In<> combination, Job &job) const;

  // Those of z. Column k is of target k mod t, with tunings[k].
  Matrix<> coefficients(Tunings tunings, Job &job) const;

  // How many of the values have three right digits.
  Index known_values() const;

  Operator &z;
  Factorization svd;  // v is left out by the wide Gram route, and u where the data was summarised
  const Standardization &standardization;
  Filter filter;
};

}  // namespace scree::core
