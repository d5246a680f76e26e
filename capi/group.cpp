// Fits over a group of ranks: each summarises its rows, the summaries are merged, and all take the root's model.
#include <scree/scree_group.h>

#include "boundary.hpp"
#include "factor/summarize.hpp"
#include "lapack/svd.hpp"
#include "models/ridge_fit.hpp"
#include "models/summary_io.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

enum class Call : std::uint8_t { pca, ridge, ridge_cv, stream };

// What must be the same on every rank. Each call fills in its own.
struct Terms {
  Call call;
  Index features = 0;
  Index targets = 0;
  Index components = 0;
  double variance = 0;
  double lambda = 0;
  Values lambdas = {};
};

void require_agreement(const Peers &peers, const Terms &terms, const Options &options) {
  struct Term {
    const char *name;
    double value;
    bool readable = true;
  };
  std::vector<Term> mine{{"the function that is called", real(static_cast<Index>(terms.call)), false},
                         {"the number of columns of x", real(terms.features)},
                         {"the number of targets", real(terms.targets)},
                         {"components", real(terms.components)},
                         {"variance", terms.variance},
                         {"lambda", terms.lambda},
                         {"lambdas", fingerprint(terms.lambdas), false},
                         {"the use of SCREE_OPT_FOLDS", options.has(SCREE_OPT_FOLDS) ? 1.0 : 0.0, false}};
  for (int key = 1; key <= Options::kLastKey; ++key) {
    const bool is_local = (keys(key) & keys(SCREE_OPT_WEIGHTS, SCREE_OPT_FOLDS, SCREE_OPT_THREADS)) != 0;
    if (!is_local) mine.push_back({Options::name(key), options.fingerprint(key), false});
  }
  Vector first(mine.size());
  std::ranges::transform(mine, first.begin(), &Term::value);
  peers.share(std::span(first));
  for (std::size_t i = 0; i < mine.size(); ++i) {
    if (mine[i].value == first[i]) continue;
    require(mine[i].readable, SCREE_ERROR_RANKS, mine[i].name, " differs from that on rank 0");
    fail(SCREE_ERROR_RANKS, mine[i].name, " is ", mine[i].value, ", but ", first[i], " on rank 0");
  }
}

// Every step that can fail, the handle's allocation too, comes before the ranks' last agreement.
template <class Handle, class Make>
scree_status create_together(const scree_group *group, Handle **out, Make make) {
  return guarded([&] {
    if (out != nullptr) *out = nullptr;
    const Peers peers{Link(group)};
    std::unique_ptr<Handle> made;
    const auto work = [&] {
      given(out, "out");
      made = std::make_unique<Handle>(make(peers));
    };
    peers.together(std::cref(work));
    *out = made.release();
  });
}

template <class Model, class Fit>
Model fit_together(const Peers &peers, const scree_array *x, const scree_array *y, Terms terms, const Options &options,
                   Keys taken, Fit fit) {
  const Table rows = Table::input(x, "x", Empty::no_rows);
  const Table targets = terms.call == Call::pca ? Table() : Table::input(y, "y", Empty::no_rows);
  options.allow_only(taken | keys(SCREE_OPT_WEIGHTS), "this fit across ranks");
  lapack::check_short_side(rows.cols(), rows.cols());
  const Sample sample = weighted_sample(rows, targets, options, true);
  terms.features = sample.features();
  terms.targets = sample.targets();
  require_agreement(peers, terms, options);

  Job job = options.job(peers);
  const Partial summary = reduce(triangular_summary(sample, job), peers, job.threads);
  require(summary.mass.rows > 0, SCREE_ERROR_SHAPE, "x is empty: no rank has a row of positive weight");
  // Signs and roundings vary with the processor, so only the root's result counts. The others help with held-out rows.
  const Source source{&sample, &summary};
  if (terms.call == Call::ridge_cv && !peers.is_root()) fit(source, job);
  Model model(from_root(peers, Model::kKind, [&] { return fit(source, job).to_record().to_bytes(); }), job.threads);
  job.finish();
  return model;
}

}  // namespace

scree_status scree_options_set_group(scree_options *options, const scree_group *group) {
  return guarded([&] { given(options, "options").value.link = group != nullptr ? Link(group) : Link(); });
}

scree_status scree_group_pca_fit(const scree_group *group, const scree_array *x, int64_t components, double variance,
                                 const scree_options *options, scree_pca **out) {
  return create_together(group, out, [&](const Peers &peers) {
    const PcaRequest request(components, variance, options_or_defaults(options));
    return fit_together<Pca>(peers, x, nullptr, {.call = Call::pca, .components = components, .variance = variance},
                             request.options, PcaRequest::kOptions,
                             [&](const Source &source, Job &job) { return Pca(source, request, job); });
  });
}

scree_status scree_group_ridge_fit(const scree_group *group, const scree_array *x, const scree_array *y, double lambda,
                                   const scree_options *options, scree_ridge **out) {
  return create_together(group, out, [&](const Peers &peers) {
    const Options &chosen = options_or_defaults(options);
    check_lambda(lambda);
    return fit_together<Ridge>(peers, x, y, {.call = Call::ridge, .lambda = lambda}, chosen, kRidgeFitOptions,
                               [&](const Source &source, Job &job) { return fit_ridge(source, lambda, chosen, job); });
  });
}

scree_status scree_group_ridge_cv(const scree_group *group, const scree_array *x, const scree_array *y,
                                  const scree_array *lambdas, const scree_options *options, scree_ridge **out) {
  return create_together(group, out, [&](const Peers &peers) {
    const Options &chosen = options_or_defaults(options);
    const Vector grid = lambdas != nullptr ? lambda_grid(lambdas) : Vector();
    return fit_together<Ridge>(peers, x, y, {.call = Call::ridge_cv, .lambdas = grid}, chosen,
                               kRidgeCvOptions | kFoldOptions,
                               [&](const Source &source, Job &job) { return fit_ridge_cv(source, grid, chosen, job); });
  });
}

scree_status scree_group_stream_reduce(const scree_group *group, const scree_stream *stream, scree_stream **out) {
  return create_together(group, out, [&](const Peers &peers) {
    const Stream &mine = given(stream, "stream").get();
    require_agreement(peers, {Call::stream, mine.features(), mine.targets()}, options_or_defaults(nullptr));
    return Stream(reduce(mine.summary({}), peers, {}));
  });
}
