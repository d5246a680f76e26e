#include "unit/checks.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

namespace scree_test {
namespace {

std::vector<std::string> &circumstances() {
  static std::vector<std::string> all;
  return all;
}

template <class... Parts>
std::string text(const Parts &...parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

// The distance from value j to the nearest other one, or to 0.
Real gap_at(const Matrix &s, Index j) {
  const Real below = s[j] - (j + 1 < s.size() ? s[j + 1] : 0);
  return j == 0 ? below : std::min(below, s[j - 1] - s[j]);
}

void check_component(const Matrix &got, const Svd &truth, Index j, const Precision &real, Where where) {
  const Given component("component", static_cast<Real>(j));
  const Real gap = gap_at(truth.s, j);
  if (gap <= 0) return;  // any basis of a repeated value's subspace is right
  const Matrix want = truth.vt.row(j);
  const Real allowed = (real.vector * truth.s[j] + real.floor() * truth.s[0]) / gap;
  check_within(got, want * std::copysign(1.0L, sum(got * want)), scalar(allowed), where);
}

// The components have the sign rule, and are orthonormal under the squares of `metric`.
void check_weighted_triplets(const Matrix &s, const Matrix &components, const Matrix &metric, const Svd &truth,
                             const Precision &real, Where where) {
  constexpr Real near_tie = 1e-3;
  const Matrix want = truth.s.top(s.rows());
  const Matrix vt = components * metric;
  check_within(s, want, want * real.value + real.floor() * truth.s[0], where);
  check_within(product(vt, vt.t()), identity(s.rows()), scalar(real.vector), where);
  for (Index j = 0; j < s.rows(); ++j) {
    const Matrix loadings = components.row(j);
    check(s[j] >= (j + 1 < s.rows() ? s[j + 1] : 0), "the values descend to no less than 0", where);
    check(loadings[least_at(loadings * -1)] >= largest(loadings) * (1 - near_tie), "the largest entry is positive",
          where);
    check_component(vt.row(j), truth, j, real, where);
  }
}

void check_way(const Delivery &how, const std::function<void(const Delivery &)> &test, Where where) {
  const Given given(text(name_of(how.way), how.sparse ? ", sparse" : ""));
  try {
    test(how);
  } catch (const std::exception &error) {
    check(false, error.what(), where);
  }
}

}  // namespace

Given::Given(std::string_view text) { circumstances().emplace_back(text); }
Given::Given(std::string_view name, Real value) : Given(text(name, ' ', value)) {}
Given::Given(Shape shape) : Given(text(shape.rows, " x ", shape.cols)) {}

Given::Given(const Problem &problem)
    : Given(text(problem.x.rows(), " x ", problem.x.cols(), problem.center ? "" : " uncentred",
                 problem.scale ? " scaled" : "", problem.weights.empty() ? "" : " weighted",
                 problem.penalty.empty() ? "" : " with factors")) {}

Given::~Given() { circumstances().pop_back(); }

void check(bool holds, std::string_view claim, Where where) {
  std::string given;
  if (!holds) {
    for (const std::string &circumstance : circumstances()) given += " [" + circumstance + "]";
  }
  BOOST_CHECK_MESSAGE(holds, where.file_name() << ':' << where.line() << ": " << claim << given);
}

void check_equal(Index got, Index want, Where where) { check(got == want, text(got, " should be ", want), where); }

void check_equal(const Matrix &got, const Matrix &want, Where where) { check_within(got, want, scalar(0), where); }

void check_within(const Matrix &got, const Matrix &want, const Matrix &allowed, Where where) {
  if (got.rows() != want.rows() || got.cols() != want.cols()) {
    check(false, text(got, " should have the shape of ", want), where);
    return;
  }
  const Matrix limits = Matrix::filled(got.rows(), got.cols(), 0) + allowed;
  for (Index at = 0; at < got.size(); ++at) {
    const Real error = std::abs(got[at] - want[at]);
    if (got[at] == want[at] || (std::isfinite(error) && error <= limits[at])) continue;
    check(false,
          text("entry (", at / got.cols(), ", ", at % got.cols(), ") is ", std::setprecision(17), got[at], ", not ",
               want[at], std::setprecision(2), ": off by ", error, " where ", limits[at], " is allowed"),
          where);
    return;
  }
  check(true, "the matrices agree", where);
}

void check_near(const Matrix &got, const Matrix &want, Real tolerance, Where where) {
  check_within(got, want, scalar(tolerance * largest(want)), where);
}

void check_each(const Matrix &got, const Matrix &want, Real tolerance, Where where) {
  check_within(got, want, magnitudes(want) * tolerance, where);
}

void check_refused(scree_status got, scree_status want, Words words, Where where) {
  const std::string message = got == SCREE_OK ? "" : scree_last_error();
  check(got == want, text(scree_status_name(got), " should be ", scree_status_name(want), ": ", message), where);
  if (got == SCREE_OK) return;
  check(!message.empty(), "there is a message", where);
  for (const std::string_view word : words) {
    check(message.find(word) != std::string::npos, text('"', message, "\" should hold \"", word, '"'), where);
  }
}

void check_refused(const std::function<void()> &call, scree_status want, Words words, Where where) {
  scree_status got = SCREE_OK;
  try {
    call();
  } catch (const Refusal &refusal) {
    got = refusal.status;
  }
  check_refused(got, want, words, where);
}

void check_triplets(const Matrix &s, const Matrix &vt, const Svd &truth, const Precision &real, Where where) {
  check_weighted_triplets(s, vt, scalar(1), truth, real, where);
}

void check_pca(const Pca &pca, const Problem &problem, Index k, const Precision &real, Where where) {
  check_pca(fields_of(pca), problem, k, real, where);
}

void check_pca(const Fields &pca, const Problem &problem, Index k, const Precision &real, Where where) {
  const Given given(problem);
  const Index count = pca.at(SCREE_PCA_SINGULAR_VALUES).rows();
  check_equal(count, k, where);
  check_equal(pca.at(SCREE_PCA_ROWS), scalar(problem.live_rows()), where);
  const Svd truth = reference_svd(problem.prepared());
  check_weighted_triplets(pca.at(SCREE_PCA_SINGULAR_VALUES), pca.at(SCREE_PCA_COMPONENTS), problem.metric(), truth,
                          real, where);

  const Real total = sum(squared(truth.s));
  const Matrix shares = squared(truth.s.top(count)) / total;
  check_within(pca.at(SCREE_PCA_VARIANCE_RATIO), shares,
               shares * (4 * real.value) + root(shares) * (2 * real.floor()) + real.floor() * real.floor(), where);
  if (total < 1e300L && total > 1e-300L) {  // beyond, a double cannot hold a variance
    check_each(pca.at(SCREE_PCA_TOTAL_VARIANCE), scalar(total / problem.divisor()), 2 * real.value, where);
    check_each(pca.at(SCREE_PCA_VARIANCE), squared(pca.at(SCREE_PCA_SINGULAR_VALUES)) / problem.divisor(), real.value,
               where);
  }
  const Matrix live = problem.metric().map([](Real weight) { return weight > 0; });
  const Matrix means = problem.means(problem.x) * live;
  const Matrix spreads = root(column_sums(squared(problem.centred(problem.x))) / sum(problem.row_weights()));
  check_within(pca.at(SCREE_PCA_MEAN).t(), means, spreads * real.value + magnitudes(means) * (4 * f64.epsilon), where);
  check_each(pca.at(SCREE_PCA_SCALE).t() * live, problem.scales() * live, real.value, where);
  check_equal(pca.at(SCREE_PCA_COMPONENTS) * live, pca.at(SCREE_PCA_COMPONENTS), where);
}

void check_line(const Ridge &ridge, const Line &want, const Problem &problem, const Precision &real, Where where) {
  const Fields line{{SCREE_RIDGE_COEF, ridge[SCREE_RIDGE_COEF]}, {SCREE_RIDGE_INTERCEPT, ridge[SCREE_RIDGE_INTERCEPT]}};
  check_line(line, want, problem, real, where);
}

void check_line(const Fields &ridge, const Line &want, const Problem &problem, const Precision &real, Where where) {
  const Given given(problem);
  const Matrix sizes = root(column_sums(squared(problem.centred(problem.x)))).t();
  const Matrix coef = ridge.at(SCREE_RIDGE_COEF);
  check_equal(coef.cols(), want.coef.cols(), where);
  for (Index target = 0; target < coef.cols(); ++target) {
    check_near(coef.col(target), want.coef.col(target), real.ridge, where);
    check_near(coef.col(target) * sizes, want.coef.col(target) * sizes, real.ridge, where);
  }
  // The intercept is a difference, mean(y) - mean(x) beta, and inherits the error of its terms.
  const Matrix terms =
      magnitudes(problem.means(problem.y)) + product(magnitudes(problem.means(problem.x)), magnitudes(want.coef));
  check_within(ridge.at(SCREE_RIDGE_INTERCEPT), want.intercept, terms.t() * real.ridge, where);
}

void check_same(const Fields &got, const Fields &want, Where where) {
  const auto comparable = [](const Matrix &a) {
    return a.map([](Real value) { return std::isnan(value) ? -infinity : value; });
  };
  check_equal(std::ssize(got), std::ssize(want), where);
  for (const auto &[field, values] : want) {
    const Given given("field", field);
    check_equal(got.contains(field) ? comparable(got.at(field)) : Matrix(), comparable(values), where);
  }
}

void each_way(const std::function<void(const Delivery &)> &test, Where where) {
  each_way_with_rows(test, where);
  for (const Way way : {Way::stream, Way::stream_of_split_rows, Way::stream_of_split_columns}) {
    check_way({.way = way, .ranks = 3}, test, where);
  }
}

void each_way_with_rows(const std::function<void(const Delivery &)> &test, Where where) {
  for (const Way way : {Way::whole, Way::forced, Way::split_rows, Way::split_columns}) {
    check_way({.way = way, .ranks = 3}, test, where);
  }
  check_way({.sparse = true}, test, where);
}

Pca checked_pca(const Problem &problem, Index k, const Precision &real, Where where) {
  Pca pca = fit_pca(problem.x, k, 0, problem.settings());
  check_pca(pca, problem, k, real, where);
  return pca;
}

Ridge checked_ridge(const Problem &problem, double lambda, const Precision &real, RidgeSolver solve, Where where) {
  const Given given("lambda", lambda);
  Ridge ridge = fit_ridge(problem.x, problem.y, lambda, problem.settings());
  check_line(ridge, solve(problem, lambda), problem, real, where);
  return ridge;
}

Problem ordinary(Shape shape, const Precision &real, Index targets, std::uint64_t seed) {
  Random random(seed);
  const Matrix spread = random.normal(shape.rows, shape.cols) * geometric(3, 0.5, shape.cols).t();
  const Matrix x = real(spread + random.uniform(1, shape.cols, -2, 2));
  return {.x = x, .y = random.response(x, targets)};
}

Matrix planted(Shape shape, Index rank, Real noise, std::uint64_t seed) {
  Random random(seed);
  const Matrix scores = random.normal(shape.rows, rank) * geometric(3, 1.5, rank).t();
  const Matrix signal = product(scores, random.normal(rank, shape.cols));
  return signal + random.normal(shape.rows, shape.cols) * noise;
}

std::vector<Problem> variations(const Problem &problem) {
  std::vector<Problem> all;
  for (const Matrix &weights : {Matrix(), Random(7).uniform(problem.x.rows(), 1, 0.2, 3)}) {
    for (const bool scale : {false, true}) {
      for (const bool center : {true, false}) {
        Problem &varied = all.emplace_back(problem);
        varied.weights = weights;
        varied.scale = scale;
        varied.center = center;
      }
    }
  }
  return all;
}

}  // namespace scree_test
