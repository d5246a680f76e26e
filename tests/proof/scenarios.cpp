#include "proof/scenarios.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <stdexcept>

#include "proof/faults.hpp"
#include "proof/thread_group.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

using Scenarios = std::vector<Scenario>;

struct Data {
  std::string name;
  Matrix values;
  Array x;
  Array y;
  Matrix weights;
};

std::shared_ptr<const Data> make_data(const std::string &name, const Matrix &x) {
  Random random;
  return std::make_shared<const Data>(Data{name, x, x, random.response(x, 2), random.uniform(x.rows(), 1, 0.5, 2)});
}

// Each part is brought to a size of at most 1, so that one tolerance suits them all.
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

template <auto fit, class Model, class... Arguments>
Matrix fitted(const Arguments &...arguments) {
  return results_of(Model(exposed<fit>, arguments...));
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
  const Settings forced{{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}};
  const auto add = [&](const char *call, const std::vector<Settings> &variants, const auto &run) {
    for (std::size_t at = 0; at < variants.size(); ++at) {
      all.push_back({std::string(call) + " " + std::to_string(at) + " of " + data->name,
                     [run, settings = variants[at]] { return run(Options(settings)); }});
    }
  };
  add("pca by share", {weighted + Setting{SCREE_OPT_CURVE, 1}, forced},
      [=](const Options &options) { return fitted<scree_pca_fit, Pca>(data->x, 0, 0.95, options); });
  add("ridge",
      {{},
       weighted,
       forced,
       {{SCREE_OPT_COMPONENTS, 2}},
       {{SCREE_OPT_PENALTY, penalty}},
       {{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}}},
      [=](const Options &options) { return fitted<scree_ridge_fit, Ridge>(data->x, data->y, 0.5, options); });
  add("ridge at 0", {{}, {{SCREE_OPT_DF, 1.5}}, {{SCREE_OPT_LAMBDAS, column({1, 2})}}},
      [=](const Options &options) { return fitted<scree_ridge_fit, Ridge>(data->x, data->y, 0, options); });
  add("ridge cv", {weighted, {{SCREE_OPT_CV, SCREE_CV_GCV}}, {{SCREE_OPT_FOLD_COUNT, 2}, {SCREE_OPT_PER_TARGET, 1}}},
      [=](const Options &options) {
        return fitted<scree_ridge_cv, Ridge>(data->x, data->y, Array(column({0.1, 10})), options);
      });
  add("ridge path", {{}}, [=](const Options &options) {
    const Array coef = Array::output(data->x->cols, 4), intercept = Array::output(2, 2), df = Array::output(2, 1);
    require(exposed<scree_ridge_path>(data->x, data->y, Array(column({0.1, 10})), options, coef, intercept, df));
    return in_a_row({coef.values(), intercept.values(), df.values()});
  });
}

Matrix use_options(const Data &data) {
  const Handle<scree_options, scree_options_free> options(exposed<scree_options_create>);
  require(exposed<scree_options_set_int>(options, SCREE_OPT_SCALE, 1));
  require(exposed<scree_options_set_real>(options, SCREE_OPT_DF, 2));
  require(exposed<scree_options_set_array>(options, SCREE_OPT_WEIGHTS, Array(data.weights)));
  require(exposed<scree_options_set_progress>(options, [](double, void *) { return 0; }, nullptr));
  return fitted<scree_ridge_fit, Ridge>(data.x, data.y, 0, options);
}

Matrix select(const Data &data) {
  const Array keep = Array::output(data.x->cols, 1, SCREE_I32);
  require(exposed<scree_select_columns>(data.x, 1, nullptr, keep));
  Matrix ranks = Matrix::filled(1, SCREE_RULE_MLE + 1, 0);
  for (std::int32_t rule = 0; rule <= SCREE_RULE_MLE; ++rule) {
    Index rank = 0;
    require(exposed<scree_select_rank>(Array(column({90, 50, 2, 1})), 50, 4, rule, rule < SCREE_RULE_ELBOW ? 0.9 : 0,
                                       &rank));
    ranks[rule] = rank;
  }
  return in_a_row({keep.values(), ranks});
}

