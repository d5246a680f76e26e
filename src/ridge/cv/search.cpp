#include "ridge/cv/search.hpp"

#include <numbers>
#include <numeric>

#include "io/packet.hpp"

namespace scree::core {
namespace {

constexpr double kStep = std::numbers::ln10 / 4;
constexpr double kLogLimit = 700;  // exp of more is not a normal double

// Even steps in log(lambda), from where every direction is all but whole to where every one is all but gone.
Vector search_grid(const Filter &filter, Index used) {
  if (used == filter.free) return {1};
  const double high = 2 * std::log(filter.d[filter.free]) + 6 * std::numbers::ln10;
  const double low = 2 * std::log(filter.d[used - 1]) - 8 * std::numbers::ln10;
  Vector grid;
  for (auto steps = static_cast<Index>((high - low) / kStep + 0.999); steps >= 0; --steps) {
    const double at = high - real(steps) * kStep;
    if (std::abs(at) < kLogLimit) grid.push_back(std::exp(at));
  }
  require(grid.size() >= 32, SCREE_ERROR_RANGE, "the singular values of x reach ", filter.d[filter.free],
          ", so lambda, which is near their squares, is out of range; set SCREE_OPT_SCALE");
  return grid;
}

Index least_of(Values curve) { return std::ranges::min_element(curve) - curve.begin(); }

// Where, in steps, the curve is least near its best point. The error is analytic in log(lambda), with no pole nearer
// than pi, so the polynomial through the nearest points finds this without another pass over the data.
std::optional<double> refine(Values curve) {
  constexpr Index kPoints = 11;
  const Index best = least_of(curve);
  if (best == 0 || best + 1 == std::ssize(curve)) return std::nullopt;
  const Index first = std::clamp<Index>(best - kPoints / 2, 0, std::ssize(curve) - kPoints);
  std::array<double, kPoints> differences{};
  std::ranges::copy(curve.subspan(first, kPoints), differences.begin());
  for (Index order = 1; order < kPoints; ++order) {
    for (Index i = kPoints - 1; i >= order; --i) differences[i] = (differences[i] - differences[i - 1]) / real(order);
  }
  if (!std::isfinite(differences.back())) return std::nullopt;
  const auto slope = [&](double at) {
    double value = differences.back();
    double derivative = 0;
    for (Index i = kPoints - 2; i >= 0; --i) {
      derivative = derivative * (at - real(first + i)) + value;
      value = value * (at - real(first + i)) + differences[i];
    }
    return derivative;
  };
  double low = real(best - 1);
  double high = real(best + 1);
  for (int halving = 0; halving < 40; ++halving) (slope((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
  return low;
}

Vector refined_lambdas(Values grid, const Matrix<> &curves) {
  // Each point is tried for every target. So many targets share those of a lattice, on which an error is within about a
  // ten-thousandth of its least.
  const double lattice = curves.cols > 16 ? 6 : 0x1p40;
  Vector extra;
  for (Index k = 0; k < curves.cols; ++k) {
    const std::optional<double> at = refine(column(curves, k));
    if (at) extra.push_back(grid[0] * std::exp(std::round(*at * lattice) / lattice * kStep));
  }
  std::ranges::sort(extra);
  extra.erase(std::ranges::unique(extra).begin(), extra.end());
  std::erase_if(extra, [&](double lambda) { return std::ranges::binary_search(grid, lambda); });
  return extra;
}

// The errors of the tunings that were tried.
class Curves {
 public:
  Curves(const Standardization &standardization, const Validator &validator, const Options &options, Job &job)
      : standardization_(standardization),
        validator_(validator),
        job_(job),
        shared_(!options.flag(SCREE_OPT_PER_TARGET) && standardization.targets() > 1),
        one_se_(options.flag(SCREE_OPT_ONE_SE)),
        sums_(0, standardization.targets()) {
    // A shared tuning minimises the sum of the errors in the caller's units.
    const double greatest =
        power_of_two(std::ranges::max(Values(standardization.norm).subspan(standardization.features)));
    for (Index k = 0; shared_ && k < targets(); ++k)
      weights_.push_back(square(std::min(standardization.target_size(k) / greatest, 1.0)));
  }

  // Ranks must agree on both the tunings and their errors, even where they round differently.
  void add(std::vector<Tuning> more) {
    share(job_.peers, more);
    if (more.empty()) return;
    CvSums found(std::ssize(more), targets());
    validator_.add_sums(found, more, one_se_ ? weights_ : Values());
    share(job_.peers, found.table);
    const Index before = sums_.table.rows;
    tried_.insert(tried_.end(), more.begin(), more.end());
    sums_.table = Matrix<>::of(std::ssize(tried_), found.table.cols, [&](Index l, Index k) {
      return l < before ? sums_.table(l, k) : found.table(l - before, k);
    });
  }

  void sort_by_lambda() {
    std::vector<Index> order(tried_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index l) { return tried_[l].lambda; });
    sums_.table = columns_of(sums_.table.transposed(), order, Layout::rows).flipped();
    std::ranges::sort(tried_, {}, &Tuning::lambda);
  }

  // Those that are minimised: each target's, or their sum. Inf stands where the error is undefined.
  Matrix<> objectives() {
    const In<> sums = sums_.sums();
    Matrix<> curves(sums.rows, shared_ ? 1 : sums.cols);
    sums.for_each([&](Index l, Index k) {
      curves(l, shared_ ? 0 : k) += std::isfinite(sums(l, k)) ? sums(l, k) * (shared_ ? weights_[k] : 1) : kInfinity;
    });
    return curves;
  }

  std::vector<Tuning> choose() {
    const Matrix<> curves = objectives();
    std::vector<Tuning> chosen(curves.cols);
    for (Index k = 0; k < curves.cols; ++k) {
      chosen[k] =
          tried_[choose_on(column(curves, k), shared_ ? sums_.joint_spread() : sums_.spreads().col_range(k, 1))];
    }
    chosen.resize(targets(), Tuning(chosen[0]));
    return chosen;
  }

  void put_fields(Record &record, Tunings chosen, Index all_components, bool with_components) {
    const auto per_tuning = [](Tunings tunings, auto entry) {
      return Matrix<>::of(std::ssize(tunings), 1, [&](Index l, Index) { return entry(tunings[l]); });
    };
    const auto [least, greatest] = std::ranges::minmax(tried_, {}, &Tuning::lambda);
    const Index most = std::ranges::max(tried_, {}, &Tuning::components).components;
    record.put(SCREE_RIDGE_AT_EDGE, per_tuning(chosen, [&](Tuning tuning) {
                 const bool lambda_at_edge = tuning.lambda == least.lambda || tuning.lambda == greatest.lambda;
                 if (!with_components) return lambda_at_edge;
                 return (lambda_at_edge && least.lambda < greatest.lambda) ||
                        (tuning.components == most && most < all_components);
               }));
    record.put(SCREE_RIDGE_CV_LAMBDAS, per_tuning(tried_, [](Tuning tuning) { return tuning.lambda; }));
    if (with_components) {
      record.put(SCREE_RIDGE_CV_COMPONENTS, per_tuning(tried_, [](Tuning tuning) { return tuning.components; }));
      record.put(SCREE_RIDGE_COMPONENTS, per_tuning(chosen, [](Tuning tuning) { return tuning.components; }));
    }
    const auto in_caller_units = [&](auto entry) {
      return Matrix<>::of(std::ssize(tried_), targets(), [&](Index l, Index k) {
        return std::isfinite(sums_.sums()(l, k))
                   ? square(std::sqrt(entry(l, k) / validator_.weight) * standardization_.target_size(k))
                   : kInfinity;
      });
    };
    record.put(SCREE_RIDGE_CV_ERROR, in_caller_units(sums_.sums()));
    if (validator_.folds == 0) return;
    record.put(SCREE_RIDGE_CV_SE, in_caller_units([&](Index l, Index k) {
                 return standard_error(sums_.sums()(l, k), sums_.spreads()(l, k));
               }));
  }

 private:
  Index targets() const { return sums_.targets(); }

  // With the folds' errors e and their shares s: se^2 = (sum(s e^2) - sum(s e)^2) / (folds - 1). NaN for one fold.
  double standard_error(double sum, double spread) const {
    if (validator_.folds == 1) return kNaN;
    const double variance = spread * (validator_.weight / standardization_.weight) - square(sum);
    return std::sqrt(std::max(variance, 0.0) / real(validator_.folds - 1));
  }

  Index choose_on(Values curve, In<> spreads) const {
    Index best = least_of(curve);
    require(curve[best] < kInfinity, SCREE_ERROR_VALUE,
            "the cross-validation error is undefined at every lambda: the fit leaves no degree of freedom");
    if (!one_se_) return best;
    require(validator_.folds > 1, SCREE_ERROR_OPTION,
            "SCREE_OPT_ONE_SE needs at least two folds that are held out, but there is one");
    const double bound = curve[best] + standard_error(curve[best], spreads(best, 0));
    const auto complexity = [&](Index l) { return std::pair(tried_[l].components, -tried_[l].lambda); };
    for (Index l = 0; l < std::ssize(curve); ++l) {
      if (curve[l] <= bound && complexity(l) < complexity(best)) best = l;
    }
    return best;
  }

  const Standardization &standardization_;
  const Validator &validator_;
  Job &job_;
  bool shared_;
  bool one_se_;
  Vector weights_;
  std::vector<Tuning> tried_;
  CvSums sums_;
};

// Each lambda with each number of components from `fewest` to `most`.
std::vector<Tuning> tunings_of(Values lambdas, Index fewest, Index most) {
  std::vector<Tuning> tunings;
  for (const double lambda : lambdas) {
    for (Index components = fewest; components <= most; ++components) tunings.push_back({lambda, components});
  }
  return tunings;
}

}  // namespace

std::vector<Tuning> choose_tunings(Record &record, const RidgeSpectrum &spectrum, Values grid,
                                   const Validator &validator, const Options &options, Job &job) {
  const Filter &filter = spectrum.filter;
  const Index components = options.integer(SCREE_OPT_COMPONENTS);
  const Index all_components = std::max<Index>(filter.rank() - filter.free, 1);
  const bool with_components = options.flag(SCREE_OPT_CHOOSE_COMPONENTS);
  Curves curves(spectrum.standardization, validator, options, job);
  if (with_components) {
    constexpr std::array kLeastSquares{0.0};
    curves.add(tunings_of(grid.empty() ? kLeastSquares : grid, 1,
                          components > 0 ? std::min(components, all_components) : all_components));
  } else if (!grid.empty()) {
    curves.add(tunings_of(grid, components, components));
  } else {
    const Vector coarse = search_grid(filter, filter.used({0, components}));
    {
      const Job::Section section(job, validator.pass_cost + real(std::ssize(coarse)),
                                 validator.pass_cost + std::min(real(spectrum.standardization.targets()), 16.0));
      curves.add(tunings_of(coarse, components, components));
    }
    curves.add(job.peers.is_root() ? tunings_of(refined_lambdas(coarse, curves.objectives()), components, components)
                                   : std::vector<Tuning>());
    curves.sort_by_lambda();
  }
  std::vector<Tuning> chosen = curves.choose();
  curves.put_fields(record, chosen, all_components, with_components);
  return chosen;
}

double lambda_for_df(const Filter &filter, double df, Index components) {
  const Index used = filter.used({0, components});
  require(df <= real(used) && (df > real(filter.free) || df == real(used)), SCREE_ERROR_VALUE, "SCREE_OPT_DF is ", df,
          ", but this fit can have above ", filter.free, " and up to ", used, " degrees of freedom");
  if (df == real(used)) return 0;
  // df falls as lambda grows. Near its top, the losses say more exactly what is missing than the factors do.
  const auto is_too_small = [&](double lambda) {
    double lost = 0;
    for (Index j = 0; j < used; ++j) lost += filter.loss(j, {lambda});
    return 2 * df > real(used) ? lost < real(used) - df : filter.df({lambda, components}) > df;
  };
  double low = std::exp(-kLogLimit);
  double high = std::exp(kLogLimit);
  require(is_too_small(low) && !is_too_small(high), SCREE_ERROR_RANGE, "the lambda for SCREE_OPT_DF = ", df,
          " is out of range; set SCREE_OPT_SCALE");
  for (int halving = 0; halving < 66; ++halving) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    (is_too_small(middle) ? low : high) = middle;
  }
  return high;
}

}  // namespace scree::core
