// Streams.
#include "boundary.hpp"
#include "models/ridge_fit.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

enum class Targets : std::uint8_t { unused, needed };

template <class Fit>
auto fit_stream(const scree_stream *handle, Targets targets, const Options &options, Keys taken, Fit fit) {
  const Stream &stream = given(handle, "stream").get();
  options.allow_only(taken, "this fit of a stream");
  require(stream.rows() > 0, SCREE_ERROR_SHAPE, "stream is empty: it has no rows of positive weight");
  require(targets == Targets::unused || stream.targets() > 0, SCREE_ERROR_SHAPE,
          "stream has no targets, which ridge needs");
  Job job = options.job();
  const Partial summary = stream.summary(job.threads);
  auto model = fit(Source{.summary = &summary}, job);
  job.finish();
  return model;
}

}  // namespace

scree_status scree_stream_create(int64_t features, int64_t targets, scree_stream **out) {
  return create(out, [&] { return Stream(features, targets); });
}

scree_status scree_stream_add(scree_stream *stream, const scree_array *x, const scree_array *y,
                              const scree_array *weights) {
  return scree_stream_add_with(stream, x, y, weights, nullptr);
}

scree_status scree_stream_add_with(scree_stream *stream, const scree_array *x, const scree_array *y,
                                   const scree_array *weights, const scree_options *options) {
  return guarded([&] {
    const Options &chosen = options_or_defaults(options);
    chosen.allow_only(0, "adding to a stream");
    Job job = chosen.job();
    given(stream, "stream").value.add(x, y, weights, job);
  });
}

scree_status scree_stream_merge(scree_stream *into, const scree_stream *from) {
  return guarded([&] { given(into, "into").value.merge(given(from, "from").get()); });
}

scree_status scree_stream_copy(const scree_stream *stream, scree_stream **out) {
  return create(out, [&] { return given(stream, "stream"); });
}

scree_status scree_stream_shape(const scree_stream *stream, int64_t *rows, int64_t *features, int64_t *targets) {
  return guarded([&] {
    const Stream &held = given(stream, "stream").get();
    if (rows != nullptr) *rows = held.rows();
    if (features != nullptr) *features = held.features();
    if (targets != nullptr) *targets = held.targets();
  });
}

scree_status scree_stream_pca(const scree_stream *stream, int64_t components, double variance,
                              const scree_options *options, scree_pca **out) {
  return create(out, [&] {
    const PcaRequest request(components, variance, options_or_defaults(options));
    return fit_stream(stream, Targets::unused, request.options, PcaRequest::kOptions,
                      [&](const Source &source, Job &job) { return Pca(source, request, job); });
  });
}

scree_status scree_stream_ridge(const scree_stream *stream, double lambda, const scree_options *options,
                                scree_ridge **out) {
  return create(out, [&] {
    const Options &chosen = options_or_defaults(options);
    return fit_stream(stream, Targets::needed, chosen, kRidgeFitOptions,
                      [&](const Source &source, Job &job) { return fit_ridge(source, lambda, chosen, job); });
  });
}

scree_status scree_stream_ridge_cv(const scree_stream *stream, const scree_array *lambdas, const scree_options *options,
                                   scree_ridge **out) {
  return create(out, [&] {
    const Options &chosen = options_or_defaults(options);
    const Vector grid = lambdas != nullptr ? lambda_grid(lambdas) : Vector();
    return fit_stream(stream, Targets::needed, chosen, kRidgeCvOptions,
                      [&](const Source &source, Job &job) { return fit_ridge_cv(source, grid, chosen, job); });
  });
}

void scree_stream_free(scree_stream *stream) { delete stream; }
