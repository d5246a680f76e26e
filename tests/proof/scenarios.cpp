#include <algorithm>

#include "proof/scenario_parts.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

std::shared_ptr<const Data> make_data(const std::string &name, const Matrix &x, bool sparse = false) {
  Random random;
  return std::make_shared<const Data>(Data{name, x, sparse ? Array(x, SparseForm{.untidy = true}) : Array(x),
                                           random.response(x, 2), random.uniform(x.rows(), 1, 0.5, 2)});
}

void add_decompositions(Scenarios &all, const std::shared_ptr<const Data> &data) {
  all.push_back({"svd of " + data->name, [=] {
                   const Array u = Array::output(data->x->rows, 2), s = Array::output(2, 1),
                               vt = Array::output(2, data->x->cols);
                   require(exposed<scree_svd>(data->x, nullptr, u, s, vt));
                   return in_a_row({u.values(), s.values(), vt.values()});
                 }});
  all.push_back({"pca of " + data->name, [=] { return fitted<scree_pca_fit, Pca>(data->x, 2, 0, nullptr); }});
}

void add_fits(Scenarios &all, const std::shared_ptr<const Data> &data) {
  add_decompositions(all, data);
  const Matrix penalty = Matrix::generate(data->x->cols, 1, [](Index j, Index) { return j; });
  const Settings weighted{{SCREE_OPT_WEIGHTS, data->weights}, {SCREE_OPT_SCALE, 1}};
  const Settings masked{{SCREE_OPT_COLUMN_WEIGHTS, penalty}};
  const Settings forced{{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}};
  const auto add = [&](const char *call, const std::vector<Settings> &variants, const auto &run) {
    for (std::size_t at = 0; at < variants.size(); ++at) {
      all.push_back({std::string(call) + " " + std::to_string(at) + " of " + data->name,
                     [run, settings = variants[at]] { return run(Options(settings)); }});
    }
  };
  add("pca by share", {weighted + Setting{SCREE_OPT_CURVE, 1}, forced, masked},
      [=](const Options &options) { return fitted<scree_pca_fit, Pca>(data->x, 0, 0.95, options); });
  add("ridge",
      {{},
       weighted,
       forced,
       masked,
       {{SCREE_OPT_COMPONENTS, 2}},
       {{SCREE_OPT_PENALTY, penalty}},
       {{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}}},
      [=](const Options &options) { return fitted<scree_ridge_fit, Ridge>(data->x, data->y, 0.5, options); });
  add("ridge at 0", {{}, {{SCREE_OPT_DF, 1.5}}, {{SCREE_OPT_LAMBDAS, column({1, 2})}}},
      [=](const Options &options) { return fitted<scree_ridge_fit, Ridge>(data->x, data->y, 0, options); });
  add("ridge cv",
      {weighted,
       {{SCREE_OPT_CV, SCREE_CV_GCV}},
       {{SCREE_OPT_FOLD_COUNT, 2}, {SCREE_OPT_PER_TARGET, 1}},
       weighted + Settings{{SCREE_OPT_CV, SCREE_CV_FORWARD},
                           {SCREE_OPT_FOLD_COUNT, 3},
                           {SCREE_OPT_ONE_SE, 1},
                           {SCREE_OPT_CV_PREDICTIONS, 1}},
       {{SCREE_OPT_CHOOSE_COMPONENTS, 1}, {SCREE_OPT_COMPONENTS, 2}, {SCREE_OPT_FOLD_COUNT, 2}}},
      [=](const Options &options) {
        return fitted<scree_ridge_cv, Ridge>(data->x, data->y, Array(column({0.1, 10})), options);
      });
  add("ridge path", {{}}, [=](const Options &options) {
    const Array coef = Array::output(data->x->cols, 4), intercept = Array::output(2, 2), df = Array::output(2, 1);
    require(exposed<scree_ridge_path>(data->x, data->y, Array(column({0.1, 10})), options, coef, intercept, df));
    return in_a_row({coef.values(), intercept.values(), df.values()});
  });
}

Scenarios all_scenarios() {
  Random random;
  const auto spread = [&](Index n, Index p, Real condition) {
    return random.with_spectrum(n, p, geometric(10, 10 / condition, std::min(n - 1, p)));
  };
  const auto repeat_a_column = [](const Matrix &x) { return beside(x, x.col(0)); };
  const auto tall = make_data("tall data", spread(100, 6, 10));
  Scenarios all;
  for (const auto &data :
       {tall, make_data("small data", spread(12, 4, 10)), make_data("wide data", spread(8, 40, 10)),
        make_data("float data", spread(30, 5, 10).as(SCREE_F32)), make_data("many columns", spread(90, 30, 100)),
        make_data("ill-conditioned data", spread(100, 6, 1e5)),
        make_data("dependent columns of mixed units",
                  repeat_a_column(spread(100, 5, 10) * geometric(1, 1e6, 5).t()).as(SCREE_F64))}) {
    add_fits(all, data);
  }
  add_decompositions(all, make_data("several threads' rows", random.normal(8000, 30) * geometric(1, 0.01, 30).t()));
  add_decompositions(all,
                     make_data("a matrix for the Krylov route",
                               product(random.normal(600, 4), random.normal(4, 600)) + random.normal(600, 600) * 1e-3));
  all.push_back(
      {"the search for lambda", [=] { return fitted<scree_ridge_cv, Ridge>(tall->x, tall->y, nullptr, nullptr); }});
  const auto thinned = [](const Matrix &x) { return x.map([](Real value) { return value > 0.3 ? value : 0; }); };
  const auto sparse = make_data("sparse data", thinned(random.normal(40, 5)), true);
  add_fits(all, sparse);
  add_decompositions(all, make_data("wide sparse data", thinned(random.normal(8, 40)), true));
  for (const auto &data : {tall, sparse}) add_uses(all, data);
  add_groups(all, make_data("wide data", spread(8, 40, 10)), 2);
  for (const int victim : {0, 2}) add_groups(all, tall, victim);
  return all;
}

}  // namespace

Matrix in_a_row(std::initializer_list<Matrix> parts) {
  Matrix all = Matrix::filled(1, 0, 0);
  for (const Matrix &part : parts) {
    const Real size = largest(part) + 1;
    all = beside(all, Matrix::generate(1, part.size(), [&](Index, Index at) { return part[at] / size; }));
  }
  return all;
}

Matrix results_of(const Pca &pca) {
  return in_a_row({pca[SCREE_PCA_COMPONENTS], pca[SCREE_PCA_CUMULATIVE], pca[SCREE_PCA_SINGULAR_VALUES]});
}

Matrix results_of(const Ridge &ridge) {
  scree_array df{};
  require(exposed<scree_ridge_get>(ridge, SCREE_RIDGE_DF, &df));  // computed now
  return in_a_row({ridge[SCREE_RIDGE_COEF], ridge[SCREE_RIDGE_INTERCEPT], Matrix(df)});
}

Matrix results_of(const Stream &stream) { return results_of(stream.ridge(1)); }

const std::vector<Scenario> &scenarios() {
  static const Scenarios all = all_scenarios();
  return all;
}

}  // namespace scree_test
