#include "models/lambda_choice.hpp"

#include <numbers>
#include <numeric>

namespace scree::core {
namespace {

constexpr double kStep = std::numbers::ln10 / 4;
constexpr double kLogLimit = 700;  // exp of more is not a normal double

// Even steps in log(lambda), from where every direction is all but whole to where every one is all but gone.
Vector search_grid(const Filter &filter) {
  if (filter.used == filter.free) return {1};
  const double high = 2 * std::log(filter.d[filter.free]) + 6 * std::numbers::ln10;
  const double low = 2 * std::log(filter.d[filter.used - 1]) - 8 * std::numbers::ln10;
  Vector grid;
  for (auto steps = static_cast<Index>((high - low) / kStep + 0.999); steps >= 0; --steps) {
    const double at = high - real(steps) * kStep;
    if (std::abs(at) < kLogLimit) grid.push_back(std::exp(at));
  }
  require(grid.size() >= 32, SCREE_ERROR_RANGE, "the singular values of x reach ", filter.d[filter.free],
          ", so lambda, which is near their squares, is out of range; set SCREE_OPT_SCALE");
  return grid;
}

// The curves that are minimised: each target's, or their sum in the caller's units.
Matrix<> objectives(In<> errors, const Frame &frame, bool per_target) {
  double greatest = 0;
  for (Index k = 0; k < errors.cols; ++k) greatest = std::max(greatest, frame.norm[frame.features + k]);
  Matrix<> curves(errors.rows, per_target ? errors.cols : 1);
  errors.for_each([&](Index l, Index k) {
    const double weight = per_target ? 1 : square(std::min(frame.target_size(k) / power_of_two(greatest), 1.0));
    curves(l, per_target ? k : 0) += std::isfinite(errors(l, k)) ? errors(l, k) * weight : kInfinity;
  });
  return curves;
}

Values column(const Matrix<> &curves, Index k) { return {curves.at(0, k), static_cast<std::size_t>(curves.rows)}; }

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
  // Many targets share the points of a fine lattice, or the curve would grow with the square of their number.
  const double lattice = curves.cols > 64 ? 32 : 0x1p40;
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

// Ranks must agree on the lambdas even where their maths libraries round differently.
Vector agreed(Vector lambdas, const Peers &peers) {
  lambdas.resize(peers.least(peers.is_root() ? std::ssize(lambdas) : std::numeric_limits<Index>::max()));
  peers.share(std::span(lambdas));
  return lambdas;
}

void add_refined_points(Choice &choice, const Frame &frame, bool per_target, const ErrorsOf &errors_of,
                        const Peers &peers) {
  const Vector extra = agreed(refined_lambdas(choice.tried, objectives(choice.errors, frame, per_target)), peers);
  if (extra.empty()) return;
  const Matrix<> more = errors_of(extra);
  const Index coarse = choice.errors.rows;
  choice.tried.insert(choice.tried.end(), extra.begin(), extra.end());
  std::vector<Index> order(choice.tried.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index l) { return choice.tried[l]; });
  choice.errors = Matrix<>::of(std::ssize(order), more.cols, [&](Index l, Index k) {
    return order[l] < coarse ? choice.errors(order[l], k) : more(order[l] - coarse, k);
  });
  std::ranges::sort(choice.tried);
}

}  // namespace

Choice choose_lambda(const RidgeSpectrum &spectrum, Values grid, bool per_target, const ErrorsOf &errors_of,
                     const Peers &peers) {
  const Frame &frame = spectrum.frame;
  Choice choice;
  choice.tried = grid.empty() ? agreed(search_grid(spectrum.filter), peers) : Vector(grid.begin(), grid.end());
  choice.errors = errors_of(choice.tried);
  if (grid.empty()) add_refined_points(choice, frame, per_target, errors_of, peers);

  const Matrix<> curves = objectives(choice.errors, frame, per_target);
  const auto [least, greatest] = std::ranges::minmax(choice.tried);
  for (Index k = 0; k < frame.targets(); ++k) {
    const Values curve = column(curves, per_target ? k : 0);
    const Index best = least_of(curve);
    require(curve[best] < kInfinity, SCREE_ERROR_VALUE, "the cross-validation error is undefined at every lambda: ",
            "the fit leaves no degree of freedom, or an unpenalised column fits some row alone");
    choice.lambda.push_back(choice.tried[best]);
    choice.at_edge.push_back(choice.tried[best] == least || choice.tried[best] == greatest ? 1 : 0);
  }
  choice.errors.fill([&](Index l, Index k) {
    const double error = choice.errors(l, k);
    return std::isfinite(error) ? square(std::sqrt(error / frame.weight) * frame.target_size(k)) : kInfinity;
  });
  return choice;
}

double lambda_for_df(const Filter &filter, double df) {
  require(df <= real(filter.used) && (df > real(filter.free) || df == real(filter.used)), SCREE_ERROR_VALUE,
          "SCREE_OPT_DF is ", df, ", but this fit can have above ", filter.free, " and up to ", filter.used,
          " degrees of freedom");
  if (df == real(filter.used)) return 0;
  // df falls as lambda grows. Near its top, the losses say more exactly what is missing than the factors do.
  const auto is_too_small = [&](double lambda) {
    double lost = 0;
    for (Index j = 0; j < filter.used; ++j) lost += filter.loss(j, lambda);
    return 2 * df > real(filter.used) ? lost < real(filter.used) - df : filter.df(lambda) > df;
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
