// Cell volumes and land masks.
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(fields)
BOOST_AUTO_TEST_SUITE(column_weights)

// Every fourth cell is land.
static Problem on_a_mesh(Shape shape, const Precision &real, Index targets = 1) {
  Problem problem = ordinary(shape, real, targets);
  const Matrix sea = Matrix::generate(shape.cols, 1, [](Index j, Index) { return j % 4 != 1; });
  problem.column_weights = Random(3).uniform(shape.cols, 1, 0.05, 6) * sea;
  return problem;
}

// x varies along (1, 1) alone. With w = (1, 3), the mode is (1, 1) / 2 and a score is (x0 + 3 x1) / 2.
TYPED_TEST(a_case_to_check_by_hand) {
  const Matrix x = real(Matrix{{-1, -1}, {0, 0}, {1, 1}});
  const Pca pca = fit_pca(x, 1, 0, {{SCREE_OPT_COLUMN_WEIGHTS, column({1, 3})}});
  check_each(pca[SCREE_PCA_COMPONENTS], row({0.5, 0.5}), real.vector);
  check_each(pca[SCREE_PCA_VARIANCE], scalar(4), real.value);
  check_near(pca.scores(x), column({-2, 0, 2}), real.vector);
  check_near(pca.reconstruct(real(scalar(4))), row({2, 2}), real.vector);
}

TYPED_TEST(modes_are_those_of_the_weighted_inner_product) {
  for (const Shape shape : {Shape{12, 6}, {150, 7}, {9, 50}}) {
    for (const Problem &problem : variations(on_a_mesh(shape, real))) {
      const Matrix z = (problem.x - problem.means(problem.x)) / problem.scales();
      each_way([&](const Delivery &how) {
        const Fields pca = deliver_pca(problem, how, 3, 0, {}, problem.x);
        check_pca(pca, problem, 3, real);
        const Matrix &modes = pca.at(SCREE_PCA_COMPONENTS);
        const Matrix scores = product(z * problem.column_weights.t(), modes.t());
        check_near(pca.at(mapped_rows), scores, real.vector);
        check_near(pca.at(q_of_rows), row_sums(squared((z - product(scores, modes)) * problem.metric())), real.vector);
      });
    }
  }
}

TYPED_TEST(few_modes_of_a_large_mesh_take_the_krylov_route) {
  const Problem problem{.x = real(planted({1200, 1300}, 5, 1e-2)),
                        .column_weights = on_a_mesh({2, 1300}, real).column_weights};
  const Pca plain = fit_pca(f64(problem.x * problem.metric()), 3);
  const Fields pca = deliver_pca(problem, {}, 3);
  check_equal(pca.at(route_taken), scalar(SCREE_ROUTE_KRYLOV));
  check_each(pca.at(SCREE_PCA_SINGULAR_VALUES), plain[SCREE_PCA_SINGULAR_VALUES], real.value);
  check_near(magnitudes(pca.at(SCREE_PCA_COMPONENTS) * problem.metric()), magnitudes(plain[SCREE_PCA_COMPONENTS]),
             100 * real.vector);
}

TYPED_TEST(all_modes_rebuild_the_sea_and_leave_the_land_at_zero) {
  Problem problem = on_a_mesh({20, 8}, real);
  problem.scale = true;
  const Matrix sea = problem.metric().map([](Real weight) { return weight > 0; });
  const Matrix filled = real(problem.x * sea + (sea + -1) * 1e30L);
  const Pca pca = reloaded(fit_pca(filled, 0, 0, problem.settings() + Setting{SCREE_OPT_WHITEN, 1}));
  check_equal(pca.count(), 6);
  for (const Index rows : {1, 20}) {
    const Matrix back = pca.reconstruct(pca.scores(filled.top(rows)));
    check_near(back, problem.x.top(rows) * sea, real.vector);
    check_equal(back * sea, back);
  }
  check_near(Pca(scree_pca_truncate, pca, 2, 0).scores(filled), pca.scores(filled).left(2), real.vector);
}

TYPED_TEST(ridge_divides_each_penalty_by_its_weight) {
  for (const Shape shape : {Shape{40, 7}, {9, 30}}) {
    for (const Problem &problem : variations(on_a_mesh(shape, real, 2))) {
      const Line want = reference_ridge(problem, 4);
      each_way([&](const Delivery &how) {
        const Fields ridge = deliver_ridge(problem, how, 4, {}, problem.x);
        check_line(ridge, want, problem, real);
        check_equal(ridge.at(SCREE_RIDGE_COEF).row(1), row({0, 0}));
        check_near(ridge.at(mapped_rows), want.predict(problem.x), real.ridge);
      });
    }
  }
}