Matrix use_pca(const Data &data) {
  const Pca pca(exposed<scree_pca_truncate>, Pca(exposed<scree_pca_copy>, fit_pca(data.x, 3)), 2, 0);
  const Index n = data.x->rows;
  const Array scores = Array::output(n, 2), back = Array::output(n, data.x->cols), t2 = Array::output(n, 1),
              q = Array::output(n, 1);
  scree_array mean{};
  require(exposed<scree_pca_get>(pca, SCREE_PCA_MEAN, &mean));
  require(exposed<scree_pca_scores>(pca, data.x, scores));
  require(exposed<scree_pca_reconstruct>(pca, scores, back));
  require(exposed<scree_pca_distances>(pca, data.x, t2, q));
  return in_a_row({Matrix(mean), back.values(), t2.values(), q.values()});
}

Matrix use_ridge(const Data &data) {
  const Ridge ridge(exposed<scree_ridge_copy>, fit_ridge(data.x, data.y, 1, {{SCREE_OPT_STATISTICS, 1}}));
  const Array predictions = Array::output(data.x->rows, 2), errors = Array::output(data.x->rows, 2);
  require(exposed<scree_ridge_predict>(ridge, data.x, predictions));
  require(exposed<scree_ridge_predict_se>(ridge, data.x, errors));
  return in_a_row({predictions.values(), errors.values()});
}

void change(const Stream &stream, const std::function<scree_status()> &call) {
  const Bytes before = to_bytes(stream);
  const scree_status status = call();
  if (status != SCREE_OK && to_bytes(stream) != before) throw std::logic_error("a refused call changed the stream");
  require(status);
}

Matrix use_stream(const Data &data) {
  const Stream stream(exposed<scree_stream_create>, data.x->cols, 2);
  const Array row(data.values.row(0)), targets(data.y.values().row(0)), weights(data.weights);
  change(stream, [&] { return exposed<scree_stream_add>(stream, row, targets, nullptr); });
  change(stream, [&] { return exposed<scree_stream_add_with>(stream, data.x, data.y, weights, nullptr); });
  const Stream copy(exposed<scree_stream_copy>, stream);
  change(stream, [&] { return exposed<scree_stream_add>(stream, data.x, data.y, nullptr); });
  change(stream, [&] { return exposed<scree_stream_merge>(stream, copy); });
  Index rows = 0;
  require(exposed<scree_stream_shape>(stream, &rows, nullptr, nullptr));
  return in_a_row({scalar(rows), fitted<scree_stream_pca, Pca>(stream, 2, 0, nullptr),
                   fitted<scree_stream_ridge, Ridge>(stream, 1, nullptr),
                   fitted<scree_stream_ridge_cv, Ridge>(stream, Array(column({0.1, 10})), nullptr)});
}

// Through a file in a folder of its own, where a failed save must leave nothing else, and then through a buffer.
template <auto save, auto load, auto write, auto read, class Object>
Matrix round_trip(const Object &object) {
  namespace fs = std::filesystem;
  const fs::path folder = "saved-under-faults";
  const fs::path path = folder / "object.scree";
  fs::remove_all(folder);
  fs::create_directory(folder);
  const scree_status status = exposed<save>(object, path.c_str());
  if (status != SCREE_OK && !fs::is_empty(folder)) throw std::logic_error("a failed save left a file");
  require(status);
  const Object loaded(exposed<load>, path.c_str());
  Bytes bytes(fs::file_size(path));
  Index size = 0;
  require(exposed<write>(loaded, bytes.data(), std::ssize(bytes), &size));
  return results_of(Object(exposed<read>, bytes.data(), size));
}

