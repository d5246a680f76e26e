// How a fit sees its columns: z = sqrt(w) (x - mean) / divisor, for the features in use and then the targets.
#pragma once

#include "input/options.hpp"
#include "summary/summary.hpp"

namespace scree::core {

// What the caller asks for. A feature's divisor is its scale, times sqrt(penalty factor / column weight).
struct Preparation {
  Preparation() = default;

  // Checks the options' penalty factors against x's count of columns.
  Preparation(const Options &options, Picks in_use, Index columns);

  Range used() const { return range_of(picks, all_columns); }
  double column_weight(Index feature) const { return column_weights.empty() ? 1 : column_weights[used()[feature]]; }
  double penalty_factor(Index feature) const { return penalty.empty() ? 1 : penalty[used()[feature]]; }

  bool center = true;
  bool scale = false;
  Picks picks;  // the columns of x that are the features
  Index all_columns = 0;
  Values column_weights;  // by the column of x
  Values penalty;         // the same; a factor of 0 leaves its column unpenalised, and divides it by nothing
  Values fixed_scales;    // if not empty, by the feature, in place of `scale`
};

// The vectors are of this rank's columns. All else is of all ranks, and the same on each.
struct Standardization {
  Standardization(const Summary &summary, const Preparation &preparation, const Peers &column_peers = {});

  Index targets() const { return std::ssize(mean) - features; }

  // Centring takes one degree of freedom.
  Index independent_rows() const { return rows - (centered ? 1 : 0); }

  // The rank that the shape, the centring and the constant columns allow.
  Index most_rank() const { return std::min({independent_rows(), varying, directions}); }

  // Products are formed of z / size_of(column), so that squares neither overflow nor vanish.
  double size_of(Index column) const { return column < features ? size : target_size(column - features); }
  double target_size(Index target) const {
    return norm[features + target] > 0 ? power_of_two(norm[features + target]) : 1;
  }

  // The norm of a target's column of z / target_size.
  double target_length(Index target) const { return norm[features + target] / target_size(target); }

  // `value`, in the units of x, as an entry of z / size_of(column). A constant feature is exactly 0.
  double to_z(Index column, double value) const {
    return column < features && norm[column] == 0 ? 0 : value / size_of(column) / divisor[column];
  }

  Index rows;
  Index features;
  Index all_features = 0;
  Index varying = 0;     // the features that are not constant
  Index directions = 0;  // how many singular values there are
  double weight;
  double variance_divisor;
  double epsilon;  // of the input's type
  bool centered;
  Index all_free = 0;  // the features that are not penalised

  Vector mean;      // 0 without centring
  Vector mean_low;  // what rounding the mean lost
  Vector scale;     // of the features: the standard deviation, or 1
  Vector divisor;
  Vector norm;              // of each column of z; 0 for one that is constant and centred
  Vector noise;             // of each feature: a direction v is rounding if |z v| <= |noise * v|
  std::vector<Index> free;  // the positions of those that are not penalised

  double size = 1;  // a power of two near the greatest feature's norm

  // These are of z / size.
  double total_squares = 0;  // with what was discarded
  double discarded = 0;      // the squares that a limited stream has dropped
  double least_norm = 0;     // of a feature that is not constant
  double least_noise = 0;
  double greatest_noise = 0;

  double floor = 0;  // as a share of the first singular value: what arithmetic in double cannot tell from 0

 private:
  void add_up(const Totals &totals, const Peers &column_peers);
};

// A summary's matrix in the columns z / size_of, with z taken about a mean that need not be the summary's own.
struct Factor {
  Factor(const Summary &summary, const Standardization &standardization, Threads threads);

  Matrix<> matrix;
  Vector residual;
};

}  // namespace scree::core