TYPED_TEST(cross_validation_and_paths_use_the_weights) {
  const Matrix grid = column({0.5, 20});
  for (const Shape shape : {Shape{24, 6}, {9, 20}}) {
    const Problem problem = on_a_mesh(shape, real);
    const Matrix folds = Matrix::generate(shape.rows, 1, [](Index i, Index) { return i % 3; }).as(SCREE_I32);
    const Matrix one_by_one = refit_errors(problem, grid);
    const Matrix by_folds = refit_errors(problem, grid, folds);
    each_way_with_rows([&](const Delivery &how) {
      check_each(deliver_cv(problem, how, grid).at(SCREE_RIDGE_CV_ERROR), one_by_one, real.ridge);
      check_each(deliver_cv(problem, how, grid, {{SCREE_OPT_FOLDS, folds}}).at(SCREE_RIDGE_CV_ERROR), by_folds,
                 real.ridge);
    });
    const Array coef = Array::output(shape.cols, 2);
    require(scree_ridge_path(Array(problem.x), Array(problem.y), Array(grid), Options(problem.settings()), coef,
                             nullptr, nullptr));
    check_near(coef.values(), beside(reference_ridge(problem, 0.5).coef, reference_ridge(problem, 20).coef),
               real.ridge);
  }
}

TYPED_TEST(standard_errors_of_predictions_never_read_the_land) {
  const Problem problem = on_a_mesh({30, 6}, real);
  const auto is_sea = [&](Index j) { return problem.column_weights[j] > 0; };
  const Matrix x = real(problem.x + problem.metric().map([](Real weight) { return weight > 0 ? 0 : not_a_number; }));
  const Ridge masked = fit_ridge(x, problem.y, 2, problem.settings() + Setting{SCREE_OPT_STATISTICS, 1});
  const Ridge cut =
      fit_ridge(x.cols_where(is_sea), problem.y, 2,
                {{SCREE_OPT_COLUMN_WEIGHTS, problem.column_weights.rows_where(is_sea)}, {SCREE_OPT_STATISTICS, 1}});
  check_each(masked.predict_se(x), cut.predict_se(x.cols_where(is_sea)), real.ridge);
  check_each(masked.predict(x.row(3)), cut.predict(x.row(3).cols_where(is_sea)), real.ridge);
  check_equal(masked[SCREE_RIDGE_COEF_SE].row(1), scalar(0));
}

BOOST_AUTO_TEST_CASE(selection_takes_them_as_a_mask) {
  const Problem problem{.x = ordinary({20, 3}, f64).x, .column_weights = column({1e-9, 0, 5})};
  check_equal(deliver_selection(problem, {}, 0.01), column({1, 0, 1}));
}

BOOST_AUTO_TEST_CASE(bad_weights_are_refused) {
  const Problem problem = ordinary({10, 3}, f64);
  const auto check_bad = [&](const Matrix &weights, scree_status want, Words words, Where where = Where::current()) {
    const Settings settings{{SCREE_OPT_COLUMN_WEIGHTS, weights}};
    check_refused([&] { fit_pca(problem.x, 1, 0, settings); }, want, words, where);
    check_refused([&] { fit_ridge(problem.x, problem.y, 1, settings); }, want, words, where);
    check_refused([&] { Stream(3, 0, Options(settings)); }, want, words, where);
  };
  check_bad(column({1, 1}), SCREE_ERROR_SHAPE, {"COLUMN_WEIGHTS", "2", "3"});
  check_bad(column({1, 1, -0.5}), SCREE_ERROR_VALUE, {"COLUMN_WEIGHTS", "-0.5", "2"});
  check_bad(column({1, infinity, 1}), SCREE_ERROR_NOT_FINITE, {"COLUMN_WEIGHTS", "1"});
  check_bad(column({not_a_number, 1, 1}), SCREE_ERROR_NOT_FINITE, {"COLUMN_WEIGHTS", "0"});
  check_bad(column({0, 0, 0}), SCREE_ERROR_VALUE, {"COLUMN_WEIGHTS"});
  check_refused([&] { fit_pca(problem.x, 3, 0, {{SCREE_OPT_COLUMN_WEIGHTS, column({1, 0, 1})}}); }, SCREE_ERROR_VALUE,
                {"components", "3", "2"});
}

BOOST_AUTO_TEST_CASE(a_nan_at_sea_is_reported_at_its_place_in_the_whole_mesh) {
  Problem problem = on_a_mesh({10, 12}, f64);
  const Pca pca = fit_pca(problem.x, 2, 0, problem.settings());
  problem.x(7, 11) = not_a_number;
  check_refused([&] { fit_pca(problem.x, 2, 0, problem.settings()); }, SCREE_ERROR_NOT_FINITE, {"row 7", "column 11"});
  check_refused([&] { std::ignore = pca.scores(problem.x); }, SCREE_ERROR_NOT_FINITE, {"row 7", "column 11"});
}

BOOST_AUTO_TEST_CASE(streams_of_different_weights_do_not_merge) {
  const Stream into(2, 0, Options({{SCREE_OPT_COLUMN_WEIGHTS, column({1, 2})}}));
  Stream from(2, 0, Options({{SCREE_OPT_COLUMN_WEIGHTS, column({1, 0})}}));
  from.add(identity(2));
  check_refused(scree_stream_merge(into, from), SCREE_ERROR_OPTION, {"COLUMN_WEIGHTS"});
  check_equal(into.rows(), 0);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
