// A fitted ridge model.
#pragma once

#include <map>
#include <mutex>

#include "io/record.hpp"
#include "models/ridge_solve.hpp"

namespace scree::core {

// Optional results, by their SCREE_RIDGE_* number or one of the two below.
using RidgeFields = std::map<int, Matrix<>>;

// For standard errors: features x rank, taking a centred row to its row of u.
constexpr int kRidgeToU = 103;
// targets x 2: the residual standard deviation, and the intercept's share of a leverage.
constexpr int kRidgeNoise = 104;

// beta in the caller's units, in place, for fits that cycle through the targets. Returns the intercepts.
Vector to_caller_units(View<double> beta, const Frame &frame);

class Ridge {
 public:
  static constexpr Kind kKind = Kind::ridge;

  Ridge(RidgeSolution solution, Vector lambda, RidgeFields extras, Threads threads);
  Ridge(Record record, Threads threads);
  Record to_record() const;

  void predict(const scree_array *x, const scree_array *y) const;
  void predict_se(const scree_array *x, const scree_array *se) const;

  In<> field(int id) const;
  int route() const { return route_; }

 private:
  // What the spectrum says about the fit. It is found when first asked for, by whichever thread asks.
  struct Explanation {
    Vector d;
    Matrix<> shrinkage;
    Vector df;
  };
  struct Lazy {
    std::mutex mutex;
    std::function<Filter(Threads)> filter;
    Explanation found;
  };

  Index features() const { return coef_.rows; }
  Index targets() const { return coef_.cols; }
  const Explanation &explanation() const;

  Matrix<> coef_;  // row-major
  Vector intercept_;
  Vector lambda_;
  Transform centring_;
  Vector target_mean_;
  Vector ones_;
  Index directions_ = 0;
  int route_ = 0;
  Threads threads_;
  RidgeFields extras_;
  std::unique_ptr<Lazy> lazy_ = std::make_unique<Lazy>();
};

}  // namespace scree::core
