// Seeded random problems against the accuracy promise. SCREE_PROOF_CASES sets how many, and SCREE_PROOF_SEED the first
// seed; a failure's message gives its seed, which repeats it alone with SCREE_PROOF_CASES=1.
#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "proof/delivery.hpp"
#include "proof/promise.hpp"

namespace scree_test {
namespace {

constexpr Index quick_cases = 2000;
constexpr Index small_cases_per_large = 100;
constexpr Index most_reports = 200;
constexpr std::array small_tasks{Task::svd, Task::pca, Task::pca, Task::ridge, Task::ridge, Task::cv, Task::cv};
constexpr std::array large_tasks{Task::svd, Task::pca, Task::pca};

Index from_environment(const char *name, Index otherwise) {
  const char *text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return text == nullptr ? otherwise : std::stoll(text);
}

// Each check returns a line for the tally.
std::string check_svd(Case &drawn, const Spectrum &exact, Index most) {
  const Index k = drawn.chance(0.3) ? most : drawn.between(1, most);
  drawn.story << ", k " << k;
  const Svd parts = deliver_svd(drawn, k);
  const Promise promise(drawn.single());
  promise.check_values(parts.s, exact);
  promise.check_components(parts.vt, exact);
  promise.check_left_vectors(drawn.problem.x, parts);
  return "any route";
}

std::string check_pca(Case &drawn, const Spectrum &exact, Index most) {
  const double share = drawn.chance(0.3) ? 0.3 + 0.7 * drawn.random.uniform() : 0;
  const Index k = share > 0 || drawn.chance(0.3) ? most : drawn.between(1, most);
  drawn.story << ", k " << k << ", share " << share;
  try {
    const Pca pca = deliver_pca(drawn, k, share);
    const Promise promise(drawn.single());
    if (share > 0 && pca.count() < k) promise.check_threshold(pca.count(), share, exact);
    if (share == 0 && pca.count() != k) throw Breach("the model has " + std::to_string(pca.count()) + " components");
    promise.check_values(pca[SCREE_PCA_SINGULAR_VALUES], exact);
    promise.check_components(pca[SCREE_PCA_COMPONENTS], exact);
    return scree_route_name(scree_pca_route(pca));
  } catch (const Refusal &refusal) {
    if (refusal.status != SCREE_ERROR_RANGE || sum(squared(exact.s)) / drawn.problem.divisor() < DBL_MAX) throw;
    return "refused: the variance overflows";
  }
}

// Up to 20 orders below the sum of squares, or near that of one column, which matters when their units differ.
Real draw_lambda(Case &drawn) {
  const Matrix squares = column_sums(squared(drawn.problem.prepared()));
  const Real anchor = drawn.chance(0.5) ? sum(squares) : squares[drawn.random.below(squares.size())];
  const Real lambda = std::max(anchor * drawn.power_of_ten(drawn.chance(0.5) ? -4 : -14, 1), 1e-20L * sum(squares));
  return lambda == 0 ? 1 : static_cast<double>(std::min(lambda, 1e300L));
}

// The coefficients are measured twice: as they are, and times their columns' lengths, so that units hide nothing.
Ground check_line(const Case &drawn, const Ridge &ridge, Real lambda) {
  const Problem &problem = drawn.problem;
  const Promise promise(drawn.single());
  const Matrix coef = ridge[SCREE_RIDGE_COEF];
  const Matrix lengths =
      root(column_sums(squared(problem.centred(problem.x))) + squared(problem.scales()) * lambda).t();
  const bool truncated = lambda == 0 && promise.check_truncated_fit(problem, coef);
  Ground ground = Ground::truncated;
  try {
    ground = promise.check_regression(
        "coefficient vector", coef, [&](Nudge nudge) { return quad_coefficients(problem, lambda, nudge); },
        [&](const Matrix &beta) {
          return root(above(column_sums(squared(beta)), column_sums(squared(beta * lengths))));
        });
  } catch (const Breach &) {
    if (!truncated) throw;
  }

  // The line passes through the means.
  const Matrix miss =
      ridge[SCREE_RIDGE_INTERCEPT].t() + product(problem.means(problem.x), coef) - problem.means(problem.y);
  const Matrix terms =
      product(root(problem.means(squared(problem.x))), root(squared(coef))) + root(problem.means(squared(problem.y)));
  for (Index t = 0; t < miss.size(); ++t)
    check_within("intercept", t, std::abs(miss[t]), promise.rounding() * terms[t]);
  return ground;
}

std::string tally_line(const Ridge &ridge, Ground ground) {
  const std::array grounds{"", ", as good as gesdd", ", below the numerical rank", ", ill-posed"};
  return scree_route_name(scree_ridge_route(ridge)) + std::string(grounds.at(static_cast<std::size_t>(ground)));
}

std::string check_ridge(Case &drawn) {
  const Real lambda = drawn.chance(0.3) ? 0 : draw_lambda(drawn);
  drawn.story << ", lambda " << lambda;
  const Ridge ridge = deliver_ridge(drawn, static_cast<double>(lambda));
  return tally_line(ridge, check_line(drawn, ridge, lambda));
}

std::string check_cv(Case &drawn) {
  const auto method =
      static_cast<std::int32_t>(drawn.delivery == Delivery::stream ? Index{SCREE_CV_GCV} : drawn.between(0, 2));
  const Matrix lambdas = Matrix::generate(drawn.between(1, 3), 1, [&](Index, Index) { return draw_lambda(drawn); });
  drawn.story << ", method " << method << ", lambdas " << lambdas;
  const Ridge ridge = deliver_cv(drawn, lambdas, method);
  const Matrix errors = ridge[SCREE_RIDGE_CV_ERROR];
  // A residual is a difference, so any method rounds it by a share of y. That moves its mean square by 2 e dy.
  const Problem &problem = drawn.problem;
  const Matrix y_squares = column_sums(squared(problem.centred(problem.y))) / sum(problem.row_weights());
  const auto exact = [&](Nudge nudge) {
    const Matrix squares = quad_cv_errors(problem, lambdas, method, drawn.folds, nudge);
    return squares + root(squares * y_squares) * (2 * nudge.size);
  };
  const auto magnitudes = [](const Matrix &values) { return root(squared(values)); };
  const Ground ground = Promise(drawn.single()).check_regression("CV error", errors, exact, magnitudes);

  const Real chosen = ridge[SCREE_RIDGE_LAMBDA][0];
  const Matrix totals = row_sums(errors);
  const Real best = totals[least_at(totals)];
  const Index at = least_at(squared(lambdas + -chosen));
  if (std::isfinite(best)) check_within("the error of the chosen lambda", at, totals[at] - best, 1e-12 * best);
  return tally_line(ridge, std::max(ground, check_line(drawn, ridge, chosen)));
}

std::string check_small(Case &drawn) {
  draw_small(drawn);
  switch (drawn.task) {
    case Task::svd: return check_svd(drawn, quad_spectrum(drawn.problem), drawn.short_side());
    case Task::pca: return check_pca(drawn, quad_spectrum(drawn.problem), drawn.short_side());
    case Task::ridge: return check_ridge(drawn);
    default: return check_cv(drawn);
  }
}

std::string check_large(Case &drawn) {
  constexpr Index most = 12;
  const Delivery otherwise = drawn.delivery == Delivery::ranks ? Delivery::ranks : Delivery::whole;
  drawn.delivery = drawn.task == Task::pca && drawn.chance(0.15) ? Delivery::stream : otherwise;
  drawn.story << ", now " << name_of(drawn.delivery);
  const Spectrum exact = draw_large(drawn);
  return drawn.task == Task::svd ? check_svd(drawn, exact, most) : check_pca(drawn, exact, most);
}

std::vector<Index> consecutive_seeds(Index count) {
  std::vector<Index> seeds(count);
  std::iota(seeds.begin(), seeds.end(), from_environment("SCREE_PROOF_SEED", 0));
  return seeds;
}

// Returns how many cases ended in each way, and prints that.
std::map<std::string, Index> run(const std::vector<Index> &seeds, std::span<const Task> tasks,
                                 std::string (*check)(Case &)) {
  std::map<std::string, Index> tally;
  Index failures = 0;
  for (const Index seed : seeds) {
    Case drawn(seed, tasks[seed % tasks.size()]);
    std::string ending = "FAILED";
    try {
      ending = check(drawn);
    } catch (const std::exception &error) {
      if (++failures <= most_reports) BOOST_ERROR(drawn.story.str() << ": " << error.what());
    }
    ++tally[std::string(name_of(drawn.task)) + ", " + name_of(drawn.delivery) + ": " + ending];
  }
  for (const auto &[ending, times] : tally) std::cout << times << '\t' << ending << '\n';
  return tally;
}

BOOST_AUTO_TEST_SUITE(accuracy)

BOOST_AUTO_TEST_CASE(small_problems_match_quad_precision) {
  const Index count = from_environment("SCREE_PROOF_CASES", quick_cases);
  const auto tally = run(consecutive_seeds(count), small_tasks, check_small);
  if (count < quick_cases) return;
  for (const char *route :
       {"pca, whole: gesdd", "pca, whole: gram", "pca, whole: qr", "ridge, whole: gram", "ridge, whole: qr"}) {
    BOOST_TEST(tally.contains(route), "no case reached " << route);
  }
}

// Too rare for the quick run to meet: singular values near the numerical rank's cut, and Gram matrices at the edge of
// their error test.
BOOST_AUTO_TEST_CASE(rare_hard_problems_match_quad_precision) {
  run({13,    270,   558,   16441, 18366, 19171, 23334, 26137,  29728,  32646,  34996,  55164,  57985,  73891,
       79224, 81499, 86953, 90250, 93441, 94772, 95696, 230690, 237583, 247579, 274368, 392761, 518592, 635849},
      small_tasks, check_small);
}

BOOST_AUTO_TEST_CASE(large_problems_match_their_known_spectra) {
  const Index count = from_environment("SCREE_PROOF_CASES", quick_cases);
  const auto tally =
      run(consecutive_seeds(std::max<Index>(count / small_cases_per_large, 1)), large_tasks, check_large);
  if (count >= quick_cases) BOOST_TEST(tally.contains("pca, whole: krylov"));
}

// Square matrices of rank 1, on which LAPACK's rounding errors all have one sign.
BOOST_AUTO_TEST_CASE(rare_large_problems_match_their_known_spectra) { run({75043, 95008}, large_tasks, check_large); }

// The fast reference against the slow one of the unit tests, with which it shares no code.
BOOST_AUTO_TEST_CASE(the_reference_matches_explicit_refits) {
  Random random;
  for (const Index p : {3, 12}) {
    Problem problem{.x = random.normal(8, p), .weights = random.uniform(8, 1, 0.5, 2), .scale = true};
    problem.y = random.response(problem.x, 2);
    const Matrix lambdas = column({1e-3, 2});
    const Matrix folds = column({0, 1, 2, 0, 1, 2, 0, 0});
    BOOST_TEST(largest(quad_spectrum(problem).s - reference_svd(problem.prepared()).s) < 1e-15);
    BOOST_TEST(largest(quad_coefficients(problem, 0) - exact_ridge(problem, 0).coef) < 1e-15);
    BOOST_TEST(largest(quad_cv_errors(problem, lambdas, SCREE_CV_LOO, {}) - refit_errors(problem, lambdas)) < 1e-14);
    BOOST_TEST(largest(quad_cv_errors(problem, lambdas, SCREE_CV_FOLDS, folds) -
                       refit_errors(problem, lambdas, folds)) < 1e-14);
  }
}

// A check that cannot fail proves nothing.
BOOST_AUTO_TEST_CASE(the_checks_catch_errors_just_past_the_tolerance) {
  Random random;
  Problem problem{.x = random.normal(20, 3)};
  problem.y = random.response(problem.x);
  const Spectrum exact = quad_spectrum(problem);
  const Promise promise(false);
  BOOST_CHECK_THROW(promise.check_values(exact.s * (1 + 2e-10L), exact), Breach);
  const Matrix vt = reference_svd(problem.prepared()).vt;
  BOOST_CHECK_NO_THROW(promise.check_components(vt.row(0), exact));
  BOOST_CHECK_THROW(promise.check_components(vt.row(0) + vt.row(2) * 1e-6, exact), Breach);
  const auto coefficients = [&](Nudge nudge) { return quad_coefficients(problem, 1, nudge); };
  const auto sizes = [](const Matrix &beta) { return root(column_sums(squared(beta))); };
  BOOST_CHECK_THROW(promise.check_regression("beta", coefficients({}) * (1 + 2e-9L), coefficients, sizes), Breach);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
