// Using a fitted model.
#include "boundary.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

template <class Handle>
scree_status get_field(const Handle *handle, const char *name, int32_t field, scree_array *view) {
  return guarded([&] {
    scree_array &out = given(view, "view");
    const In<> found = given(handle, name).get().field(field);
    out = scree_strided(found.data, SCREE_F64, found.rows, found.cols, found.row_stride, found.col_stride);
  });
}

}  // namespace

scree_status scree_pca_scores(const scree_pca *pca, const scree_array *x, const scree_array *scores) {
  return guarded([&] { given(pca, "pca").get().scores(x, scores); });
}

scree_status scree_pca_reconstruct(const scree_pca *pca, const scree_array *scores, const scree_array *x) {
  return guarded([&] { given(pca, "pca").get().reconstruct(scores, x); });
}

scree_status scree_pca_distances(const scree_pca *pca, const scree_array *x, const scree_array *t2,
                                 const scree_array *q) {
  return guarded([&] { given(pca, "pca").get().distances(x, t2, q); });
}

scree_status scree_pca_truncate(const scree_pca *pca, int64_t components, double variance, scree_pca **out) {
  return create(out, [&] { return given(pca, "pca").get().truncated(components, variance); });
}

scree_status scree_pca_get(const scree_pca *pca, int32_t field, scree_array *view) {
  return get_field(pca, "pca", field, view);
}

int32_t scree_pca_route(const scree_pca *pca) { return pca != nullptr ? pca->get().route() : 0; }

scree_status scree_pca_copy(const scree_pca *pca, scree_pca **out) {
  return create(out, [&] { return given(pca, "pca"); });
}

void scree_pca_free(scree_pca *pca) { delete pca; }

scree_status scree_ridge_predict(const scree_ridge *ridge, const scree_array *x, const scree_array *y) {
  return guarded([&] { given(ridge, "ridge").get().predict(x, y); });
}

scree_status scree_ridge_predict_se(const scree_ridge *ridge, const scree_array *x, const scree_array *se) {
  return guarded([&] { given(ridge, "ridge").get().predict_se(x, se); });
}

scree_status scree_ridge_get(const scree_ridge *ridge, int32_t field, scree_array *view) {
  return get_field(ridge, "ridge", field, view);
}

int32_t scree_ridge_route(const scree_ridge *ridge) { return ridge != nullptr ? ridge->get().route() : 0; }

scree_status scree_ridge_copy(const scree_ridge *ridge, scree_ridge **out) {
  return create(out, [&] { return given(ridge, "ridge"); });
}

void scree_ridge_free(scree_ridge *ridge) { delete ridge; }
