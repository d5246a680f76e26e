// A problem's matrix Z as the manual defines it, in quad precision, and what of it is rounding.
#pragma once

#include <functional>
#include <vector>

#include "proof/jacobi.hpp"
#include "proof/quad.hpp"

namespace scree_test {

// The rows [z y] of positive weight that `wanted` picks, with z = (x - mean) factor. A centred column that varies by
// rounding alone is 0, and so is a masked one.
class Prepared {
 public:
  Prepared(const Problem &problem, const Reading &reading, const std::function<bool(Index)> &wanted = {});

  Index p;
  Index t;
  Rows rows;
  Row weights;
  std::vector<Index> places;  // of the rows in the problem
  Row means;                  // of x and y, less those of the first row; 0 without centring
  Row factors;                // sqrt(column weight / penalty factor) / scale
  Row noise;                  // the singular value at which a direction along each column of z is rounding

  [[nodiscard]] Index n() const { return std::ssize(rows); }
  [[nodiscard]] Quad total_weight() const;
  // sum(w a b) of two columns.
  [[nodiscard]] Quad column_product(Index a, Index b) const;
  [[nodiscard]] Jacobi svd() const { return {rows, weights, p}; }
  // Any row of the problem, prepared as these were.
  [[nodiscard]] Row like_these(Index place) const;

  // How many of the directions of `plain`, which is svd(), are not rounding.
  [[nodiscard]] Index rank_of_data(const Jacobi &plain) const;
  // Takes the rounding out of z, applies the reading's nudge, and returns the SVD of the result.
  Jacobi without_rounding();

 private:
  [[nodiscard]] Row from_origin(Index place) const;
  [[nodiscard]] Row column_means() const;
  [[nodiscard]] double first_of_unit_columns() const;
  [[nodiscard]] Jacobi svd_in_units_of_noise() const;
  Row centre();
  void standardise();
  [[nodiscard]] Rows clearest_components(const Jacobi &plain, Index count) const;
  Row project(const Rows &directions, const Row &units);
  Row keep_directions(Index count);

  const Problem &problem_;
  Reading reading_;
  Row origin_;
};

}  // namespace scree_test
