// The singular vectors of the side that a route left out, and the sign rule.
#pragma once

#include "factor/factorize.hpp"

namespace scree::core {

// Adds that side's vectors, Z v / d or Z^T u / d, unless they are there.
void add_vectors(Factorization &found, Side side, Operator &z, Job &job);

// Gives them to `take` instead, without holding them all where they need no orthogonalising.
void for_each_vector_block(Factorization &found, Side side, Operator &z, Job &job, const Operator::Take &take);

// Turns each pair of vectors so that the largest entry of v, over the root of its column weight, is positive.
void fix_signs(Factorization &found, const Operator &z);

}  // namespace scree::core
