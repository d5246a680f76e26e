// How a fit sees its columns: z = sqrt(w) (x - mean) / scale, for the p features and then the t targets.
#pragma once

#include "data/panels.hpp"

namespace scree::core {

struct Preparation {
  bool center = true;
  bool scale = false;
  Values divisors = {};  // if not empty, the features' scales, in place of `scale`
  Values penalty = {};   // if not empty, a positive factor f also divides its column by sqrt(f)

  bool is_free(Index column) const { return !penalty.empty() && penalty[column] == 0; }
  bool has_free() const { return std::ranges::find(penalty, 0.0) != penalty.end(); }
};

struct Frame {
  Index rows = 0;
  Index features = 0;
  double weight = 0;          // sum(w)
  double divisor = 0;         // of a variance: sum(w) - sum(w^2) / sum(w)
  double epsilon = kEpsilon;  // of the input's type
  bool centered = true;
  Vector mean;      // 0 without centring
  Vector mean_low;  // what rounding the mean lost
  Vector scale;
  Vector norm;      // of each column of z; 0 for one that is constant and centred
  double size = 1;  // a power of two near the greatest feature's norm

  Index targets() const { return std::ssize(mean) - features; }
  Index directions() const { return std::min(rows, features); }

  // The rank that the shape, the centring and the constant columns allow.
  Index most_rank() const;

  // Products are formed of z / size_of(column), so that squares neither overflow nor vanish.
  double size_of(Index column) const { return column < features ? size : target_size(column - features); }
  double target_size(Index target) const {
    return norm[features + target] > 0 ? power_of_two(norm[features + target]) : 1;
  }
  Vector sizes() const;

  // The norm of a target's column of z / target_size.
  double target_length(Index target) const { return norm[features + target] / target_size(target); }

  // The sum of the squared entries of z / size, over the features.
  double total_squares() const;

  // The features and the targets of z / size_of(column), for Panels of this sample.
  Transform feature_transform(const Sample &sample) const { return transform(0, features, sample); }
  Transform target_transform(const Sample &sample) const { return transform(features, targets(), sample); }

 private:
  Transform transform(Index first, Index count, const Sample &sample) const;
};

}  // namespace scree::core
