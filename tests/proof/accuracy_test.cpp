// Seeded random problems against the accuracy promise. SCREE_PROOF_CASES sets how many, and SCREE_PROOF_SEED the first
// seed; a failure's message gives its seed, which repeats it alone with SCREE_PROOF_CASES=1.
#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <string>

#include "proof/verdicts.hpp"

namespace scree_test {
namespace {

constexpr Index quick_cases = 2000;
constexpr Index small_cases_per_large = 80;
constexpr Index most_reports = 200;
constexpr std::array small_tasks{Task::svd, Task::pca, Task::pca, Task::ridge, Task::ridge, Task::cv, Task::cv};
constexpr std::array large_tasks{Task::svd, Task::pca, Task::pca, Task::ridge, Task::cv};

Index from_environment(const char *name, Index otherwise) {
  const char *text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return text == nullptr ? otherwise : std::stoll(text);
}

// Reports each failure, and counts the routes and the grounds of the rest.
class Tally {
 public:
  void add(const Case &drawn, const std::function<Verdict()> &verdict_of) {
    ++cases_;
    try {
      const Verdict verdict = verdict_of();
      ++grounds_[verdict.ground];
      routes_.insert(std::string(name_of(drawn.task)) + " by " + scree_route_name(verdict.route));
      BOOST_TEST_MESSAGE(drawn.story.str() << ": " << name_of(verdict.ground));
    } catch (const std::exception &error) {
      if (++failures_ <= most_reports) BOOST_ERROR(drawn.story.str() << ": " << error.what());
    }
  }

  // An excuse that many cases need is a fault in the library or in its check.
  void check_caps(const std::map<Ground, double> &greatest_shares) {
    std::cout << cases_ << " cases: " << failures_ << " failed";
    for (const auto &[ground, count] : grounds_) std::cout << ", " << count << ' ' << name_of(ground);
    std::cout << '\n';
    for (const auto &[ground, share] : greatest_shares) {
      BOOST_TEST(grounds_[ground] <= std::ceil(share * static_cast<double>(cases_)),
                 grounds_[ground] << " of " << cases_ << " cases passed on the ground of " << name_of(ground));
    }
  }

  void check_reached(std::initializer_list<const char *> routes) const {
    for (const char *route : routes) BOOST_TEST(routes_.contains(route), "no case reached " << route);
  }

