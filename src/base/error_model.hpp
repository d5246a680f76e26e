// The accuracy promise, and every constant by which a route decides whether it keeps it.
//
// "Noise" is an estimate of an error, never a worst-case bound. Those that come from experiment are about twice the
// greatest error that the proof suite's draws showed.
#pragma once

#include "base/numbers.hpp"

namespace scree::core {

// ---- The promise ----

// The relative errors that are allowed, by the epsilon of the input's type, which is 0 for integers.
struct Tolerance {
  explicit Tolerance(double input_epsilon)
      : value(input_epsilon > kEpsilon ? 1e-4 : 1e-10),
        vector(input_epsilon > kEpsilon ? 1e-3 : 1e-8),
        ridge(input_epsilon > kEpsilon ? 1e-3 : 1e-9) {}

  double value;
  double vector;  // times the relative gap
  double ridge;
};

// "As good as gesdd" is an error of this many epsilons of the first singular value. A route may use a quarter of it.
constexpr double kGesddError = 100;

// A singular value that a plain ridge fit reports has this relative error at most: three digits, with half to spare.
constexpr double kReportedError = 5e-4;

// ---- Rounding in the input ----

// A stored number is uncertain by u = epsilon times its own size. It is the result of a few operations, each of which
// may add u / 2, so a column is constant when its standard deviation is at most this many u.
constexpr double kRoundingUnits = 2;

// An n x p matrix of independent errors of size 1 has the norm sqrt(n) + sqrt(p) (Bai and Yin, 1988): this many times
// that of one column.
inline double rounding_gain(Index rows, Index cols) { return 1 + std::sqrt(real(cols) / real(rows)); }

// Singular values that the caller computed in some type are 0 below this many of its epsilons of the first.
constexpr double kStoredValueError = 16;

// ---- Orthogonal factorisations ----

// Singular values below this share of the first are the errors of QR and gesdd in double. By experiment, on exactly
// dependent columns: random walks along the long side and over the merges (91 epsilon after 150000 of them), and a bias
// that grows with the short side.
inline double arithmetic_floor(Index rows, Index cols, Index merges = 0) {
  return kEpsilon * (32 + std::sqrt(real(std::max(rows, cols))) / 2 + real(std::min(rows, cols)) / 4 +
                     4 * std::sqrt(real(merges)));
}

// On repeated rows and columns gesdd's error grows with the order, to 416 epsilon d1 at 2048. Up to this order it stays
// well inside the promise; past it, mixing the input keeps it below 10.
constexpr Index kLongestUnmixedSide = 128;

// gesdd's errors are relative to the greatest column. Columns whose lengths differ by more than this are in mixed
// units.
constexpr double kMixedUnits = 16;

// On such columns its relative error is epsilon times the condition number. Past this condition that would reach a
// hundredth of ridge's tolerance, and Jacobi's method takes over. Below the second it is within kGesddError anyway.
constexpr double kMostUnitLoss = 1e4;
constexpr double kHarmlessUnitLoss = 2 * kGesddError;

// ---- Routes that square the data ----

// The relative error of a Gram entry of so many terms. Each block's sum is off by a few epsilons of its products' type;
// the blocks are added in double, and those errors make a random walk.
inline double gram_noise(Index terms, double product_epsilon) {
  return 4 * product_epsilon + kEpsilon * (12 + std::sqrt(real(terms) / 256));
}

// The error in an eigenvalue of a Gram matrix whose greatest is `top`. Errors that the entries share scale with `top`,
// and so do the eigensolver's. Independent ones make a matrix whose norm scales with the greatest diagonal entry; the
// factor 32 is by experiment, on repeated values, whose errors add up.
inline double eigenvalue_noise(double top, double greatest_diagonal, Index terms, double product_epsilon) {
  return product_epsilon * (2 * top + 32 * greatest_diagonal) + kEpsilon * (2 + std::sqrt(real(terms)) / 64) * top;
}

// Whether d is as good as gesdd's in a type of this epsilon, when d^2 is off by `noise`.
inline bool is_as_good_as_gesdd(double d, double first, double noise, double epsilon) {
  return noise <= kGesddError / 4 * epsilon * first * std::max(d, std::sqrt(noise));
}

// The least d^2 that is within the tolerance. Its vector then is too, as that tolerance is wider.
inline double least_accurate_square(double noise, const Tolerance &tolerance) { return noise / (2 * tolerance.value); }

// A Cholesky solve that is off by up to this many tolerances gains three digits or more with each step of refinement.
constexpr double kMostRefinedError = 1e6;

// Cholesky's factor stands in for QR's where its relative error in every direction is below this, which leaves half of
// the tolerance on a value. A bound of that kind still holds after any merge or scaling.
constexpr double kCholeskyError = 5e-11;

// A product may take x as it is and correct for the means afterwards, while those are at most this many times the
// spread. Its errors grow by up to the same factor, which in double keeps them within kGesddError.
template <class T>
constexpr double kMildOffset = std::is_same_v<T, float> ? 4 : 64;

// The same for one column of a sparse matrix, whose sum of squares is corrected too and so loses the square of this.
// A column in which over a tenth of the weight is on zeros always passes.
constexpr double kMildSparseOffset = 3;

// So a sparse Gram matrix, whose sums also run over 256 terms at a time, is as if its products had this epsilon.
constexpr double kSparseGramEpsilon = 8 * kEpsilon;

// Float products are off by a few tenths of epsilon times the length of a row, as the row's own rounding makes them.
// They serve for scores while that length is at most this many of the least component's deviations, which keeps the
// error within a fifth of the tolerance on a vector. Whitening shows each error at full size, so it is held to that on
// a value.
constexpr double kMostFloatCancellation = 4096;
constexpr double kMostWhitenedCancellation = 256;

// A held-out row's float prediction is off by a few epsilons of the length of its terms. A miss that is this share of
// that length then has its square within a fifth of ridge's tolerance. The second constant is far above the squares
// that underflow.
constexpr double kLeastFloatMiss = 0.01;
constexpr double kLeastFloatSquares = 1e-50;

// Coefficients that come from Z^T u / d have errors of epsilon times the condition number along every direction, and
// one correction along the strong directions removes those that would show in the fit. It needs the square of this to
// be below 1 / epsilon, and adds errors of epsilon times the second constant.
constexpr double kMostImplicitCondition = 1e7;
constexpr double kCorrectedCondition = 1e4;

// ---- Leave-one-out ----

// Below this, 1 - sum(u^2) has lost a digit. The leverages sum to the rank, so few rows can be that high.
constexpr double kLeastPlainComplement = 0.05;

// The error in a column of u = z v / d, where that division magnifies rounding so many times. On the Gram route it
// grows with the square, up to what that route's test lets through.
inline double left_vector_noise(double amplification) {
  return 16 * kEpsilon * std::max(amplification, std::min(square(amplification), 1e5));
}

// A row's formula sums terms that are each off by a few epsilons, and may keep only a share of them. At this share its
// relative error is a hundredth of ridge's tolerance, and below it the row is refitted.
constexpr double kLeastSurvivingShare = 1e-4;

}  // namespace scree::core
