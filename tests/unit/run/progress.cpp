#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(run)
BOOST_AUTO_TEST_SUITE(progress)

// Records each call of the callback, and cancels at one of them.
struct Watcher {
  explicit Watcher(const Settings &settings = {}, std::size_t cancel_call = 0)
      : options(settings), last_call(cancel_call) {
    require(scree_options_set_progress(options, report, this));
  }

  static std::int32_t report(double fraction, void *user) {
    Watcher &self = *static_cast<Watcher *>(user);
    self.fractions.push_back(fraction);
    self.elsewhere = self.elsewhere || std::this_thread::get_id() != self.caller;
    return self.fractions.size() == self.last_call ? -7 : 0;
  }

  Options options;
  std::size_t last_call;
  std::vector<double> fractions;
  std::thread::id caller = std::this_thread::get_id();
  bool elsewhere = false;
};

using Job = std::function<void(const Options &)>;

// The number of calls in a whole run.
static std::size_t check_reports_and_cancels(const Job &job, const Settings &settings = {},
                                             Where where = Where::current()) {
  const Settings threaded = settings + Setting{SCREE_OPT_THREADS, 2};
  Watcher whole(threaded);
  job(whole.options);
  const std::vector<double> &seen = whole.fractions;
  check(!seen.empty() && seen.front() >= 0 && seen.back() == 1, "the fractions end at 1", where);
  check(std::ranges::is_sorted(seen), "the fractions never fall", where);
  check(!whole.elsewhere, "each call is on the caller's thread", where);
  for (const std::size_t call : {std::size_t{1}, (seen.size() + 1) / 2, seen.size()}) {
    const Given given("cancelled at call", static_cast<Real>(call));
    Watcher cancelling(threaded, call);
    check_refused([&] { job(cancelling.options); }, SCREE_ERROR_CANCELLED, {"cancel"}, where);
    check(cancelling.fractions.size() == call, "no call follows the one that cancels", where);
  }
  return seen.size();
}

TYPED_TEST(every_job_reports_and_can_be_cancelled) {
  for (const Shape shape : {Shape{10, 3}, {60000, 12}, {12, 30000}}) {
    const Given given(shape);
    const Problem problem = ordinary(shape, real);
    const Array x = problem.x;
    const Array y = problem.y;
    const Array grid = column({1, 10});
    const Job pca = [&](const Options &options) { std::ignore = Pca(scree_pca_fit, x, 2, 0, options); };
    const Job cv = [&](const Options &options) { std::ignore = Ridge(scree_ridge_cv, x, y, grid, options); };
    const std::size_t calls = check_reports_and_cancels(pca);
    if (shape.rows > 10000) check(calls > 2, "a long job reports on the way");
    check_reports_and_cancels(pca, {forced_gesdd()});
    check_reports_and_cancels(cv);
    check_reports_and_cancels(cv, {{SCREE_OPT_FOLD_COUNT, 3}});
    check_reports_and_cancels([&](const Options &options) { std::ignore = Ridge(scree_ridge_fit, x, y, 1, options); });
    check_reports_and_cancels([&](const Options &options) {
      require(scree_ridge_path(x, y, grid, options, Array::output(shape.cols, 2), nullptr, nullptr));
    });
    check_reports_and_cancels([&](const Options &options) {
      require(scree_svd(x, options, Array::output(shape.rows, 2), Array::output(2, 1), nullptr));
    });
    check_reports_and_cancels([&](const Options &options) {
      require(scree_select_columns(x, 0, options, Array::output(shape.cols, 1, SCREE_I32)));
    });
  }
}

BOOST_AUTO_TEST_CASE(the_fraction_does_not_fall_when_another_route_takes_over) {
  const Array x = Random().with_spectrum(60000, 8, geometric(1, 1e-9, 8));
  check_reports_and_cancels([&](const Options &options) {
    check_equal(scree_pca_route(Pca(scree_pca_fit, x, 0, 0, options)), SCREE_ROUTE_QR);
  });
}

