#include <array>
#include <stdexcept>

#include "proof/scenario_parts.hpp"
#include "support/thread_group.hpp"

namespace scree_test {
namespace {

struct Rank {
  const scree_group *group;
  bool is_victim;

  template <auto call>
  [[nodiscard]] auto *function() const {
    return is_victim ? exposed<call, Exposure::Reach::thread> : call;
  }
};

// `work` returns what every rank holds. All must end alike, and a refusal must name the rank that the fault struck.
Matrix in_group(int victim, const std::function<Matrix(Rank)> &work) {
  struct Ending {
    scree_status status = SCREE_OK;
    std::string message;
    Matrix results;
  };
  std::array<Ending, 4> endings;
  run_ranks(endings.size(), [&](const scree_group *group) {
    Ending &mine = endings.at(group->rank);
    try {
      mine.results = work({group, group->rank == victim});
    } catch (const Refusal &refusal) {
      mine.status = refusal.status;
      mine.message = scree_last_error();
    }
  });
  for (const Ending &ending : endings) {
    if (ending.status != endings[0].status || ending.results != endings[0].results) {
      throw std::logic_error("the ranks ended differently: '" + endings[0].message + "' and '" + ending.message + "'");
    }
    if (ending.status != SCREE_OK && ending.message.find("rank " + std::to_string(victim)) == std::string::npos) {
      throw std::logic_error("the message does not name the rank: " + ending.message);
    }
  }
  require(endings[0].status);
  return endings[0].results;
}

Options split_by(std::int32_t side, Rank rank, const Settings &more = {}) {
  return Options(more + Setting{SCREE_OPT_SPLIT, side}, rank.group);
}

// Every rank passes the same data, so the whole is four copies of it, above or beside each other.
Matrix decompose(const Data &data, std::int32_t side, Rank rank) {
  const Array s = Array::output(2, 1), scores = Array::output(data.x->rows, 2);
  require(rank.function<scree_svd>()(data.x, split_by(side, rank), nullptr, s, nullptr));
  const Pca pca(rank.function<scree_pca_fit>(), data.x, 2, 0, split_by(side, rank));
  require(rank.function<scree_pca_scores_with>()(pca, data.x, scores, split_by(side, rank)));
  return in_a_row({s.values(), scores.values()});
}

Matrix regress(const Data &data, std::int32_t side, Rank rank) {
  const Array fitted_values = Array::output(data.x->rows, 2);
  const Ridge ridge(rank.function<scree_ridge_fit>(), data.x, data.y, 1, split_by(side, rank));
  require(rank.function<scree_ridge_predict_with>()(ridge, data.x, fitted_values, split_by(side, rank)));
  return in_a_row({fitted_values.values()});
}

Matrix validate(const Data &data, std::int32_t side, Rank rank, std::int32_t method) {
  Settings settings{{SCREE_OPT_CV, method}};
  if (method == SCREE_CV_FOLDS) settings.emplace_back(SCREE_OPT_FOLD_COUNT, 2);
  const Ridge ridge(rank.function<scree_ridge_cv>(), data.x, data.y, Array(column({0.1, 10})),
                    split_by(side, rank, settings));
  return in_a_row({ridge[SCREE_RIDGE_CV_ERROR], ridge[SCREE_RIDGE_INTERCEPT]});
}

Matrix in_situ(const Data &data, Rank rank, const Settings &kind) {
  const Options options = split_by(SCREE_SPLIT_COLUMNS, rank);
  const Stream stream(rank.function<scree_stream_create_with>(), data.x->cols, 0,
                      split_by(SCREE_SPLIT_COLUMNS, rank, kind));
  const Bytes before = to_bytes(stream);
  const scree_status status = rank.function<scree_stream_add_with>()(stream, data.x, nullptr, nullptr, options);
  if (status != SCREE_OK && to_bytes(stream) != before)
    throw std::logic_error("a refused call changed a rank's stream");
  require(status);
  return in_a_row({Pca(rank.function<scree_stream_pca>(), stream, 2, 0, options)[SCREE_PCA_SINGULAR_VALUES]});
}

Matrix reduce(const Data &data, Rank rank) {
  Stream stream(data.x->cols, 2);
  stream.add(data.values, data.y.values());
  const Stream all(rank.function<scree_group_stream_reduce>(), rank.group, stream);
  return in_a_row({all.ridge(1)[SCREE_RIDGE_COEF]});  // results_of would open every rank to faults
}

}  // namespace

void add_groups(Scenarios &all, const std::shared_ptr<const Data> &data, int victim) {
  const auto add = [&](const std::string &name, const std::function<Matrix(Rank)> &work) {
    all.push_back(
        {name + " of " + data->name + " on rank " + std::to_string(victim), [=] { return in_group(victim, work); }});
  };
  const std::int32_t side = data->x->rows > data->x->cols ? SCREE_SPLIT_ROWS : SCREE_SPLIT_COLUMNS;
  add("decompositions", [=](Rank rank) { return decompose(*data, side, rank); });
  add("ridge", [=](Rank rank) { return regress(*data, side, rank); });
  for (const std::int32_t method : {SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS}) {
    add("cv " + std::to_string(method), [=](Rank rank) { return validate(*data, side, rank, method); });
  }
  if (side == SCREE_SPLIT_ROWS) return add("a stream's reduction", [=](Rank rank) { return reduce(*data, rank); });
  add("a stream", [=](Rank rank) { return in_situ(*data, rank, {}); });
  add("a limited stream", [=](Rank rank) { return in_situ(*data, rank, {{SCREE_OPT_COMPONENTS, 2}}); });
}

}  // namespace scree_test
