// Using a fitted model.
#include "boundary.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

// Calls use(model, options, job). The job has the fit's limit on threads, unless the options give one.
template <class Pointee, class Use>
void use_in_job(const Pointee *handle, const char *name, const Options &options, Job &job, Use use) {
  with_object(handle, name, [&](const auto &model) {
    if (job.threads.limit == 0) job.threads = model.threads();
    use(model, options, job);
  });
}

template <class Pointee, class Use>
scree_status use_model(const Pointee *handle, const char *name, const scree_options *options, Use use) {
  return guarded(
      [&] { run_job(options, [&](const Options &chosen, Job &job) { use_in_job(handle, name, chosen, job, use); }); });
}

template <class Pointee>
scree_status get_field(const Pointee *handle, const char *name, int32_t field, scree_array *view) {
  return guarded([&] {
    scree_array &out = given(view, "view");
    const In<> found = with_object(handle, name, [&](const auto &model) { return model.field(field); });
    out = scree_strided(found.data, SCREE_F64, found.rows, found.cols, found.row_stride, found.col_stride);
  });
}

template <class Pointee>
int32_t route_of(const Pointee *handle) {
  int32_t route = 0;
  if (handle != nullptr)
    guarded([&] { route = with_object(handle, "the model", [](const auto &model) { return model.route(); }); });
  return route;
}

template <class Pointee>
scree_status copy_model(const Pointee *handle, const char *name, Pointee **out) {
  return create(out, [&] {
    return with_object(handle, name,
                       [&](const auto &model) { return Record::is_image(handle) ? Pointee(model.copy()) : *handle; });
  });
}

}  // namespace

scree_status scree_pca_scores(const scree_pca *pca, const scree_array *x, const scree_array *scores) {
  return scree_pca_scores_with(pca, x, scores, nullptr);
}

scree_status scree_pca_scores_with(const scree_pca *pca, const scree_array *x, const scree_array *scores,
                                   const scree_options *options) {
  return use_model(pca, "pca", options,
                   [&](const Pca &model, const Options &chosen, Job &job) { model.scores(x, scores, chosen, job); });
}

scree_status scree_pca_reconstruct(const scree_pca *pca, const scree_array *scores, const scree_array *x) {
  return use_model(pca, "pca", nullptr,
                   [&](const Pca &model, const Options &, Job &job) { model.reconstruct(scores, x, job); });
}

scree_status scree_pca_distances(const scree_pca *pca, const scree_array *x, const scree_array *t2,
                                 const scree_array *q) {
  return scree_pca_distances_with(pca, x, t2, q, nullptr);
}

scree_status scree_pca_distances_with(const scree_pca *pca, const scree_array *x, const scree_array *t2,
                                      const scree_array *q, const scree_options *options) {
  return use_model(pca, "pca", options,
                   [&](const Pca &model, const Options &chosen, Job &job) { model.distances(x, t2, q, chosen, job); });
}

scree_status scree_pca_truncate(const scree_pca *pca, int64_t components, double variance, scree_pca **out) {
  return create(out, [&] {
    return with_object(pca, "pca", [&](const Pca &model) { return model.truncated(components, variance); });
  });
}

scree_status scree_pca_get(const scree_pca *pca, int32_t field, scree_array *view) {
  return get_field(pca, "pca", field, view);
}

int32_t scree_pca_route(const scree_pca *pca) { return route_of(pca); }

scree_status scree_pca_copy(const scree_pca *pca, scree_pca **out) { return copy_model(pca, "pca", out); }

void scree_pca_free(scree_pca *pca) { delete pca; }

scree_status scree_ridge_predict(const scree_ridge *ridge, const scree_array *x, const scree_array *y) {
  return scree_ridge_predict_with(ridge, x, y, nullptr);
}

scree_status scree_ridge_predict_with(const scree_ridge *ridge, const scree_array *x, const scree_array *y,
                                      const scree_options *options) {
  return use_model(ridge, "ridge", options,
                   [&](const Ridge &model, const Options &chosen, Job &job) { model.predict(x, y, chosen, job); });
}

scree_status scree_ridge_predict_se(const scree_ridge *ridge, const scree_array *x, const scree_array *se) {
  return scree_ridge_predict_se_with(ridge, x, se, nullptr);
}

scree_status scree_ridge_predict_se_with(const scree_ridge *ridge, const scree_array *x, const scree_array *se,
                                         const scree_options *options) {
  return use_model(ridge, "ridge", options,
                   [&](const Ridge &model, const Options &chosen, Job &job) { model.predict_se(x, se, chosen, job); });
}

scree_status scree_ridge_with_spectrum(const scree_ridge *ridge, const scree_options *options, scree_ridge **out) {
  return create_by_job(options, out, [&](const Options &chosen, Job &job) {
    chosen.allow_only(0, "finding a model's spectrum");
    std::optional<Ridge> made;
    use_in_job(ridge, "ridge", chosen, job,
               [&](const Ridge &model, const Options &, Job &) { made = model.with_spectrum(job); });
    return std::move(*made);
  });
}

scree_status scree_ridge_get(const scree_ridge *ridge, int32_t field, scree_array *view) {
  return get_field(ridge, "ridge", field, view);
}

int32_t scree_ridge_route(const scree_ridge *ridge) { return route_of(ridge); }

scree_status scree_ridge_copy(const scree_ridge *ridge, scree_ridge **out) { return copy_model(ridge, "ridge", out); }

void scree_ridge_free(scree_ridge *ridge) { delete ridge; }
