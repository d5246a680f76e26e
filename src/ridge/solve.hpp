// Ridge at one lambda without its spectrum, from the normal equations (Z^T Z + lambda I) beta = Z^T y.
#pragma once

#include "operator/operator.hpp"

namespace scree::core {

// Coefficients are those of z, row-major, for the targets over their sizes.
struct DirectSolution {
  Matrix<> beta;
  Reduction gram;  // that was solved, without the mean's direction
};

// By Cholesky, if that keeps the promise. Wide data has beta = Z^T (Z Z^T + lambda I)^-1 y.
std::optional<DirectSolution> solve_directly(Operator &z, double lambda, bool keeps_spectrum, Job &job);

// By conjugate gradients, for lambda > 0 where both sides are too long for a Gram matrix.
Matrix<> solve_iteratively(Operator &z, double lambda, Job &job);

// Z^T (y - Z beta) - lambda beta, where beta and the result are for Z, and lambda is the caller's.
Matrix<> ridge_gradient(Operator &z, In<> y, In<> beta, double lambda, Job &job);

// The norm of each column of coefficients in the caller's units, over the greatest factor by which that changes a row.
Vector caller_norms(In<> beta, Operator &z, Job &job);

}  // namespace scree::core