void add_round_trips(Scenarios &all, const std::shared_ptr<const Data> &data) {
  all.push_back({"saving a PCA", [=] {
                   return round_trip<scree_pca_save, scree_pca_load, scree_pca_to_bytes, scree_pca_from_bytes>(
                       fit_pca(data->x, 2));
                 }});
  all.push_back({"saving a ridge model", [=] {
                   return round_trip<scree_ridge_save, scree_ridge_load, scree_ridge_to_bytes, scree_ridge_from_bytes>(
                       fit_ridge(data->x, data->y, 1));
                 }});
  all.push_back(
      {"saving a stream", [=] {
         Stream stream(data->x->cols, 2);
         stream.add(data->values, data->y.values());
         return round_trip<scree_stream_save, scree_stream_load, scree_stream_to_bytes, scree_stream_from_bytes>(
             stream);
       }});
}

// Faults strike one of four ranks: the root, or one that passes messages on. All must end alike.
template <auto call, class Model, class... Arguments>
Matrix in_group(int victim, const Arguments &...arguments) {
  struct Ending {
    scree_status status = SCREE_OK;
    std::string message;
    Bytes model;
  };
  std::array<Ending, 4> endings;
  run_ranks(endings.size(), [&](const scree_group *group) {
    Ending &mine = endings.at(group->rank);
    try {
      const Model model(group->rank == victim ? exposed<call, Exposure::Reach::thread> : call, group, arguments...);
      mine.model = to_bytes(model);
    } catch (const Refusal &refusal) {
      mine.status = refusal.status;
      mine.message = scree_last_error();
    }
  });
  for (const Ending &ending : endings) {
    if (ending.status != endings[0].status || ending.model != endings[0].model) {
      throw std::logic_error("the ranks ended differently: '" + endings[0].message + "' and '" + ending.message + "'");
    }
    if (ending.status != SCREE_OK && ending.message.find("rank " + std::to_string(victim)) == std::string::npos) {
      throw std::logic_error("the message does not name the rank: " + ending.message);
    }
  }
  require(endings[0].status);
  const Bytes &bytes = endings[0].model;
  if constexpr (std::is_same_v<Model, Pca>)
    return results_of(Pca(scree_pca_from_bytes, bytes.data(), std::ssize(bytes)));
  if constexpr (std::is_same_v<Model, Ridge>)
    return Ridge(scree_ridge_from_bytes, bytes.data(), std::ssize(bytes))[SCREE_RIDGE_COEF];
  return results_of(Stream(scree_stream_from_bytes, bytes.data(), std::ssize(bytes)));
}

void add_groups(Scenarios &all, const std::shared_ptr<const Data> &data, int victim) {
  const std::string on = " on rank " + std::to_string(victim);
  all.push_back({"pca" + on, [=] { return in_group<scree_group_pca_fit, Pca>(victim, data->x, 2, 0, nullptr); }});
  all.push_back(
      {"ridge" + on, [=] { return in_group<scree_group_ridge_fit, Ridge>(victim, data->x, data->y, 1, nullptr); }});
  for (const std::int32_t method : {SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS}) {
    all.push_back({"cv " + std::to_string(method) + on, [=] {
                     Settings settings{{SCREE_OPT_CV, method}};
                     if (method == SCREE_CV_FOLDS) settings.emplace_back(SCREE_OPT_FOLD_COUNT, 2);
                     return in_group<scree_group_ridge_cv, Ridge>(victim, data->x, data->y, Array(column({0.1, 10})),
                                                                  Options(settings));
                   }});
  }
  all.push_back({"a stream's reduction" + on, [=] {
                   Stream stream(data->x->cols, 2);
                   stream.add(data->values, data->y.values());
                   return in_group<scree_group_stream_reduce, Stream>(victim, stream);
                 }});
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
  all.push_back({"options", [=] { return use_options(*tall); }});
  all.push_back({"selection", [=] { return select(*tall); }});
  all.push_back({"using a PCA", [=] { return use_pca(*tall); }});
  all.push_back({"using a ridge model", [=] { return use_ridge(*tall); }});
  all.push_back({"using a stream", [=] { return use_stream(*tall); }});
  add_round_trips(all, tall);
  for (const int victim : {0, 2}) add_groups(all, tall, victim);
  return all;
}

}  // namespace

const std::vector<Scenario> &scenarios() {
  static const Scenarios all = all_scenarios();
  return all;
}

}  // namespace scree_test
