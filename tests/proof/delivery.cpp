#include "proof/delivery.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "proof/thread_group.hpp"

namespace scree_test {
namespace {

// Some consecutive rows of a case, as a caller would hold them.
struct Share {
  Array x;
  Array y;
  Matrix weights;
  Settings settings;
};

Settings shared_settings(const Case &drawn, Settings more) {
  Problem options_alone{.center = drawn.problem.center, .scale = drawn.problem.scale};
  if (drawn.task == Task::svd) options_alone.center = true;  // which is to say no option: scree_svd takes none
  for (const Setting &setting : options_alone.settings()) more.push_back(setting);
  if (drawn.delivery == Delivery::forced) more.emplace_back(SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD);
  return more;
}

// The rows in `count` shares of any size, 0 included.
std::vector<Share> split(Case &drawn, Index count, const Settings &more = {}) {
  const Problem &problem = drawn.problem;
  std::vector<Index> cuts{0, problem.x.rows()};
  while (std::ssize(cuts) <= count) cuts.push_back(drawn.between(0, problem.x.rows()));
  std::ranges::sort(cuts);
  const bool by_folds = std::ranges::count(more, Setting{SCREE_OPT_CV, SCREE_CV_FOLDS}) > 0;

  std::vector<Share> shares;
  for (Index at = 0; at < count; ++at) {
    const auto part = [&](const Matrix &all) {
      return all.empty() ? all : all.block(cuts[at], 0, cuts[at + 1] - cuts[at], all.cols());
    };
    Settings settings = shared_settings(drawn, more) + Setting{SCREE_OPT_THREADS, drawn.between(1, 3)};
    if (!problem.weights.empty()) settings.emplace_back(SCREE_OPT_WEIGHTS, part(problem.weights));
    if (by_folds) settings.emplace_back(SCREE_OPT_FOLDS, part(drawn.folds));
    shares.push_back({Array(part(problem.x), drawn.layout()), Array(part(problem.y), drawn.layout()),
                      part(problem.weights), std::move(settings)});
  }
  return shares;
}

// Batches go to either of two streams. One is saved and loaded, and then they are merged.
Stream streamed(Case &drawn) {
  const Problem &problem = drawn.problem;
  const Stream first(problem.x.cols(), problem.y.cols());
  const Stream second(problem.x.cols(), problem.y.cols());
  const Index batches = drawn.chance(0.2) ? std::min<Index>(problem.x.rows(), 200) : drawn.between(1, 5);
  for (const Share &share : split(drawn, batches)) {
    const Array weights(share.weights);
    require(scree_stream_add(drawn.chance(0.5) ? first : second, share.x,
                             problem.y.empty() ? nullptr : share.y.operator->(),
                             problem.weights.empty() ? nullptr : weights.operator->()));
  }
  const Bytes saved = to_bytes(first);
  Stream resumed(scree_stream_from_bytes, saved.data(), std::ssize(saved));
  require(scree_stream_merge(resumed, second));
  return resumed;
}

// `fit` takes a group and a rank's share. Every rank must end with the same bytes.
template <class Model, class Fit>
Model on_ranks(Case &drawn, const Settings &more, Fit fit) {
  const std::vector<Share> shares = split(drawn, drawn.between(1, 8), more);
  drawn.story << ", " << shares.size() << " ranks";
  std::vector<std::optional<Model>> models(shares.size());
  run_ranks(static_cast<int>(shares.size()),
            [&](const scree_group *group) { models[group->rank] = fit(group, shares[group->rank]); });
  for (const std::optional<Model> &model : models) {
    if (to_bytes(model.value()) != to_bytes(models[0].value())) throw std::logic_error("the ranks' models differ");
  }
  return std::move(models.back().value());
}

}  // namespace

Svd deliver_svd(Case &drawn, Index k) {
  const std::vector<Share> all = split(drawn, 1);
  return svd(all[0].x, k, all[0].settings);
}

Pca deliver_pca(Case &drawn, Index components, double variance) {
  if (drawn.delivery == Delivery::stream) return streamed(drawn).pca(components, variance, shared_settings(drawn, {}));
  if (drawn.delivery == Delivery::ranks) {
    return on_ranks<Pca>(drawn, {}, [&](const scree_group *group, const Share &share) {
      return Pca(scree_group_pca_fit, group, share.x, components, variance, Options(share.settings));
    });
  }
  const std::vector<Share> all = split(drawn, 1);
  return fit_pca(all[0].x, components, variance, all[0].settings);
}

Ridge deliver_ridge(Case &drawn, double lambda) {
  if (drawn.delivery == Delivery::stream) return streamed(drawn).ridge(lambda, shared_settings(drawn, {}));
  if (drawn.delivery == Delivery::ranks) {
    return on_ranks<Ridge>(drawn, {}, [&](const scree_group *group, const Share &share) {
      return Ridge(scree_group_ridge_fit, group, share.x, share.y, lambda, Options(share.settings));
    });
  }
  const std::vector<Share> all = split(drawn, 1);
  return fit_ridge(all[0].x, all[0].y, lambda, all[0].settings);
}

Ridge deliver_cv(Case &drawn, const Matrix &lambdas, std::int32_t method) {
  const Array grid(lambdas);
  if (drawn.delivery == Delivery::stream) {
    return Ridge(scree_stream_ridge_cv, streamed(drawn), grid, Options(shared_settings(drawn, {})));
  }
  const Settings more{{SCREE_OPT_CV, method}};
  if (drawn.delivery == Delivery::ranks) {
    return on_ranks<Ridge>(drawn, more, [&](const scree_group *group, const Share &share) {
      return Ridge(scree_group_ridge_cv, group, share.x, share.y, grid, Options(share.settings));
    });
  }
  const std::vector<Share> all = split(drawn, 1, more);
  return fit_ridge_cv(all[0].x, all[0].y, lambdas, all[0].settings);
}

}  // namespace scree_test
