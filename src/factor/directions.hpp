// The SVD that ridge needs: cut at the numerical rank, and accurate whatever the columns' units.
#pragma once

#include "factor/frame.hpp"
#include "run/threads.hpp"

namespace scree::core {

// a v = u diag(d), with orthonormal u. The first `free` directions span the unpenalised columns. In the others, the
// penalised rows of v are orthonormal, and the unpenalised rows cancel what the first directions explain.
struct Directions {
  Vector d;
  Matrix<> u;
  Matrix<> v;
  Vector amplification;  // the factor by which rounding errors grow in a v / d
  Index free = 0;
  double unit_loss = 1;  // how many times greater those errors may be than on columns of one size

  Index rank() const { return std::ssize(d); }
};

// `a` has the cross products of z / frame.size. Its rank is decided on columns of unit length, at this epsilon.
// Past `most_unit_loss`, a slower method that has no such loss takes over from gesdd. The default suits coefficients.
Directions directions_of(In<> a, const Frame &frame, const Preparation &preparation, double epsilon, Threads threads,
                         double most_unit_loss = 1e4);

}  // namespace scree::core
