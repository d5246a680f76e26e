// The leading singular values of z / size with the vectors of one side, as each route finds them.
#pragma once

#include <optional>

#include "factor/products.hpp"
#include "factor/rank.hpp"

namespace scree::core {

struct Wanted {
  Keep keep;
  bool vectors = true;
  bool whole_curve = false;  // the squares of all the values, each accurate against their sum

  // For the plan: how many values must be accurate; 0 if a threshold will decide.
  Index expected(Index directions) const {
    if (keep.needs_all_values()) return directions;
    return keep.most > 0 || keep.has_rule() ? keep.most : directions;
  }
};

struct Spectrum {
  int route = 0;
  Cut cut = Cut::rows;  // `vectors` are the right ones of the operand that is cut this way
  Vector d;             // all the values, but only the kept ones from Krylov
  Index kept = 0;
  Matrix<> vectors;
  double noise = 0;  // in d^2, from the routes that square the data
  bool in_float = false;
};

// From the upper triangle of the Gram matrix of the operand's short side, if that passes the error test.
std::optional<Spectrum> spectrum_of_gram(Matrix<> gram, Cut cut, double product_epsilon, const Frame &frame,
                                         const Wanted &wanted, Threads threads);

// From the operand's triangular factor, by gesdd.
Spectrum spectrum_of_triangle(In<> triangle, Cut cut, const Frame &frame, const Wanted &wanted, Threads threads);

// By block Lanczos, unless it fails the error test or would take longer than the Gram route.
template <class T>
std::optional<Spectrum> spectrum_by_krylov(const Sample &sample, const Frame &frame, const Wanted &wanted, Job &job);

// Sets the values to `d`, with those past the greatest possible rank at exactly 0, and counts the kept ones.
void choose(Spectrum &spectrum, Vector d, const Frame &frame, const Keep &keep);

}  // namespace scree::core
