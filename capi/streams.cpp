// Streams.
#include "boundary.hpp"
#include "ridge/fit.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

// `prepare` gives a Stream::Change, which is committed once every rank has its own.
template <class Prepare>
scree_status change_handle(scree_stream *handle, const char *name, const scree_options *options, Prepare prepare) {
  return guarded([&] {
    Stream::Change change;
    run_job(options, [&](const Options &chosen, Job &job) {
      require(handle == nullptr || !Record::is_image(handle), SCREE_ERROR_VALUE, name,
              " is an image, which only scree_stream_image_add and scree_stream_image_merge change");
      change = prepare(*given(handle, name).object, chosen, job);
    });
    handle->object->commit(std::move(change));
  });
}

template <class Prepare>
scree_status change_image(double *image, const scree_options *options, scree_stream **grown, Prepare prepare) {
  return guarded([&] {
    if (grown != nullptr) *grown = nullptr;
    std::optional<Stream> in_place;
    std::unique_ptr<scree_stream> made;
    Stream::Change change;
    run_job(options, [&](const Options &chosen, Job &job) {
      given(grown, "grown");
      in_place = Stream::over_image(Record::over_image(&given(image, "image"), Stream::kKind, "image"));
      change = prepare(*in_place, chosen, job);
      if (change.replacement) made = std::make_unique<scree_stream>(std::move(*in_place));
    });
    (made ? *made->object : *in_place).commit(std::move(change));
    *grown = made.release();
  });
}

auto adding(const scree_array *x, const scree_array *y, const scree_array *weights) {
  return [=](Stream &stream, const Options &options, Job &job) { return stream.add(x, y, weights, options, job); };
}

auto merging(const scree_stream *from) {
  return [=](Stream &stream, const Options &options, Job &job) {
    return with_object(from, "from", [&](const Stream &other) { return stream.merge(other, options, job); });
  };
}

template <class Fit>
Ridge fit_stream(const scree_stream *handle, const Terms &terms, const Options &options, Keys taken, Job &job,
                 Fit fit) {
  return with_object(handle, "stream", [&](const Stream &stream) {
    options.allow_only(taken, "this fit of a stream");
    require(stream.targets() > 0, SCREE_ERROR_SHAPE, "stream has no targets, which ridge needs");
    return fit(RidgeData{*stream.operator_for(terms, options, job), stream.targets(), nullptr});
  });
}

}  // namespace

scree_status scree_stream_create(int64_t features, int64_t targets, scree_stream **out) {
  return scree_stream_create_with(features, targets, nullptr, out);
}

scree_status scree_stream_create_with(int64_t features, int64_t targets, const scree_options *options,
                                      scree_stream **out) {
  return create_by_job(options, out,
                       [&](const Options &chosen, Job &job) { return Stream(features, targets, chosen, job); });
}

scree_status scree_stream_add(scree_stream *stream, const scree_array *x, const scree_array *y,
                              const scree_array *weights) {
  return scree_stream_add_with(stream, x, y, weights, nullptr);
}

scree_status scree_stream_add_with(scree_stream *stream, const scree_array *x, const scree_array *y,
                                   const scree_array *weights, const scree_options *options) {
  return change_handle(stream, "stream", options, adding(x, y, weights));
}

scree_status scree_stream_image_add(double *image, const scree_array *x, const scree_array *y,
                                    const scree_array *weights, const scree_options *options, scree_stream **grown) {
  return change_image(image, options, grown, adding(x, y, weights));
}

scree_status scree_stream_merge(scree_stream *into, const scree_stream *from) {
  return scree_stream_merge_with(into, from, nullptr);
}

scree_status scree_stream_merge_with(scree_stream *into, const scree_stream *from, const scree_options *options) {
  return change_handle(into, "into", options, merging(from));
}

scree_status scree_stream_image_merge(double *image, const scree_stream *from, const scree_options *options,
                                      scree_stream **grown) {
  return change_image(image, options, grown, merging(from));
}

scree_status scree::core::reduce_streams(const scree_options *options, const scree_stream *stream, scree_stream **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    return with_object(stream, "stream", [&](const Stream &mine) { return mine.reduced(chosen, job); });
  });
}

scree_status scree_stream_copy(const scree_stream *stream, scree_stream **out) {
  return create(out, [&] { return with_object(stream, "stream", [](const Stream &held) { return held.copy(); }); });
}

scree_status scree_stream_shape(const scree_stream *stream, int64_t *rows, int64_t *features, int64_t *targets) {
  return guarded([&] {
    with_object(stream, "stream", [&](const Stream &held) {
      if (rows != nullptr) *rows = held.rows();
      if (features != nullptr) *features = held.features();
      if (targets != nullptr) *targets = held.targets();
    });
  });
}

scree_status scree_stream_pca(const scree_stream *stream, int64_t components, double variance,
                              const scree_options *options, scree_pca **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    const PcaRequest request(components, variance, chosen);
    return with_object(stream, "stream", [&](const Stream &held) { return held.fit_pca(request, job); });
  });
}

scree_status scree_stream_ridge(const scree_stream *stream, double lambda, const scree_options *options,
                                scree_ridge **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    check_lambda(lambda);
    return fit_stream(stream, {.call = "stream_ridge", .lambda = lambda}, chosen, kRidgeFitOptions, job,
                      [&](const RidgeData &data) { return fit_ridge(data, lambda, chosen, job); });
  });
}

scree_status scree_stream_ridge_cv(const scree_stream *stream, const scree_array *lambdas, const scree_options *options,
                                   scree_ridge **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    const Vector grid = lambdas != nullptr ? lambda_grid(lambdas) : Vector();
    return fit_stream(stream, {.call = "stream_ridge_cv", .lambdas = grid}, chosen, kRidgeCvOptions, job,
                      [&](const RidgeData &data) { return fit_ridge_cv(data, grid, chosen, job); });
  });
}

scree_status scree_stream_scores(const scree_stream *stream, const scree_pca *pca, const scree_array *scores) {
  return guarded([&] {
    with_object(stream, "stream", [&](const Stream &held) {
      with_object(pca, "pca", [&](const Pca &model) { held.scores(model, scores); });
    });
  });
}

void scree_stream_free(scree_stream *stream) { delete stream; }
