// Owners of the C ABI's handles. A call that fails throws Refusal; results come back as matrices.
#pragma once

#include <scree/scree_group.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <utility>
#include <variant>
#include <vector>

#include "support/matrix.hpp"

namespace scree_test {

struct Refusal : std::runtime_error {
  explicit Refusal(scree_status refused);
  scree_status status;
};

void require(scree_status status);

// NULL for an array without columns, which stands for an argument that is left out.
const scree_array *unless_empty(const Array &array);

// Converts to the raw pointer, so that it can go straight into a C call.
template <class Object, void (*release)(Object *)>
class Handle {
 public:
  using Raw = Object;

  operator Object *() const { return object_.get(); }

  // Owns what `create(arguments..., &out)` makes.
  template <class Create, class... Arguments>
  explicit Handle(Create *create, const Arguments &...arguments) {
    Object *out = nullptr;
    require(create(arguments..., &out));
    object_.reset(out);
  }

 private:
  struct Release {
    void operator()(Object *object) const { release(object); }
  };
  std::unique_ptr<Object, Release> object_;
};

// An option's key with a whole number, a double or an array.
using Setting = std::pair<std::int32_t, std::variant<std::int64_t, double, Matrix>>;
using Settings = std::vector<Setting>;

Settings operator+(Settings settings, const Setting &more);
Settings operator+(Settings settings, const Settings &more);

struct Options : Handle<scree_options, scree_options_free> {
  explicit Options(const Settings &settings = {}, const scree_group *group = nullptr);
};

// Results have the element type of the rows that they are for.
struct Pca : Handle<scree_pca, scree_pca_free> {
  using Handle::Handle;
  Matrix operator[](std::int32_t field) const;
  [[nodiscard]] Index count() const;
  [[nodiscard]] Matrix scores(const Array &x) const;
  [[nodiscard]] Matrix reconstruct(const Array &scores) const;
  [[nodiscard]] std::pair<Matrix, Matrix> distances(const Array &x) const;
};

struct Ridge : Handle<scree_ridge, scree_ridge_free> {
  using Handle::Handle;
  Matrix operator[](std::int32_t field) const;
  [[nodiscard]] Matrix predict(const Array &x) const;
  [[nodiscard]] Matrix predict_se(const Array &x) const;
};

struct Stream : Handle<scree_stream, scree_stream_free> {
  using Handle::Handle;
  Stream(Index features, Index targets);
  Stream(Index features, Index targets, const Options &options);
  // Adds the rows in batches of `batch`, or all at once for 0. y and weights may be empty.
  void add(const Matrix &x, const Matrix &y = {}, const Matrix &weights = {}, Index batch = 0);
  [[nodiscard]] Index rows() const;
  [[nodiscard]] Pca pca(Index components = 0, double variance = 0, const Settings &settings = {}) const;
  [[nodiscard]] Ridge ridge(double lambda, const Settings &settings = {}) const;
  [[nodiscard]] Matrix scores(const Pca &pca) const;
};

struct Svd {
  Matrix u;
  Matrix s;
  Matrix vt;
};

// The leading k triplets, or all for 0.
Svd svd(const Array &a, Index k = 0, const Settings &settings = {});
Pca fit_pca(const Array &x, Index components = 0, double variance = 0, const Settings &settings = {});
Ridge fit_ridge(const Array &x, const Array &y, double lambda, const Settings &settings = {});
// No lambdas means a search.
Ridge fit_ridge_cv(const Array &x, const Array &y, const Matrix &lambdas = {}, const Settings &settings = {});

using Bytes = std::vector<unsigned char>;

Bytes to_bytes(const Pca &pca);
Bytes to_bytes(const Ridge &ridge);
Bytes to_bytes(const Stream &stream);

// The object that loading its saved bytes gives.
Pca reloaded(const Pca &pca);
Ridge reloaded(const Ridge &ridge);
Stream reloaded(const Stream &stream);

}  // namespace scree_test
