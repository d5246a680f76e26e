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
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// The inline namespace keeps these symbols apart from the library's own in a static link.
namespace scree {
inline namespace cxx1 {

class Error : public std::runtime_error {
 public:
  Error(scree_status status, const std::string &message) : std::runtime_error(message), status_(status) {}
  [[nodiscard]] scree_status status() const noexcept { return status_; }
  [[nodiscard]] const char *name() const noexcept { return scree_status_name(status_); }

 private:
  scree_status status_;
};

// Throws the failure of any call of the C ABI.
inline void check(scree_status status) {
  if (status != SCREE_OK) throw Error(status, scree_last_error());
}

// ---- Arrays ----

template <class T>
constexpr int32_t element_type() {
  static_assert(std::is_signed_v<T> && (sizeof(T) == 4 || sizeof(T) == 8), "use double, float, int32_t or int64_t");
  if (std::is_integral_v<T>) return sizeof(T) == 8 ? SCREE_I64 : SCREE_I32;
  return sizeof(T) == 8 ? SCREE_F64 : SCREE_F32;
}

// A borrowed array that Scree reads. A std::vector converts to one column.
struct View : scree_array {
  View(const scree_array &array) : scree_array(array) {}
  template <class T>
  View(const std::vector<T> &values)
      : View(scree_strided(values.data(), element_type<T>(), static_cast<int64_t>(values.size()), 1, 1, 1)) {}
  double operator()(int64_t row, int64_t col = 0) const { return scree_at(this, row, col); }
};

// A borrowed array that Scree may write. Const data does not convert to one.
struct Output : View {
  explicit Output(const scree_array &array) : View(array) {}
  template <class T>
  Output(std::vector<T> &values) : View(values) {}
};

// A View of const data, or else an Output, with entry (i, j) at data[i * row_stride + j * col_stride].
template <class T>
auto strided(T *data, int64_t height, int64_t width, int64_t row_stride, int64_t col_stride) {
  using Result = std::conditional_t<std::is_const_v<T>, View, Output>;
  return Result(scree_strided(data, element_type<T>(), height, width, row_stride, col_stride));
}
template <class T>
auto rows(T *data, int64_t height, int64_t width) {
  return strided(data, height, width, width, 1);
}
template <class T>
auto columns(T *data, int64_t height, int64_t width) {
  return strided(data, height, width, 1, height);
}

// A result that owns its doubles, stored row after row.
class Matrix {
 public:
  Matrix(int64_t height, int64_t width) : rows_(height), cols_(width) {
    if (height < 0 || width < 0 || (width > 0 && height > PTRDIFF_MAX / 8 / width)) {
      throw Error(height < 0 || width < 0 ? SCREE_ERROR_SHAPE : SCREE_ERROR_TOO_LARGE,
                  "a result cannot be " + std::to_string(height) + " x " + std::to_string(width));
    }
    values_.reserve(static_cast<size_t>(height * width));
    scree_prefer_huge_pages(values_.data(), 8 * height * width);
    values_.resize(static_cast<size_t>(height * width));
  }
  [[nodiscard]] int64_t rows() const { return rows_; }
  [[nodiscard]] int64_t cols() const { return cols_; }
  [[nodiscard]] const std::vector<double> &values() const { return values_; }
  double operator()(int64_t row, int64_t col = 0) const { return values_[static_cast<size_t>((row * cols_) + col)]; }
  operator View() const { return scree::rows(values_.data(), rows_, cols_); }
  Output output() & { return scree::rows(values_.data(), rows_, cols_); }

 private:
  int64_t rows_;
  int64_t cols_;
  std::vector<double> values_;
};

// A view of a model's field. It keeps the model alive, so it cannot dangle.
class Field : public View {
 public:
  Field(const scree_array &array, std::shared_ptr<const void> model) : View(array), model_(std::move(model)) {}

 private:
  std::shared_ptr<const void> model_;
};

// ---- Options ----

// One member for each SCREE_OPT_* key, in the keys' order. What is left unset keeps the library's default.
struct Options {
  // The braces let a designated initialiser leave members out without a warning.
  std::optional<bool> center{}, scale{}, whiten{};
  std::optional<View> weights{};
  std::optional<int64_t> solver{}, threads{}, cv{};
  std::optional<View> folds{};
  std::optional<bool> per_target{};
  std::optional<int64_t> components{}, fold_count{}, seed{};
  std::optional<View> penalty{}, lambdas{};
  std::optional<double> df{};
  std::optional<int64_t> rule{};
  std::optional<bool> curve{}, statistics{}, leverage{};
  // Gets the fraction done, and returns true to cancel. What it throws cancels the job and reaches the caller.
  std::function<bool(double)> progress{};

  // Runs call(const scree_options *), which returns a status, and throws its failure.
  template <class Call>
  void apply(const Call &call) const {
    Native native(*this);
    const scree_status status = call(native.handle.get());
    if (native.thrown) std::rethrow_exception(native.thrown);
    check(status);
  }

 private:
  // The C handle of one call. It stays null, and costs nothing, when no option is set.
  struct Native {
    std::unique_ptr<scree_options, void (*)(scree_options *)> handle{nullptr, scree_options_free};
    const Options *options;
    std::exception_ptr thrown;

    explicit Native(const Options &o) : options(&o) {
      set(SCREE_OPT_CENTER, o.center, o.scale, o.whiten, o.weights, o.solver, o.threads, o.cv, o.folds, o.per_target,
          o.components, o.fold_count, o.seed, o.penalty, o.lambdas, o.df, o.rule, o.curve, o.statistics, o.leverage);
      if (o.progress) check(scree_options_set_progress(created(), report, this));
    }
    scree_options *created() {
      if (!handle) {
        scree_options *fresh = nullptr;
        check(scree_options_create(&fresh));
        handle.reset(fresh);
      }
      return handle.get();
    }
    // Sets consecutive keys, from `key` on.
    template <class T, class... Rest>
    void set(int32_t key, const std::optional<T> &value, const Rest &...rest) {
      if (value) {
        if constexpr (std::is_same_v<T, View>) {
          check(scree_options_set_array(created(), key, &*value));
        } else if constexpr (std::is_same_v<T, double>) {
          check(scree_options_set_real(created(), key, *value));
        } else {
          check(scree_options_set_int(created(), key, *value));
        }
      }
      if constexpr (sizeof...(rest) > 0) set(key + 1, rest...);
    }
    static int32_t report(double fraction, void *user) noexcept {
      auto *self = static_cast<Native *>(user);
      try {
        return self->options->progress(fraction) ? 1 : 0;
      } catch (...) {
        self->thrown = std::current_exception();
        return 1;
      }
    }
  };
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

// The model made by function(arguments..., options, &out).
template <class Model, class Function, class... Arguments>
Model fit(const Options &options, Function function, Arguments... arguments) {
  std::optional<Model> model;
  options.apply([&](const scree_options *native) {
    typename Model::Handle *out = nullptr;
    const scree_status status = function(arguments..., native, &out);
    model.emplace(out);
    return status;
  });
  return std::move(*model);
}

// Ownership and saving, the same for models and streams.
template <class Self, class H, auto Free, auto Copy, auto Save, auto Load, auto ToBytes, auto FromBytes>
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

inline int64_t length(const View &vector) { return std::max(vector.rows, vector.cols); }

}  // namespace detail

// ---- SVD and selection ----

struct Svd {
  Matrix u, s, vt;
};

inline void svd(const View &a, const std::optional<Output> &u, const Output &s, const std::optional<Output> &vt,
                const Options &options = {}) {
  options.apply([&](auto native) { return scree_svd(&a, native, detail::pointer(u), &s, detail::pointer(vt)); });
}

// The leading k triplets, or all min(n, p) for k = 0.
inline Svd svd(const View &a, int64_t k = 0, const Options &options = {}) {
  if (k == 0) k = std::min(a.rows, a.cols);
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
  options.apply([&](auto native) { return scree_select_columns(&x, min_variance, native, &flags); });
  return keep;
}

// ---- Models: immutable, cheap to copy and safe to share between threads ----

class Pca : public detail::Object<Pca, scree_pca, scree_pca_free, scree_pca_copy, scree_pca_save, scree_pca_load,
                                  scree_pca_to_bytes, scree_pca_from_bytes> {
 public:
  struct Distances {
    Matrix t2, q;
  };
  using Object::Object;

  static Pca fit(const View &x, int64_t components = 0, double variance = 0, const Options &options = {}) {
    return detail::fit<Pca>(options, scree_pca_fit, &x, components, variance);
  }
  [[nodiscard]] Pca truncate(int64_t components, double variance = 0) const {
    return Pca(detail::make<scree_pca>(scree_pca_truncate, handle(), components, variance));
  }

  void scores(const View &x, const Output &out) const { check(scree_pca_scores(handle(), &x, &out)); }
  [[nodiscard]] Matrix scores(const View &x) const {
    Matrix result(x.rows, size());
    scores(x, result.output());
    return result;
  }
  void reconstruct(const View &z, const Output &out) const { check(scree_pca_reconstruct(handle(), &z, &out)); }
  [[nodiscard]] Matrix reconstruct(const View &z) const {
    Matrix result(z.rows, get(SCREE_PCA_MEAN).rows);
    reconstruct(z, result.output());
    return result;
  }
  void distances(const View &x, const std::optional<Output> &t2, const std::optional<Output> &q) const {
    check(scree_pca_distances(handle(), &x, detail::pointer(t2), detail::pointer(q)));
  }
  [[nodiscard]] Distances distances(const View &x) const {
    Distances result{{x.rows, 1}, {x.rows, 1}};
    distances(x, result.t2.output(), result.q.output());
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

class Ridge : public detail::Object<Ridge, scree_ridge, scree_ridge_free, scree_ridge_copy, scree_ridge_save,
                                    scree_ridge_load, scree_ridge_to_bytes, scree_ridge_from_bytes> {
 public:
  struct Path {
    Matrix coef, intercept, df;
  };
  using Object::Object;

  static Ridge fit(const View &x, const View &y, double lambda, const Options &options = {}) {
    return detail::fit<Ridge>(options, scree_ridge_fit, &x, &y, lambda);
  }
  // The best of `lambdas`, or of a search without them.
  static Ridge cv(const View &x, const View &y, const std::optional<View> &lambdas = {}, const Options &options = {}) {
    return detail::fit<Ridge>(options, scree_ridge_cv, &x, &y, detail::pointer(lambdas));
  }
  static Path path(const View &x, const View &y, const View &lambdas, const Options &options = {}) {
    const int64_t count = detail::length(lambdas);
    Matrix intercept(y.cols, count);  // first, since it checks the product below
    Path result{{x.cols, y.cols * count}, std::move(intercept), {count, 1}};
    const Output coef = result.coef.output();
    const Output offsets = result.intercept.output();
    const Output df = result.df.output();
    options.apply([&](auto native) { return scree_ridge_path(&x, &y, &lambdas, native, &coef, &offsets, &df); });
    return result;
  }

  void predict(const View &x, const Output &out) const { check(scree_ridge_predict(handle(), &x, &out)); }
  [[nodiscard]] Matrix predict(const View &x) const {
    Matrix result(x.rows, coef().cols);
    predict(x, result.output());
    return result;
  }
  void predict_se(const View &x, const Output &out) const { check(scree_ridge_predict_se(handle(), &x, &out)); }
  [[nodiscard]] Matrix predict_se(const View &x) const {
    Matrix result(x.rows, coef().cols);
    predict_se(x, result.output());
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

class Stream : public detail::Object<Stream, scree_stream, scree_stream_free, scree_stream_copy, scree_stream_save,
                                     scree_stream_load, scree_stream_to_bytes, scree_stream_from_bytes> {
 public:
  struct Shape {
    int64_t rows, features, targets;
  };
  using Object::Object;

  explicit Stream(int64_t features, int64_t targets = 0)
      : Object(detail::make<scree_stream>(scree_stream_create, features, targets)) {}
  Stream(const Stream &other) : Object(detail::make<scree_stream>(scree_stream_copy, other.handle())) {}
  Stream(Stream &&) noexcept = default;
  Stream &operator=(const Stream &other) { return *this = Stream(other); }
  Stream &operator=(Stream &&) noexcept = default;
  ~Stream() = default;

  void add(const View &x, const std::optional<View> &y = {}, const std::optional<View> &weights = {},
           const Options &options = {}) {
    options.apply([&](auto native) {
      return scree_stream_add_with(writable(), &x, detail::pointer(y), detail::pointer(weights), native);
    });
  }
  void merge(const Stream &from) { check(scree_stream_merge(writable(), from.handle())); }
  [[nodiscard]] Shape shape() const {
    Shape result{};
    check(scree_stream_shape(handle(), &result.rows, &result.features, &result.targets));
    return result;
  }

  [[nodiscard]] Pca pca(int64_t components = 0, double variance = 0, const Options &options = {}) const {
    return detail::fit<Pca>(options, scree_stream_pca, handle(), components, variance);
  }
  [[nodiscard]] Ridge ridge(double lambda, const Options &options = {}) const {
    return detail::fit<Ridge>(options, scree_stream_ridge, handle(), lambda);
  }
  [[nodiscard]] Ridge ridge_cv(const std::optional<View> &lambdas = {}, const Options &options = {}) const {
    return detail::fit<Ridge>(options, scree_stream_ridge_cv, handle(), detail::pointer(lambdas));
  }
};

}  // namespace cxx1
}  // namespace scree

#endif
