#include "mpi/spread.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

namespace scree_test {
namespace {

// Equal entries may be infinite or NaN. The tolerance is relative to the whole, since a piece may be empty.
void check_part(const Matrix &got, const Matrix &wanted, const Matrix &whole, Real tolerance) {
  const bool same_shape = got.rows() == wanted.rows() && got.cols() == wanted.cols();
  BOOST_TEST(same_shape, got.rows() << " x " << got.cols() << ", not " << wanted.rows() << " x " << wanted.cols());
  if (!same_shape) return;
  const Matrix errors = Matrix::generate(got.rows(), got.cols(), [&](Index i, Index j) {
    return got(i, j) == wanted(i, j) || (std::isnan(got(i, j)) && std::isnan(wanted(i, j))) ? 0
                                                                                            : got(i, j) - wanted(i, j);
  });
  BOOST_TEST(largest(errors) <= tolerance * largest(whole.map([](Real v) { return std::isfinite(v) ? v : 0; })));
}

template <class Get, class Model>
bool has(Get get, const Model &model, std::int32_t field) {
  scree_array view{};
  return get(model, field, &view) == SCREE_OK;
}

}  // namespace

Settings Spread::part(Settings all) const {
  for (auto &[key, value] : all) {
    if (key == SCREE_OPT_WEIGHTS || key == SCREE_OPT_FOLDS) value = per_row(std::get<Matrix>(value));
    if (key == SCREE_OPT_COLUMN_WEIGHTS || key == SCREE_OPT_PENALTY) value = per_column(std::get<Matrix>(value));
  }
  return all;
}

Options Spread::linked(const Settings &mine) const {
  Options options(mine + Setting{SCREE_OPT_SPLIT, by_columns ? SCREE_SPLIT_COLUMNS : SCREE_SPLIT_ROWS});
  require(scree_mpi_options_set_comm(options, comm));
  return options;
}

void Spread::check_shared(const Matrix &mine, const Matrix &whole, Real tolerance) const {
  check_part(mine, whole, whole, tolerance);
  BOOST_TEST(same_as_on_rank_0(Array(mine).bytes(), comm));
}

void Spread::check_per_row(const Matrix &mine, const Matrix &whole, Real tolerance) const {
  by_columns ? check_shared(mine, whole, tolerance) : check_part(mine, per_row(whole), whole, tolerance);
}

void Spread::check_per_column(const Matrix &mine, const Matrix &whole, Real tolerance) const {
  by_columns ? check_part(mine, per_column(whole), whole, tolerance) : check_shared(mine, whole, tolerance);
}

void Spread::check_fields(const Pca &mine, const Pca &whole, Real tolerance) const {
  for (std::int32_t field = 1; field <= SCREE_PCA_ROWS; ++field) {
    BOOST_TEST_INFO_SCOPE("PCA field " << field);
    if (field == SCREE_PCA_COMPONENTS) {
      check_per_column(mine[field].t(), whole[field].t(), 100 * tolerance);
    } else if (field == SCREE_PCA_MEAN || field == SCREE_PCA_SCALE) {
      check_per_column(mine[field], whole[field], tolerance);
    } else {
      check_shared(mine[field], whole[field], tolerance);
    }
  }
}

void Spread::check_fields(const Ridge &mine, const Ridge &whole, Real tolerance) const {
  for (std::int32_t field = 1; field <= SCREE_RIDGE_CENTERED; ++field) {
    BOOST_TEST_INFO_SCOPE("ridge field " << field);
    BOOST_TEST(has(scree_ridge_get, mine, field) == has(scree_ridge_get, whole, field));
    // How many digits a plain fit has of its least singular values depends on its route.
    if (!has(scree_ridge_get, whole, field) || field == SCREE_RIDGE_SINGULAR_VALUES) continue;
    if (field == SCREE_RIDGE_COEF || field == SCREE_RIDGE_COEF_SE) {
      check_per_column(mine[field], whole[field], tolerance);
    } else if (field == SCREE_RIDGE_LEVERAGE || field == SCREE_RIDGE_LOO_RESIDUALS ||
               field == SCREE_RIDGE_CV_PREDICTIONS) {
      check_per_row(mine[field], whole[field], tolerance);
    } else {
      check_shared(mine[field], whole[field], tolerance);
    }
  }
}

void for_each_spread(const std::function<void(const Spread &)> &check) {
  for (const bool by_columns : {false, true}) {
    for (const Split split : all_splits) {
      BOOST_TEST_CONTEXT("by " << (by_columns ? "columns" : "rows") << ", split " << static_cast<int>(split)) {
        check({by_columns, split});
      }
    }
  }
}

Matrix cell_weights(Index cols) {
  return Matrix::generate(cols, 1, [](Index j, Index) { return static_cast<Real>((j + 3) % 5) / 2; });
}

Matrix masked(const Matrix &x) {
  const Matrix weights = cell_weights(x.cols());
  return Matrix::generate(x.rows(), x.cols(), [&](Index i, Index j) { return weights[j] > 0 ? x(i, j) : NAN; });
}

}  // namespace scree_test
