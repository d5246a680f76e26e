#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "support/heap.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(run)
BOOST_AUTO_TEST_SUITE(memory)

using Job = std::function<void(const scree_array *x, const scree_array *y)>;

constexpr Index many_rows = 240000;

// The job's peak on all rows is its peak on a quarter of them, give or take less than a byte a row.
static void check_flat(const Array &x, const Array &y, const Job &job, Where where = Where::current()) {
  const auto peak = [&](Index rows) {
    scree_array some_x = x.view();
    scree_array some_y = y.view();
    some_x.rows = some_y.rows = rows;
    return heap_use([&] { job(&some_x, &some_y); }).peak_bytes;
  };
  const Index few = peak(many_rows / 4);
  const Index many = peak(many_rows);
  check(many - few < many_rows / 2, "the peak went from " + std::to_string(few) + " to " + std::to_string(many), where);
}

TYPED_TEST(a_tall_fit_takes_no_more_memory_for_more_rows) {
  const Problem problem = ordinary({many_rows, 8}, real);
  const Array y = problem.y;
  const Array grid = geometric(1, 100, 10);
  const Options options({{SCREE_OPT_THREADS, 1}});
  const Array collinear(real(beside(problem.x.left(7), problem.x.col(0))), Layout::columns);
  const Array plain = problem.x;
  for (const Array *data : {&plain, &collinear}) {
    check_flat(*data, y, [&](auto x, auto) { std::ignore = Pca(scree_pca_fit, x, 0, 0, options); });
    check_flat(*data, y, [&](auto x, auto targets) { std::ignore = Ridge(scree_ridge_fit, x, targets, 0, options); });
    check_flat(*data, y, [&](auto x, auto targets) { std::ignore = Ridge(scree_ridge_cv, x, targets, grid, options); });
    check_flat(*data, y, [&](auto x, auto targets) {
      require(scree_stream_add_with(Stream(8, 1), x, targets, nullptr, options));
    });
  }
  const HeapUse copying = heap_use([&] { fit_pca(plain, 2, 0, {forced_gesdd()}); });
  check(copying.peak_bytes >= std::ssize(plain.bytes()), "the count sees the copy that gesdd needs");
}

BOOST_AUTO_TEST_CASE(cross_validation_never_holds_rows_by_targets_by_lambdas) {
  const Problem problem = ordinary({3000, 5}, f64, 50);
  const Array x = problem.x;
  const Array y = problem.y;
  const Matrix grid = geometric(1e-2, 1e4, 100);
  for (const auto method : {SCREE_CV_LOO, SCREE_CV_FOLDS}) {
    const HeapUse use = heap_use([&] { fit_ridge_cv(x, y, grid, {{SCREE_OPT_CV, method}, {SCREE_OPT_THREADS, 1}}); });
    check(use.peak_bytes < 3000 * 50 * 100 * 8 / 10, "the peak is under a tenth of that product");
  }
}

BOOST_AUTO_TEST_CASE(a_stream_does_not_grow) {
  const Array batch = ordinary({7, 5}, f64).x;
  const Stream stream(5, 0);
  const auto add_many = [&] {
    for (int count = 0; count < 5000; ++count) require(scree_stream_add(stream, batch, nullptr, nullptr));
  };
  add_many();
  check(heap_use(add_many).kept_bytes < 1000, "35000 more rows keep no more memory");
}

