// Z = u diag(d) v^T, by the one ladder of routes: Lanczos, the Gram matrix, and gesdd on a triangle or a copy. Each is
// tried if the plan expects it to pay, and its answer is kept if it passes its error test.
#pragma once

#include "operator/operator.hpp"
#include "select/rank.hpp"

namespace scree::core {

// What a ridge fit needs beyond an SVD: every direction that is not rounding, with the targets' coordinates.
struct Regression {
  Index components = 0;          // where the directions will be cut; 0 for nowhere
  bool cut_anywhere = false;     // they may be cut before that too
  bool residuals = false;        // the residuals must keep the promise as well
  double least_lambda = 0;       // values far below its root need not be accurate
  bool gram_has_failed = false;  // a direct solve, whose test is the milder, has already refused the Gram matrix
};

struct Needs {
  RankRule rule = {};
  bool left = false;         // whether u is wanted
  bool right = false;        // and v
  bool whole_curve = false;  // the squares of all the values, each accurate against their sum
  bool span_only = false;    // of the kept directions, only the space that they span matters
  bool plain_gesdd = false;
  std::optional<Regression> regression = {};

  bool vectors() const { return left || right || regression; }
};

// All is the same on every rank, but that vectors along a split side are split.
struct Factorization {
  std::optional<Matrix<>> &vectors(Side side) { return side == Side::rows ? u : v; }
  const std::optional<Matrix<>> &vectors(Side side) const { return side == Side::rows ? u : v; }

  auto parts() {
    return std::tie(route, d, rest, kept, u, v, noise, resolution, precision, c, residual, amplification, free,
                    free_rows);
  }

  int route = 0;
  Vector d = {};    // all the values, but only the kept ones from Lanczos, and for regression
  double rest = 0;  // the sum of the squares after those in d
  Index kept = 0;

  // The kept vectors. A route gives those of one side or of both, and add_vectors the others.
  std::optional<Matrix<>> u = {};
  std::optional<Matrix<>> v = {};

  // Of the routes that square the data.
  double noise = 0;       // the error of Z^T Z
  double resolution = 0;  // the error of the least d^2, which a second look may have made smaller than that
  Precision precision = Precision::full;

  // For regression. The first `free` directions span the unpenalised columns. In the others, the penalised rows of v
  // are orthonormal, and the unpenalised rows cancel what the first directions explain.
  Matrix<> c = {};            // u^T y
  Vector residual = {};       // the sums of squares of y - u c
  Vector amplification = {};  // the factor by which rounding errors grow in Z v / d
  Index free = 0;
  Matrix<> free_rows = {};  // where v is left out: its rows for this rank's unpenalised columns
};

Factorization factorize(Operator &z, const Needs &needs, Job &job);

}  // namespace scree::core
