#include <cmath>

#include "proof/cases.hpp"

namespace scree_test {
namespace {

void set_column(Matrix &x, Index column, const std::function<Real(Index)> &entry) {
  for (Index i = 0; i < x.rows(); ++i) x(i, column) = entry(i);
}

// One column from others, which in floating point holds only up to rounding.
void derive_column(Case &drawn, bool floating) {
  Matrix &x = drawn.problem.x;
  const Index from = drawn.random.below(x.cols());
  const Index to = (from + drawn.between(1, x.cols() - 1)) % x.cols();
  const Index other = (to + drawn.between(1, x.cols() - 1)) % x.cols();
  const Index kind = floating ? drawn.random.below(3) : 0;
  const Real shift = largest(x.col(from)) * drawn.power_of_ten(0, 2);
  set_column(x, to, [&](Index i) { return x(i, from) + (kind == 1 ? x(i, other) : kind == 2 ? shift : 0); });
  drawn.story << ", column " << to << " is column " << from
              << (kind == 1   ? " plus another"
                  : kind == 2 ? " shifted"
                              : "");
}

void make_constant(Case &drawn, bool by_rounding) {
  Matrix &x = drawn.problem.x;
  const Index column = drawn.random.below(x.cols());
  const Real value = drawn.chance(0.2) ? 0 : x(0, column);
  const Real neighbour = drawn.single() ? std::nextafter(static_cast<float>(value), 0.0F)
                                        : std::nextafter(static_cast<double>(value), 0.0);
  set_column(x, column, [&](Index) { return by_rounding && drawn.chance(0.5) ? neighbour : value; });
  drawn.story << ", column " << column << " is all " << value << (by_rounding ? " but for rounding" : "");
}

void make_rare_flag(Case &drawn) {
  Matrix &x = drawn.problem.x;
  const Index column = drawn.random.below(x.cols());
  const Index sure = drawn.random.below(x.rows());
  set_column(x, column, [&](Index i) { return i == sure || drawn.chance(0.02); });
  drawn.story << ", column " << column << " is a rare flag";
}

// A code for a missing value, or a row in the wrong units.
void mistype(Case &drawn) {
  Matrix &x = drawn.problem.x;
  const Index row = drawn.random.below(x.rows());
  if (drawn.chance(0.6)) {
    x(row, drawn.random.below(x.cols())) = drawn.pick({-9999.0, 999999.0, 9999999999.0});
    drawn.story << ", a sentinel in row " << row;
    return;
  }
  const Real factor = drawn.power_of_ten(2, drawn.single() ? 4 : 8);
  for (Index j = 0; j < x.cols(); ++j) x(row, j) *= factor;
  drawn.story << ", row " << row << " times " << factor;
}

// Some columns stay full, which is where implicit centring cancels.
void thin_out(Case &drawn) {
  Matrix &x = drawn.problem.x;
  for (Index j = 0; j < x.cols(); ++j) {
    const double kept = drawn.pick({0.05, 0.3, 0.3, 1.0});
    set_column(x, j, [&](Index i) { return drawn.chance(kept) ? x(i, j) : 0; });
  }
  drawn.story << ", thinned out";
}

}  // namespace

void draw_flaws(Case &drawn, bool plain_magnitude) {
  Matrix &x = drawn.problem.x;
  const bool floating = x.type() == SCREE_F64 || x.type() == SCREE_F32;
  if (drawn.chance(drawn.how.sparse ? 0.7 : 0.02)) thin_out(drawn);
  if (x.cols() > 1 && drawn.chance(0.25)) derive_column(drawn, floating);
  if (drawn.chance(0.15)) make_constant(drawn, floating && plain_magnitude && drawn.chance(0.6));
  if (plain_magnitude && drawn.chance(0.1)) make_rare_flag(drawn);
  if (floating && plain_magnitude && drawn.chance(0.15)) mistype(drawn);
  x = x.as(x.type());
}

}  // namespace scree_test