// A pass reports eight times. In these jobs the first is at most a fifth of the work.
BOOST_AUTO_TEST_CASE(the_fraction_rises_evenly) {
  const auto check_even = [](const Job &job, const Settings &settings, Where where = Where::current()) {
    Watcher watcher(settings + Setting{SCREE_OPT_THREADS, 1});
    job(watcher.options);
    double before = 0;
    for (const double fraction : watcher.fractions)
      check(fraction - std::exchange(before, fraction) < 0.25, "a step is under a quarter", where);
    check(watcher.fractions.at(7) < 0.25, "the first pass does not take the whole way", where);
  };
  const Problem tall = ordinary({40000, 10}, f64);
  check_even([&](const Options &options) { Ridge(scree_ridge_cv, Array(tall.x), Array(tall.y), nullptr, options); },
             {{SCREE_OPT_FOLD_COUNT, 5}});
  const Problem wide = ordinary({200, 4000}, f64);
  check_even([&](const Options &options) { Ridge(scree_ridge_fit, Array(wide.x), Array(wide.y), 1, options); }, {});
}

BOOST_AUTO_TEST_CASE(a_cancelled_batch_leaves_the_stream_as_it_was) {
  for (const Index rows : {2, 60000}) {
    const Problem problem = ordinary({rows, 8}, f64);
    const Array x = problem.x;
    const Array y = problem.y;
    const Stream stream(8, 1);
    check_reports_and_cancels(
        [&](const Options &options) { require(scree_stream_add_with(stream, x, y, nullptr, options)); });
    check_equal(stream.rows(), rows);
    check_reports_and_cancels(
        [&](const Options &options) { std::ignore = Pca(scree_stream_pca, stream, 1, 0, options); });
    check_line(stream.ridge(1), reference_ridge(problem, 1), problem, f64);
  }
}

BOOST_AUTO_TEST_CASE(a_cancelled_fit_makes_no_model) {
  Watcher cancelling({}, 1);
  check_not_made<scree_pca>([&](auto out) { return scree_pca_fit(Array(identity(3)), 1, 0, cancelling.options, out); },
                            SCREE_ERROR_CANCELLED, {});
}

BOOST_AUTO_TEST_CASE(null_removes_the_callback_and_a_model_does_not_keep_it) {
  const Array x = ordinary({60000, 4}, f64).x;
  Watcher watcher;
  const Pca pca(scree_pca_fit, x, 2, 0, watcher.options);
  watcher.fractions.clear();
  std::ignore = pca.scores(x);
  require(scree_options_set_progress(watcher.options, nullptr, nullptr));
  std::ignore = Pca(scree_pca_fit, x, 2, 0, watcher.options);
  check(watcher.fractions.empty(), "the callback is not called again");
}

BOOST_AUTO_TEST_CASE(the_callback_may_call_scree) {
  const Array x = ordinary({60000, 8}, f64).x;
  const Settings settings{{SCREE_OPT_THREADS, 2}};
  const Options options(settings);
  const scree_progress fit_another = [](double, void *) -> std::int32_t {
    return std::abs(svd(Matrix::filled(2500, 4, 1), 1).s[0] - 100) < 1e-9L ? 0 : 1;
  };
  require(scree_options_set_progress(options, fit_another, nullptr));
  check(to_bytes(Pca(scree_pca_fit, x, 2, 0, options)) == to_bytes(fit_pca(x, 2, 0, settings)),
        "the outer fit is undisturbed");
}

BOOST_AUTO_TEST_CASE(what_a_callback_throws_becomes_a_status) {
  const auto check_thrown = [](scree_progress callback, scree_status want, Words words) {
    const Options options;
    require(scree_options_set_progress(options, callback, nullptr));
    check_not_made<scree_pca>([&](auto out) { return scree_pca_fit(Array(identity(3)), 1, 0, options, out); }, want,
                              words);
  };
  check_thrown([](double, void *) -> std::int32_t { throw std::length_error("long"); }, SCREE_ERROR_MEMORY, {"size"});
  check_thrown(
      [](double, void *) -> std::int32_t { throw std::system_error(EAGAIN, std::generic_category(), "no thread"); },
      SCREE_ERROR_MEMORY, {"no thread"});
  check_thrown([](double, void *) -> std::int32_t { throw std::runtime_error("oops"); }, SCREE_ERROR_INTERNAL,
               {"oops"});
  check_thrown([](double, void *) -> std::int32_t { throw 7; }, SCREE_ERROR_INTERNAL, {"exception"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
