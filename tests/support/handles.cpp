#include "support/handles.hpp"

#include <algorithm>
#include <string>

namespace scree_test {
namespace {

template <class Get, class Model>
Matrix field_of(Get get, const Model &model, std::int32_t field) {
  scree_array view{};
  require(get(model, field, &view));
  return Matrix(view);
}

Array output_for(const Array &input, Index rows, Index cols) {
  return Array::output(rows, cols, input->type == SCREE_F32 ? SCREE_F32 : SCREE_F64);
}

template <class Apply, class Model>
Matrix applied(Apply apply, const Model &model, const Array &input, Index cols) {
  const Array result = output_for(input, input->rows, cols);
  require(apply(model, input, result));
  return result.values();
}

template <class Write, class Object>
Bytes bytes_of(Write write, const Object &object) {
  Index size = 0;
  require(write(object, nullptr, 0, &size));
  Bytes bytes(static_cast<std::size_t>(size));
  require(write(object, bytes.data(), size, &size));
  return bytes;
}

template <class Read, class Object>
Object through_bytes(Read read, const Object &object) {
  const Bytes bytes = to_bytes(object);
  return Object(read, bytes.data(), std::ssize(bytes));
}

}  // namespace

const scree_array *unless_empty(const Array &array) {
  return array->cols == 0 ? nullptr : static_cast<const scree_array *>(array);
}

Refusal::Refusal(scree_status refused)
    : std::runtime_error(std::string(scree_status_name(refused)) + ": " + scree_last_error()), status(refused) {}

void require(scree_status status) {
  if (status != SCREE_OK) throw Refusal(status);
}

Settings operator+(Settings settings, const Setting &more) {
  settings.push_back(more);
  return settings;
}

Settings operator+(Settings settings, const Settings &more) {
  settings.insert(settings.end(), more.begin(), more.end());
  return settings;
}

Options::Options(const Settings &settings, const scree_group *group) : Handle(scree_options_create) {
  if (group != nullptr) require(scree_options_set_group(*this, group));
  for (const auto &[key, value] : settings) {
    if (const auto *whole = std::get_if<std::int64_t>(&value)) require(scree_options_set_int(*this, key, *whole));
    if (const auto *real = std::get_if<double>(&value)) require(scree_options_set_real(*this, key, *real));
    if (const auto *array = std::get_if<Matrix>(&value)) require(scree_options_set_array(*this, key, Array(*array)));
  }
}

Matrix Pca::operator[](std::int32_t field) const { return field_of(scree_pca_get, *this, field); }
Index Pca::count() const { return (*this)[SCREE_PCA_SINGULAR_VALUES].rows(); }
Matrix Pca::scores(const Array &x) const { return applied(scree_pca_scores, *this, x, count()); }

Matrix Pca::reconstruct(const Array &scores) const {
  return applied(scree_pca_reconstruct, *this, scores, (*this)[SCREE_PCA_MEAN].rows());
}

std::pair<Matrix, Matrix> Pca::distances(const Array &x) const {
  const Array t2 = output_for(x, x->rows, 1);
  const Array q = output_for(x, x->rows, 1);
  require(scree_pca_distances(*this, x, t2, q));
  return {t2.values(), q.values()};
}

Matrix Ridge::operator[](std::int32_t field) const { return field_of(scree_ridge_get, *this, field); }

Matrix Ridge::predict(const Array &x) const {
  return applied(scree_ridge_predict, *this, x, (*this)[SCREE_RIDGE_INTERCEPT].rows());
}

Matrix Ridge::predict_se(const Array &x) const {
  return applied(scree_ridge_predict_se, *this, x, (*this)[SCREE_RIDGE_INTERCEPT].rows());
}

Stream::Stream(Index features, Index targets) : Handle(scree_stream_create, features, targets) {}

Stream::Stream(Index features, Index targets, const Options &options)
    : Handle(scree_stream_create_with, features, targets, options) {}

void Stream::add(const Matrix &x, const Matrix &y, const Matrix &weights, Index batch) {
  if (batch == 0) batch = x.rows();
  for (Index first = 0; first < x.rows(); first += batch) {
    const auto part = [&](const Matrix &all) {
      return Array(all.empty() ? all : all.block(first, 0, std::min(batch, x.rows() - first), all.cols()));
    };
    require(scree_stream_add(*this, part(x), unless_empty(part(y)), unless_empty(part(weights))));
  }
}

Index Stream::rows() const {
  Index count = -1;
  require(scree_stream_shape(*this, &count, nullptr, nullptr));
  return count;
}

Pca Stream::pca(Index components, double variance, const Settings &settings) const {
  return Pca(scree_stream_pca, *this, components, variance, Options(settings));
}

Ridge Stream::ridge(double lambda, const Settings &settings) const {
  return Ridge(scree_stream_ridge, *this, lambda, Options(settings));
}

Matrix Stream::scores(const Pca &pca) const {
  const Array result = Array::output(rows(), pca.count());
  require(scree_stream_scores(*this, pca, result));
  return result.values();
}

Svd svd(const Array &a, Index k, const Settings &settings) {
  if (k == 0) k = std::min(a->rows, a->cols);
  const Array u = output_for(a, a->rows, k);
  const Array s = output_for(a, k, 1);
  const Array vt = output_for(a, k, a->cols);
  require(scree_svd(a, Options(settings), u, s, vt));
  return {.u = u.values(), .s = s.values(), .vt = vt.values()};
}

Pca fit_pca(const Array &x, Index components, double variance, const Settings &settings) {
  return Pca(scree_pca_fit, x, components, variance, Options(settings));
}

Ridge fit_ridge(const Array &x, const Array &y, double lambda, const Settings &settings) {
  return Ridge(scree_ridge_fit, x, y, lambda, Options(settings));
}

Ridge fit_ridge_cv(const Array &x, const Array &y, const Matrix &lambdas, const Settings &settings) {
  return Ridge(scree_ridge_cv, x, y, unless_empty(lambdas), Options(settings));
}

Bytes to_bytes(const Pca &pca) { return bytes_of(scree_pca_to_bytes, pca); }
Bytes to_bytes(const Ridge &ridge) { return bytes_of(scree_ridge_to_bytes, ridge); }
Bytes to_bytes(const Stream &stream) { return bytes_of(scree_stream_to_bytes, stream); }

Pca reloaded(const Pca &pca) { return through_bytes(scree_pca_from_bytes, pca); }
Ridge reloaded(const Ridge &ridge) { return through_bytes(scree_ridge_from_bytes, ridge); }
Stream reloaded(const Stream &stream) { return through_bytes(scree_stream_from_bytes, stream); }

}  // namespace scree_test
