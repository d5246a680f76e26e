// Cholesky, QR and LU. Arguments are column-major unless a comment says otherwise.
#pragma once

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core::lapack {

// Replaces the upper triangle of a, in either layout, with r, where r^T r = a. False if a is not positive definite.
bool cholesky(View<double> a, Threads threads);

// Estimates of the Frobenius norms of r^-1 and of (r^T r)^-1, from a few fixed random vectors (Kenney and Laub's
// small-sample method). They say how much errors of independent sign in r^T r are magnified.
struct InverseNorms {
  double of_factor;
  double of_gram;
};
InverseNorms inverse_norms(In<> r, Threads threads);

enum class Shape : std::uint8_t { full, triangle };

// Updates top = [r, c] (p x q, r upper triangular) to the QR factor of [top; rows], and leaves in the last q - p
// columns of `rows` the part of them that is orthogonal to the first p.
void absorb_rows(View<double> top, View<double> rows, Shape shape, Threads threads);

// Replaces a (m x k, m >= k) with q, and returns r.
Matrix<> orthonormalize(View<double> a, Threads threads);

// Overwrites a with the r of QR with column pivoting (and reflectors below it). Returns the order of the columns.
std::vector<Index> pivoted_qr(View<double> a, Threads threads);

// Replaces a (m x k, m >= k) with l, the unit lower trapezoid of LU with row pivoting. Returns the order of the rows.
std::vector<Index> pivoted_lower(View<double> a);

}  // namespace scree::core::lapack