 private:
  Index cases_ = 0;
  Index failures_ = 0;
  std::map<Ground, Index> grounds_;
  std::set<std::string> routes_;
};

BOOST_AUTO_TEST_SUITE(accuracy)

BOOST_AUTO_TEST_CASE(small_problems_match_quad_precision) {
  const Index count = from_environment("SCREE_PROOF_CASES", quick_cases);
  const Index first = from_environment("SCREE_PROOF_SEED", 0);
  Tally tally;
  for (Index seed = first; seed < first + count; ++seed) {
    Case drawn(seed, small_tasks.at(seed % small_tasks.size()));
    draw_small(drawn);
    tally.add(drawn, [&] { return judge(drawn); });
  }
  tally.check_caps({{Ground::stability, 0.03}, {Ground::borderline, 0.005}, {Ground::ill_posed, 0.002}});
  if (count < quick_cases) return;
  tally.check_reached({"pca by gesdd", "pca by gram", "pca by qr", "ridge by gram", "ridge by qr", "cv by gram"});
}

// Too rare for the quick run to meet: singular values near the rounding threshold, and Gram matrices at the edge of
// their error test.
BOOST_AUTO_TEST_CASE(stored_hard_problems_match_quad_precision) {
  Tally tally;
  for (const auto &file : std::filesystem::directory_iterator(SCREE_FIXTURES "/hard")) {
    for (const Way way : {Way::whole, Way::stream, Way::split_rows, Way::split_columns}) {
      const Case stored = stored_case(file, way);
      tally.add(stored, [&] { return judge(stored); });
    }
  }
  tally.check_caps({{Ground::stability, 0.25}, {Ground::borderline, 0.08}, {Ground::ill_posed, 0.03}});
  tally.check_reached({"ridge by qr"});
}

BOOST_AUTO_TEST_CASE(large_problems_match_their_known_spectra) {
  const Index count = from_environment("SCREE_PROOF_CASES", quick_cases);
  const Index first = from_environment("SCREE_PROOF_SEED", 0);
  Tally tally;
  for (Index seed = first; seed < first + std::max<Index>(count / small_cases_per_large, 1); ++seed) {
    Case drawn(seed, large_tasks.at(seed % large_tasks.size()));
    const Spectrum exact = draw_large(drawn);
    tally.add(drawn, [&] { return judge(drawn, exact); });
  }
  tally.check_caps({{Ground::stability, 0}, {Ground::borderline, 0}, {Ground::ill_posed, 0}});
  if (count >= quick_cases) tally.check_reached({"pca by krylov"});
}

// LAPACK's rounding errors on them all have one sign.
BOOST_AUTO_TEST_CASE(square_matrices_of_rank_one_match_their_known_spectra) {
  constexpr Index order = 1024;
  Tally tally;
  for (const auto &[components, unit] : {std::pair{2, 0x1p11}, std::pair{12, 0x1p-60}}) {
    Case drawn(components, Task::pca);
    drawn.how.way = Way::whole;
    drawn.components = components;
    const Spectrum exact = draw_walsh(drawn, order, order, identity(order).col(0) * 0x1p52, 0, unit, SCREE_F64);
    tally.add(drawn, [&] { return judge(drawn, exact); });
  }
  tally.check_caps({{Ground::borderline, 0}});
}

// The fast reference against the slow one of the unit tests, with which it shares no code.
BOOST_AUTO_TEST_CASE(the_reference_matches_explicit_refits) {
  Random random;
  for (const Index p : {3, 12}) {
    Problem problem{.x = random.normal(8, p),
                    .weights = random.uniform(8, 1, 0.5, 2),
                    .column_weights = random.uniform(p, 1, 0.5, 2),
                    .scale = true};
    problem.y = random.response(problem.x, 2);
    const Matrix lambdas = column({1e-3, 2});
    const Matrix folds = column({0, 1, 2, 0, 1, 2, 0, 0});
    BOOST_TEST(largest(quad_spectrum(problem).s - reference_svd(problem.prepared()).s) < 1e-15);
    for (const Matrix &penalty : {Matrix(), Matrix::generate(p, 1, [](Index j, Index) { return j; })}) {
      problem.penalty = penalty;
      const auto errors = [&](std::int32_t method) {
        return quad_cv(problem, lambdas, method, folds).at(SCREE_RIDGE_CV_ERROR);
      };
      BOOST_TEST(largest(quad_ridge(problem, 2).at(SCREE_RIDGE_COEF) - exact_ridge(problem, 2).coef) < 1e-15);
      BOOST_TEST(largest(errors(SCREE_CV_LOO) - refit_errors(problem, lambdas)) < 1e-14);
      BOOST_TEST(largest(errors(SCREE_CV_FOLDS) - refit_errors(problem, lambdas, folds)) < 1e-14);
    }
  }
}

// In float, Kelvin is Celsius but for rounding, so least squares shares the slope between them.
BOOST_AUTO_TEST_CASE(the_reference_takes_rounding_for_what_it_is) {
  const Matrix celsius = Random().normal(50, 1) + 20;
  const Matrix third = Matrix::generate(50, 1, [](Index i, Index) { return 0.3F + (i % 2 == 0 ? 0 : 0x1p-25F); });
  const Problem problem{.x = beside(beside(celsius, celsius + 273.15), third).as(SCREE_F32), .y = celsius * 4};
  BOOST_TEST(quad_spectrum(problem).rank == 1);
  BOOST_TEST(largest(quad_spectrum(problem).vt.col(2)) == 0);
  BOOST_TEST(largest(quad_ridge(problem, 0).at(SCREE_RIDGE_COEF) - column({2, 2, 0})) < 1e-4);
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
  BOOST_CHECK_NO_THROW(promise.check_threshold(1, 3, 0.3, exact));
  BOOST_CHECK_THROW(promise.check_threshold(3, 3, 0.3, exact), Breach);
  BOOST_CHECK_THROW(promise.check_threshold(1, 3, 0.99, exact), Breach);
  BOOST_CHECK_THROW(promise.check_enclosure(exact.s * (1 - 2e-10L), vt, 0, exact), Breach);
  const auto fit = [&](const Reading &reading) { return quad_ridge(problem, 1, reading); };
  const Fields wrong{{SCREE_RIDGE_COEF, fit({}).at(SCREE_RIDGE_COEF) * (1 + 2e-9L)}};
  BOOST_CHECK_THROW(promise.check_regression(wrong, {{SCREE_RIDGE_COEF, "beta"}}, fit), Breach);

  const Problem faint{.x = (problem.x * row({1e6, 1, 1e-2})).as(SCREE_F32)};
  const Spectrum in_float = quad_spectrum(faint);
  BOOST_CHECK_THROW(Promise(true).check_values(in_float.s * column({1, 1, 1 + 2e-4L}), in_float), Breach);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
