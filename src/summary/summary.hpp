// The summary of some rows: their means, and a factor of their centred cross products.
// Blocks, threads, folds, streams and ranks all produce these, and all join them by the update of Chan, Golub and
// LeVeque (1979). With triangular factors, that is a tall-skinny QR (TSQR).
#pragma once

#include <optional>
#include <tuple>

#include "base/matrix.hpp"
#include "run/threads.hpp"

namespace scree::core {

// With z = [x, y] centred and weighted:
enum class Form : std::uint8_t {
  norms,      // only each column's sum of squares
  gram,       // also the upper trapezoid of x^T z
  triangular  // also [r, c] with r^T [r, c] = x^T z, and the targets' residual sums of squares
};

struct Totals {
  Index rows = 0;
  double weight = 0;   // sum(w)
  double divisor = 0;  // of a variance: sum(w) - sum(w^2) / sum(w)
  Index merges = 0;    // the longest chain of updates, each of which rounded the whole factor

  // w_a w_b / (w_a + w_b): about their joint mean, two sets of rows gain this times the square of the step between
  // their own means.
  double step_weight(const Totals &other) const;
  Totals joined(const Totals &other) const;
};

struct Summary {
  Summary() = default;
  Summary(Index feature_count, Index target_count, Form kind);

  Index columns() const { return std::ssize(mean); }
  Index targets() const { return columns() - features; }

  double squares_of(Index column) const {
    return form == Form::gram && column < features ? matrix(column, column) : squares[column];
  }

  // Adds a summary of the same form and columns.
  void merge(Summary other, Threads threads);

  // Takes in the mean and the totals of other rows, whose centred entries are at most `reach`. Sets `step` to the one
  // row that, with theirs, must then be added to the cross products.
  void join_means(const Totals &other, const double *other_mean, const double *other_low, const double *reach,
                  double *step);

  // Adds rows to the triangular form, and overwrites them.
  void absorb(View<double> rows, Threads threads);

  Summary norms() const;

  // Of a triangular summary: that of these features alone.
  Summary with_features(std::span<const Index> picked, Threads threads) const;

  // The triangular form of a Gram summary, if Cholesky's error test shows it as good as QR's.
  std::optional<Summary> by_cholesky(Threads threads) const;

  auto parts() {
    return std::tie(features, form, totals, epsilon, mean, mean_low, magnitude, squares, residual, matrix);
  }

  Index features = 0;
  Form form = Form::norms;
  Totals totals;
  double epsilon = 0;  // of the coarsest input type
  Vector mean;
  Vector mean_low;   // what rounding the mean lost, so that a large offset costs no digits
  Vector magnitude;  // a power of two by which each column is divided in all that follows
  Vector squares;
  Vector residual;
  Matrix<> matrix;

 private:
  void rescale(Index column, double new_magnitude);
};

[[noreturn]] void fail_on_spread();

}  // namespace scree::core
