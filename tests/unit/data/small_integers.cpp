// Pixels and genotypes, read where they lie.
#include <array>

#include "support/heap.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(data)
BOOST_AUTO_TEST_SUITE(small_integers)

struct Range {
  std::int32_t type;
  Real least;
  Real greatest;
};

constexpr std::array ranges{Range{SCREE_I8, -128, 127}, Range{SCREE_U8, 0, 255}, Range{SCREE_I16, -32768, 32767},
                            Range{SCREE_U16, 0, 65535}};

// With both ends of the range, which a wrong sign extension would change.
static Matrix pixels(Shape shape, Range range) {
  Matrix x = Random().uniform(shape.rows, shape.cols, range.least, range.greatest);
  x(0, 0) = range.least;
  x(1, 0) = range.greatest;
  return x.as(range.type);
}

BOOST_AUTO_TEST_CASE(they_have_the_accuracy_of_double) {
  for (const Range range : ranges) {
    const Given given("type", range.type);
    for (const Shape shape : {Shape{130, 5}, {7, 37}}) {
      const Problem problem{.x = pixels(shape, range), .y = pixels({shape.rows, 2}, range)};
      const Line line = reference_ridge(problem, 10);
      each_way([&](const Delivery &how) {
        check_pca(deliver_pca(problem, how, 3), problem, 3, f64);
        const Fields ridge = deliver_ridge(problem, how, 10, {}, problem.x);
        check_line(ridge, line, problem, f64);
        check_near(ridge.at(mapped_rows), line.predict(problem.x), f64.ridge);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(every_layout_and_batch_gives_the_scores_of_their_doubles) {
  for (const Range range : ranges) {
    const Matrix x = pixels({700, 35}, range);
    const Pca want = fit_pca(f64(x), 3);
    for (const Layout layout : all_layouts) {
      const Given given("type and layout", 10 * range.type + static_cast<int>(layout));
      check_each(fit_pca({x, layout}, 3)[SCREE_PCA_SINGULAR_VALUES], want[SCREE_PCA_SINGULAR_VALUES], f64.value);
      for (const Index rows : {1, 700})
        check_near(want.scores({x.top(rows), layout}), want.scores(f64(x.top(rows))), f64.vector);
    }
  }
}

BOOST_AUTO_TEST_CASE(they_serve_as_weights_masks_and_fold_ids) {
  const Problem problem = ordinary({12, 3}, f64);
  const Matrix counts = Matrix::generate(12, 1, [](Index i, Index) { return 100 + i % 3; });
  const auto errors = [&](std::int32_t type) {
    return fit_ridge_cv(problem.x, problem.y, scalar(1),
                        {{SCREE_OPT_WEIGHTS, counts.as(type)},
                         {SCREE_OPT_FOLDS, counts.as(type)},
                         {SCREE_OPT_COLUMN_WEIGHTS, column({1, 0, 1}).as(type)}})[SCREE_RIDGE_CV_ERROR];
  };
  for (const Range range : ranges) check_equal(errors(range.type), errors(SCREE_I32));
}

BOOST_AUTO_TEST_CASE(a_fit_makes_no_copy_of_them) {
  const Array x = pixels({60000, 16}, ranges[1]);
  const HeapUse use = heap_use([&] { fit_pca(x, 2, 0, {{SCREE_OPT_THREADS, 1}}); });
  check(use.peak_bytes < 2 * std::ssize(x.bytes()), "the peak is under a quarter of a copy in double");
}

BOOST_AUTO_TEST_CASE(they_are_not_outputs) {
  const Array x = ordinary({6, 2}, f64).x;
  for (const Range range : ranges) {
    check_refused(scree_pca_scores(fit_pca(x), x, Array::output(6, 2, range.type)), SCREE_ERROR_TYPE, {"scores"});
    check_refused(scree_select_columns(x, 0, nullptr, Array::output(2, 1, range.type)), SCREE_ERROR_TYPE, {"keep"});
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