TYPED_TEST(one_row_is_scored_and_predicted_without_allocating) {
  for (const Index cols : {3, 100, 1024}) {
    const Problem problem = ordinary({12, cols}, real, 2);
    const Pca pca = fit_pca(problem.x, 3, 0, {{SCREE_OPT_SCALE, 1}, {SCREE_OPT_WHITEN, 1}});
    const Ridge ridge = fit_ridge(problem.x, problem.y, 1);
    for (const Layout layout : {Layout::rows, Layout::section}) {
      const Array x(problem.x.row(0), layout);
      const Array scores = Array::output(1, 3, real.type, layout);
      const Array y = Array::output(1, 2, real.type, layout);
      check_equal(heap_use([&] { require(scree_pca_scores(pca, x, scores)); }).allocations, 0);
      check_equal(heap_use([&] { require(scree_ridge_predict(ridge, x, y)); }).allocations, 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(asking_for_huge_pages_changes_no_contents) {
  std::vector<double> values(1 << 20, 7);
  scree_prefer_huge_pages(nullptr, Index{1} << 30);
  for (const Index bytes : {Index{-1}, Index{0}, Index{100}, 8 * std::ssize(values)})
    scree_prefer_huge_pages(values.data(), bytes);
  check_equal(std::ranges::count(values, 7), std::ssize(values));
}

BOOST_AUTO_TEST_CASE(a_copy_of_a_model_shares_its_arrays) {
  const Pca pca = fit_pca(ordinary({20, 500}, f64).x);
  check(heap_use([&] { std::ignore = Pca(scree_pca_copy, pca); }).peak_bytes < 1000, "the copy is a small handle");
}

// Within a tenth, and a page for the handle and its table of fields.
template <class Make, class Memory>
static void check_reported_memory(Make make, Memory memory, Where where = Where::current()) {
  std::optional<decltype(make())> object;
  const Index kept = heap_use([&] { object = make(); }).kept_bytes;
  check_within(scalar(memory(*object)), scalar(kept), scalar(kept / 10.0L + 4096), where);
  check_equal(memory(nullptr), 0, where);
}

BOOST_AUTO_TEST_CASE(each_object_reports_the_memory_that_it_holds) {
  for (const Shape shape : {Shape{400, 100}, {20, 900}}) {
    const Given given(shape);
    const Problem problem = ordinary(shape, f64, 2);
    const auto streamed = [&](const Settings &kind) {
      Stream stream(shape.cols, 0, Options(kind));
      stream.add(problem.x, {}, {}, 7);
      return stream;
    };
    check_reported_memory([&] { return fit_pca(problem.x, 10); }, scree_pca_memory);
    check_reported_memory([&] { return fit_ridge(problem.x, problem.y, 1); }, scree_ridge_memory);
    check_reported_memory([&] { return fit_ridge_cv(problem.x, problem.y, {}, {{SCREE_OPT_STATISTICS, 1}}); },
                          scree_ridge_memory);
    check_reported_memory([&] { return streamed({}); }, scree_stream_memory);
    check_reported_memory([&] { return streamed({{SCREE_OPT_COMPONENTS, 5}}); }, scree_stream_memory);
  }
}

BOOST_AUTO_TEST_CASE(a_plain_ridge_model_can_do_without_its_square_matrix) {
  constexpr Index square_bytes = Index{8} * 200 * 200;
  const Problem problem = ordinary({500, 200}, f64);
  const Ridge plain = fit_ridge(problem.x, problem.y, 9);
  const Ridge explained(scree_ridge_with_spectrum, plain, nullptr);
  const Ridge bare = fit_ridge(problem.x, problem.y, 9, {{SCREE_OPT_SPECTRUM, 0}});
  check(scree_ridge_memory(explained) < square_bytes / 8, "the computed spectrum takes the matrix's place");
  check(scree_ridge_memory(bare) < square_bytes / 8, "without a spectrum there is no matrix");
  check_same(fields_of(explained), fields_of(plain));
  check_equal(reloaded(bare).predict(problem.x), plain.predict(problem.x));
  for (const std::int32_t field : {SCREE_RIDGE_DF, SCREE_RIDGE_SHRINKAGE, SCREE_RIDGE_SINGULAR_VALUES}) {
    check_refused([&] { bare[field]; }, SCREE_ERROR_VALUE, {"SCREE_OPT_SPECTRUM"});
    check_refused([&] { reloaded(bare)[field]; }, SCREE_ERROR_VALUE, {"SCREE_OPT_SPECTRUM"});
  }
}

BOOST_AUTO_TEST_CASE(nothing_is_kept_after_success_refusal_or_cancellation) {
  Problem problem = ordinary({30000, 6}, f64);
  const Array x = problem.x;
  const Array y = problem.y;
  problem.x(29000, 1) = not_a_number;
  const Array bad = problem.x;
  const Options cancelling;
  require(scree_options_set_progress(cancelling, [](double, void *) { return 1; }, nullptr));
  std::vector<scree_status> statuses(3);
  const auto work = [&] {
    scree_ridge *ridge = nullptr;
    statuses[0] = scree_ridge_cv(x, y, nullptr, nullptr, &ridge);
    scree_ridge_free(ridge);
    statuses[1] = scree_ridge_cv(bad, y, nullptr, nullptr, &ridge);
    statuses[2] = scree_ridge_cv(x, y, nullptr, cancelling, &ridge);
  };
  work();  // the first failure may make room for the thread's message
  check_equal(heap_use(work).kept_bytes, 0);
  check(statuses == std::vector<scree_status>{SCREE_OK, SCREE_ERROR_NOT_FINITE, SCREE_ERROR_CANCELLED},
        "each ended as meant");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
