#include "models/ridge.hpp"

#include "models/row_map.hpp"

namespace scree::core {
namespace {

// Fields of a record, after the public ones.
constexpr int kMeans = 100;
constexpr int kTargetMean = 101;
constexpr int kRoute = 102;

const char *how_to_ask_for(int id) {
  if (id <= SCREE_RIDGE_CV_ERROR) return "cross-validation";
  return id <= SCREE_RIDGE_INTERCEPT_SE ? "SCREE_OPT_STATISTICS" : "SCREE_OPT_LEVERAGE";
}

}  // namespace

Vector to_caller_units(View<double> beta, const Frame &frame) {
  Vector size(beta.cols);
  std::vector<long double> sum(beta.cols);  // the intercept is a difference of terms that grow with the offsets
  for (Index k = 0; k < beta.cols; ++k) {
    const Index column = frame.features + k % frame.targets();
    size[k] = frame.size_of(column);
    sum[k] = static_cast<long double>(frame.mean[column]) + frame.mean_low[column];
  }
  beta.for_each([&](Index j, Index k) {
    beta(j, k) = frame.norm[j] > 0 ? beta(j, k) * size[k] / frame.scale[j] : 0;
    sum[k] -= (static_cast<long double>(frame.mean[j]) + frame.mean_low[j]) * beta(j, k);
  });
  Vector intercept(sum.begin(), sum.end());
  require(all_finite(as_column(intercept)), SCREE_ERROR_RANGE, "the coefficients overflow");
  return intercept;
}

Ridge::Ridge(RidgeSolution solution, Vector lambda, RidgeFields extras, Threads threads)
    : coef_(std::move(solution.beta)),
      intercept_(to_caller_units(coef_, solution.frame)),
      lambda_(std::move(lambda)),
      centring_{std::move(solution.frame.mean), std::move(solution.frame.mean_low), Vector(features(), 1)},
      target_mean_(centring_.origin.begin() + features(), centring_.origin.end()),
      ones_(targets(), 1),
      directions_(solution.frame.directions()),
      route_(solution.route),
      threads_(threads),
      extras_(std::move(extras)) {
  centring_.origin.resize(features());
  centring_.offset.resize(features());
  lazy_->filter = std::move(solution.filter);
}

auto Ridge::explanation() const -> const Explanation & {
  const std::lock_guard lock(lazy_->mutex);
  if (!lazy_->filter) return lazy_->found;
  const Filter filter = lazy_->filter(threads_);
  Explanation found{filter.d, {}, Vector(targets())};
  found.d.resize(directions_);
  found.shrinkage =
      Matrix<>::of(directions_, targets(), [&](Index j, Index k) { return filter.shrinkage(j, lambda_[k]); });
  std::ranges::transform(lambda_, found.df.begin(), [&](double lambda) { return filter.df(lambda); });
  lazy_->found = std::move(found);
  lazy_->filter = nullptr;
  return lazy_->found;
}

// About the means, so that a large offset in x costs no digits.
void Ridge::predict(const scree_array *x, const scree_array *y) const {
  RowMap{centring_, coef_, ones_, target_mean_, threads_}.apply(x, "x", y, "y");
}

// se^2 = s^2 (1 / sum(w) + sum((u shrinkage)^2)), where u is the row in the coordinates of the left singular vectors.
void Ridge::predict_se(const scree_array *x, const scree_array *se) const {
  require(extras_.contains(kRidgeToU), SCREE_ERROR_VALUE, "standard errors need a fit with SCREE_OPT_STATISTICS");
  const Table input = Table::input(x, "x", Empty::no_rows);
  input.require_cols(features(), "the model");
  const Table output = Table::output(se, "se", input.rows(), targets());
  require_separate({output}, {input});
  const In<> to_u = extras_.at(kRidgeToU);
  const In<> noise = extras_.at(kRidgeNoise);
  require(all_finite(noise), SCREE_ERROR_VALUE, "standard errors are undefined: the fit leaves no degree of freedom");

  const In<> shrinkage = explanation().shrinkage;
  const Matrix<> weights =
      Matrix<>::of(to_u.cols, targets(), [&](Index j, Index k) { return square(shrinkage(j, k)); }, Layout::rows);
  for_each_mapped(input, centring_, to_u, threads_, [&](Index first, In<>, View<double> u) {
    u.fill([&](Index i, Index j) { return square(u(i, j)); });
    const Matrix<> sums = lapack::product(u, weights, kOneThread, Layout::rows);
    output.write(first, u.rows, [&](Index i, Index k) { return noise(k, 0) * std::sqrt(noise(k, 1) + sums(i, k)); });
  });
}

In<> Ridge::field(int id) const {
  switch (id) {
    case SCREE_RIDGE_COEF: return coef_;
    case SCREE_RIDGE_INTERCEPT: return as_column(intercept_);
    case SCREE_RIDGE_LAMBDA: return as_column(lambda_);
    case SCREE_RIDGE_DF: return as_column(explanation().df);
    case SCREE_RIDGE_SHRINKAGE: return explanation().shrinkage;
    case SCREE_RIDGE_SINGULAR_VALUES: return as_column(explanation().d);
    default: break;
  }
  require(id >= SCREE_RIDGE_AT_EDGE && id <= SCREE_RIDGE_LOO_RESIDUALS, SCREE_ERROR_VALUE, "field is ", id,
          ", which is not a SCREE_RIDGE_* constant");
  require(extras_.contains(id), SCREE_ERROR_VALUE, "field ", id, " needs a fit with ", how_to_ask_for(id));
  return extras_.at(id);
}

Record Ridge::to_record() const {
  Record record(kKind);
  for (int id = SCREE_RIDGE_COEF; id <= SCREE_RIDGE_SINGULAR_VALUES; ++id) record.lend(id, field(id));
  for (const auto &[id, matrix] : extras_) record.lend(id, matrix);
  record.put(kMeans, Matrix<>::of(features(), 2, [&](Index j, Index part) {
               return part == 0 ? centring_.origin[j] : centring_.offset[j];
             }));
  record.lend(kTargetMean, as_column(target_mean_));
  record.put(kRoute, std::array{real(route_)});
  return record;
}

Ridge::Ridge(Record record, Threads threads)
    : coef_(Matrix<>::copy_of(record.take(SCREE_RIDGE_COEF, Record::kAny, Record::kAny), Layout::rows)),
      intercept_(record.take_vector(SCREE_RIDGE_INTERCEPT, targets())),
      lambda_(record.take_vector(SCREE_RIDGE_LAMBDA, targets())),
      target_mean_(record.take_vector(kTargetMean, targets())),
      ones_(targets(), 1),
      threads_(threads) {
  record.expect(!coef_.empty(), "it has no coefficients");
  const Matrix<> means = record.take(kMeans, features(), 2);
  centring_ = {{means.data, means.at(0, 1)}, {means.at(0, 1), means.at(0, 2)}, Vector(features(), 1)};
  const double route = record.take_vector(kRoute, 1)[0];
  record.expect(is_whole(route, SCREE_ROUTE_GESDD, SCREE_ROUTE_KRYLOV), "its route is unknown");
  route_ = static_cast<int>(route);
  Explanation &found = lazy_->found;
  found.d = record.take_vector(SCREE_RIDGE_SINGULAR_VALUES, Record::kAny);
  directions_ = std::ssize(found.d);
  found.shrinkage = record.take(SCREE_RIDGE_SHRINKAGE, directions_, targets());
  found.df = record.take_vector(SCREE_RIDGE_DF, targets());

  // Each group of optional fields is whole or absent. Undefined statistics are NaN or Inf.
  const auto take = [&](int id, Index rows, Index cols) -> const Matrix<> & {
    return extras_[id] = record.take(id, rows, cols, Record::Entries::any);
  };
  if (record.has(SCREE_RIDGE_CV_LAMBDAS)) {
    take(SCREE_RIDGE_CV_ERROR, take(SCREE_RIDGE_CV_LAMBDAS, Record::kAny, 1).rows, targets());
    take(SCREE_RIDGE_AT_EDGE, targets(), 1);
  }
  if (record.has(kRidgeToU)) {
    record.expect(take(kRidgeToU, features(), Record::kAny).cols <= directions_, "it has too many directions");
    extras_[kRidgeToU] = Matrix<>::copy_of(extras_[kRidgeToU], Layout::rows);
    take(kRidgeNoise, targets(), 2);
    take(SCREE_RIDGE_COEF_SE, features(), targets());
    for (const int id : {SCREE_RIDGE_RESIDUAL_VARIANCE, SCREE_RIDGE_R2, SCREE_RIDGE_INTERCEPT_SE})
      take(id, targets(), 1);
  }
  if (record.has(SCREE_RIDGE_LEVERAGE)) {
    take(SCREE_RIDGE_LOO_RESIDUALS, take(SCREE_RIDGE_LEVERAGE, Record::kAny, targets()).rows, targets());
  }
}

}  // namespace scree::core
