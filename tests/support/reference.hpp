// Slow, plain answers in extended precision, which share nothing with Scree or LAPACK. For small matrices.
#pragma once

#include "support/handles.hpp"
#include "support/matrix.hpp"

namespace scree_test {

// Data with the options that say what a fit of it means. Empty weights, of rows or columns, and penalty factors are
// all 1.
struct Problem {
  Matrix x{};
  Matrix y{};
  Matrix weights{};
  Matrix penalty{};
  Matrix column_weights{};
  bool center = true;
  bool scale = false;
  Index components = 0;  // of principal component regression; 0 is all

  [[nodiscard]] Settings settings() const;
  [[nodiscard]] Matrix row_weights() const;
  // The rows and the columns of positive weight.
  [[nodiscard]] Index live_rows() const;
  [[nodiscard]] Index live_columns() const;
  // The square roots of the column weights, as a row.
  [[nodiscard]] Matrix metric() const;
  // What a sum of squares is divided by to give a variance.
  [[nodiscard]] Real divisor() const;
  // The weighted column means of `a` as a row, or zeros without centring.
  [[nodiscard]] Matrix means(const Matrix &a) const;
  // sqrt(w) (a - means).
  [[nodiscard]] Matrix centred(const Matrix &a) const;
  // The row that the columns of x are divided by.
  [[nodiscard]] Matrix scales() const;
  // The matrix that is factored: x centred, weighted and scaled.
  [[nodiscard]] Matrix prepared() const { return centred(x) / scales() * metric(); }
};

// By one-sided Jacobi rotations, with Scree's signs. A value of exactly 0 has a zero vector on the long side.
Svd reference_svd(const Matrix &a);

struct Line {
  Matrix coef;       // p x t
  Matrix intercept;  // t x 1

  [[nodiscard]] Matrix predict(const Matrix &x) const { return product(x, coef) + intercept.t(); }
};

// V diag(d / (d^2 + lambda)) U^T y, for columns of like size. Penalty factors go to exact_ridge.
Line reference_ridge(const Problem &problem, Real lambda);

// The normal equations in 100 digits, for any column units. It ignores `components`, and takes no masks.
Line exact_ridge(const Problem &problem, Real lambda);

using RidgeSolver = Line (*)(const Problem &, Real);

// Each row's residual from a refit without its fold, which is scaled by its own rows. No folds means leave-one-out,
// which keeps the scales of all rows.
Matrix held_out_residuals(const Problem &problem, Real lambda, const Matrix &folds = {},
                          RidgeSolver solve = reference_ridge);

// sum(w e^2) / sum(w) of those residuals, L x t.
Matrix refit_errors(const Problem &problem, const Matrix &lambdas, const Matrix &folds = {},
                    RidgeSolver solve = reference_ridge);

}  // namespace scree_test
