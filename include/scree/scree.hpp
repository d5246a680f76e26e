// Scree for C++17 and later: scree.h with RAII and exceptions. SPDX-License-Identifier: BSD-3-Clause
//
//   const scree::View x = scree::rows(data.data(), n, p);
//   const scree::Matrix scores = scree::Pca::fit(x, 2).scores(x);
//
// scree.h documents each call's shapes and options.
#ifndef SCREE_SCREE_HPP
#define SCREE_SCREE_HPP

#include <scree/scree.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <scree/cxx/arrays.hpp>
#include <scree/cxx/error.hpp>
#include <scree/cxx/options.hpp>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace scree {
inline namespace cxx2 {

// A number of components. It takes no fraction, which would become 0 and so mean all of them.
struct Count {
  int64_t value = 0;

  Count() = default;
  template <class T, std::enable_if_t<std::is_convertible_v<T, int64_t> && !std::is_floating_point_v<T>, int> = 0>
  Count(T count) : value(static_cast<int64_t>(count)) {}
  template <class T, std::enable_if_t<std::is_floating_point_v<T>, int> = 0>
  Count(T) = delete;  // a share of the variance is the next argument, as in Pca::fit(x, 0, 0.95)
};

namespace detail {

template <class Array>
const scree_array *pointer(const std::optional<Array> &array) {
  return array ? &*array : nullptr;
}

// The handle made by function(arguments..., &out).
template <class Handle, class Function, class... Arguments>
Handle *make(Function function, Arguments... arguments) {
  Handle *out = nullptr;
  check(function(arguments..., &out));
  return out;
}

// The model or stream made by function(arguments..., options, &out).
template <class Model, class Function, class... Arguments>
Model fit(const Options &options, Function function, Arguments... arguments) {
  typename Model::Handle *out = nullptr;
  call(options, function, arguments..., kOptionsHere, &out);
  return Model(out);
}

// Ownership and saving, the same for models and streams.
template <class Self, class H, auto Free, auto Copy, auto Memory, auto Save, auto Load, auto ToBytes, auto FromBytes>
class Object {
 public:
  using Handle = H;
  // Takes over a handle from the C ABI, such as a model from scree_mpi.h.
  explicit Object(Handle *owned) : handle_(owned, Free) {}  // NOLINT(bugprone-crtp-*): inherited, so it is public
  // Leaves the handle to its owner.
  static Self copy_of(const Handle *other) { return Self(make<Handle>(Copy, other)); }
  static Self load(const std::string &path) { return Self(make<Handle>(Load, path.c_str())); }
  static Self from_bytes(const void *bytes, size_t size) {
    return Self(make<Handle>(FromBytes, bytes, static_cast<int64_t>(size)));
  }
  void save(const std::string &path) const { check(Save(handle(), path.c_str())); }
  [[nodiscard]] std::vector<std::byte> to_bytes() const {
    int64_t size = 0;
    check(ToBytes(handle(), nullptr, 0, &size));
    std::vector<std::byte> bytes(static_cast<size_t>(size));
    check(ToBytes(handle(), bytes.data(), size, &size));
    return bytes;
  }
  // The bytes that the library holds for it.
  [[nodiscard]] int64_t memory() const { return Memory(handle()); }
  [[nodiscard]] const Handle *handle() const { return handle_.get(); }

 protected:
  template <class Get>
  [[nodiscard]] Field field(Get get, int32_t which) const {
    scree_array view{};
    check(get(handle(), which, &view));
    return {view, handle_};
  }
  [[nodiscard]] Handle *writable() { return handle_.get(); }

 private:
  std::shared_ptr<Handle> handle_;
};

}  // namespace detail

// ---- SVD and selection ----

struct Svd {
  Matrix u, s, vt;
};

inline void svd(const View &a, const std::optional<Output> &u, const Output &s, const std::optional<Output> &vt,
                const Options &options = {}) {
  detail::call(options, scree_svd, &a, detail::kOptionsHere, detail::pointer(u), &s, detail::pointer(vt));
}

// The leading k triplets, or all min(n, p) for 0. A rank does not know both n and p, so a collective call needs k.
inline Svd svd(const View &a, Count triplets = {}, const Options &options = {}) {
  const int64_t k = triplets.value == 0 && !options.comm ? std::min(a.rows, a.cols) : triplets.value;
  Svd result{{a.rows, k}, {k, 1}, {k, a.cols}};
  svd(a, result.u.output(), result.s.output(), result.vt.output(), options);
  return result;
}

inline int64_t select_rank(const View &s, int64_t height, int64_t width, int32_t rule, double threshold = 0) {
  int64_t rank = 0;
  check(scree_select_rank(&s, height, width, rule, threshold, &rank));
  return rank;
}

// 1 for each column whose variance is above min_variance, else 0.
inline std::vector<int32_t> select_columns(const View &x, double min_variance, const Options &options = {}) {
  std::vector<int32_t> keep(static_cast<size_t>(std::max<int64_t>(x.cols, 0)));
  const Output flags(keep);
  detail::call(options, scree_select_columns, &x, min_variance, detail::kOptionsHere, &flags);
  return keep;
}

// ---- Models: immutable, cheap to copy and safe to share between threads ----

class Pca : public detail::Object<Pca, scree_pca, scree_pca_free, scree_pca_copy, scree_pca_memory, scree_pca_save,
                                  scree_pca_load, scree_pca_to_bytes, scree_pca_from_bytes> {
 public:
  struct Distances {
    Matrix t2, q;
  };
  using Object::Object;

  static Pca fit(const View &x, Count components = {}, double variance = 0, const Options &options = {}) {
    return detail::fit<Pca>(options, scree_pca_fit, &x, components.value, variance);
  }
  [[nodiscard]] Pca truncate(Count components, double variance = 0) const {
    return Pca(detail::make<scree_pca>(scree_pca_truncate, handle(), components.value, variance));
  }

  void scores(const View &x, const Output &out, const Options &options = {}) const {
    detail::call(options, scree_pca_scores_with, handle(), &x, &out, detail::kOptionsHere);
  }
  [[nodiscard]] Matrix scores(const View &x, const Options &options = {}) const {
    Matrix result(x.rows, size());
    scores(x, result.output(), options);
    return result;
  }
  void reconstruct(const View &z, const Output &out) const { check(scree_pca_reconstruct(handle(), &z, &out)); }
  [[nodiscard]] Matrix reconstruct(const View &z) const {
    Matrix result(z.rows, get(SCREE_PCA_MEAN).rows);
    reconstruct(z, result.output());
    return result;
  }
  void distances(const View &x, const std::optional<Output> &t2, const std::optional<Output> &q,
                 const Options &options = {}) const {
    detail::call(options, scree_pca_distances_with, handle(), &x, detail::pointer(t2), detail::pointer(q),
                 detail::kOptionsHere);
  }
  [[nodiscard]] Distances distances(const View &x, const Options &options = {}) const {
    Distances result{{x.rows, 1}, {x.rows, 1}};
    distances(x, result.t2.output(), result.q.output(), options);
    return result;
  }

  // Any SCREE_PCA_* field.
  [[nodiscard]] Field get(int32_t which) const { return field(scree_pca_get, which); }
  [[nodiscard]] Field components() const { return get(SCREE_PCA_COMPONENTS); }
  [[nodiscard]] Field singular_values() const { return get(SCREE_PCA_SINGULAR_VALUES); }
  [[nodiscard]] Field variance() const { return get(SCREE_PCA_VARIANCE); }
  [[nodiscard]] Field variance_ratio() const { return get(SCREE_PCA_VARIANCE_RATIO); }
  [[nodiscard]] int64_t size() const { return components().rows; }
  [[nodiscard]] int32_t route() const { return scree_pca_route(handle()); }
};

class Ridge : public detail::Object<Ridge, scree_ridge, scree_ridge_free, scree_ridge_copy, scree_ridge_memory,
                                    scree_ridge_save, scree_ridge_load, scree_ridge_to_bytes, scree_ridge_from_bytes> {
 public:
  struct Path {
    Matrix coef, intercept, df;
  };
  using Object::Object;

  static Ridge fit(const View &x, const View &y, double lambda, const Options &options = {}) {
    return detail::fit<Ridge>(options, scree_ridge_fit, &x, &y, lambda);
  }
  // The best of `lambdas`, or of a search without them.
  static Ridge cv(const View &x, const View &y, const OptionalView &lambdas = {}, const Options &options = {}) {
    return detail::fit<Ridge>(options, scree_ridge_cv, &x, &y, detail::pointer(lambdas));
  }
  static Path path(const View &x, const View &y, const View &lambdas, const Options &options = {}) {
    const int64_t count = lambdas.size();
    Matrix intercept(y.cols, count);  // first, since it checks the product below
    Path result{{x.cols, y.cols * count}, std::move(intercept), {count, 1}};
    const Output coef = result.coef.output();
    const Output offsets = result.intercept.output();
    const Output df = result.df.output();
    detail::call(options, scree_ridge_path, &x, &y, &lambdas, detail::kOptionsHere, &coef, &offsets, &df);
    return result;
  }

  // The same model with its degrees of freedom, shrinkage and singular values computed, in less memory.
  [[nodiscard]] Ridge with_spectrum(const Options &options = {}) const {
    return detail::fit<Ridge>(options, scree_ridge_with_spectrum, handle());
  }

  void predict(const View &x, const Output &out, const Options &options = {}) const {
    detail::call(options, scree_ridge_predict_with, handle(), &x, &out, detail::kOptionsHere);
  }
  [[nodiscard]] Matrix predict(const View &x, const Options &options = {}) const {
    Matrix result(x.rows, coef().cols);
    predict(x, result.output(), options);
    return result;
  }
  void predict_se(const View &x, const Output &out, const Options &options = {}) const {
    detail::call(options, scree_ridge_predict_se_with, handle(), &x, &out, detail::kOptionsHere);
  }
  [[nodiscard]] Matrix predict_se(const View &x, const Options &options = {}) const {
    Matrix result(x.rows, coef().cols);
    predict_se(x, result.output(), options);
    return result;
  }

  // Any SCREE_RIDGE_* field.
  [[nodiscard]] Field get(int32_t which) const { return field(scree_ridge_get, which); }
  [[nodiscard]] Field coef() const { return get(SCREE_RIDGE_COEF); }
  [[nodiscard]] double intercept(int64_t target = 0) const { return of_target(SCREE_RIDGE_INTERCEPT, target); }
  [[nodiscard]] double lambda(int64_t target = 0) const { return of_target(SCREE_RIDGE_LAMBDA, target); }
  [[nodiscard]] double df(int64_t target = 0) const { return of_target(SCREE_RIDGE_DF, target); }
  [[nodiscard]] int32_t route() const { return scree_ridge_route(handle()); }

 private:
  [[nodiscard]] double of_target(int32_t which, int64_t target) const {
    const Field values = get(which);
    if (target >= 0 && target < values.rows) return values(target);
    throw Error(SCREE_ERROR_VALUE,
                "target is " + std::to_string(target) + ", but the model has " + std::to_string(values.rows));
  }
};

// ---- Streams: a copy goes on independently ----

class Stream
    : public detail::Object<Stream, scree_stream, scree_stream_free, scree_stream_copy, scree_stream_memory,
                            scree_stream_save, scree_stream_load, scree_stream_to_bytes, scree_stream_from_bytes> {
 public:
  struct Shape {
    int64_t rows, features, targets;
  };
  using Object::Object;

  explicit Stream(int64_t features, int64_t targets = 0, const Options &options = {})
      : Stream(detail::fit<Stream>(options, scree_stream_create_with, features, targets)) {}
  Stream(const Stream &other) : Object(detail::make<scree_stream>(scree_stream_copy, other.handle())) {}
  Stream(Stream &&) noexcept = default;
  Stream &operator=(const Stream &other) { return *this = Stream(other); }
  Stream &operator=(Stream &&) noexcept = default;
  ~Stream() = default;

  void add(const View &x, const OptionalView &y = {}, const OptionalView &weights = {}, const Options &options = {}) {
    detail::call(options, scree_stream_add_with, writable(), &x, detail::pointer(y), detail::pointer(weights),
                 detail::kOptionsHere);
  }
  void merge(const Stream &from, const Options &options = {}) {
    detail::call(options, scree_stream_merge_with, writable(), from.handle(), detail::kOptionsHere);
  }
  [[nodiscard]] Shape shape() const {
    Shape result{};
    check(scree_stream_shape(handle(), &result.rows, &result.features, &result.targets));
    return result;
  }

  [[nodiscard]] Pca pca(Count components = {}, double variance = 0, const Options &options = {}) const {
    return detail::fit<Pca>(options, scree_stream_pca, handle(), components.value, variance);
  }
  [[nodiscard]] Ridge ridge(double lambda, const Options &options = {}) const {
    return detail::fit<Ridge>(options, scree_stream_ridge, handle(), lambda);
  }
  [[nodiscard]] Ridge ridge_cv(const OptionalView &lambdas = {}, const Options &options = {}) const {
    return detail::fit<Ridge>(options, scree_stream_ridge_cv, handle(), detail::pointer(lambdas));
  }

  // The scores of the rows that went into a limited stream, under a model that was fitted to it as it is now.
  void scores(const Pca &model, const Output &out) const { check(scree_stream_scores(handle(), model.handle(), &out)); }
  [[nodiscard]] Matrix scores(const Pca &model) const {
    Matrix result(shape().rows, model.size());
    scores(model, result.output());
    return result;
  }
};

}  // namespace cxx2
}  // namespace scree

#endif
