// What every C function shares: the handles.
#pragma once

#include <scree/scree.h>

#include <memory>

#include "guard.hpp"
#include "models/options.hpp"
#include "models/pca.hpp"
#include "models/ridge.hpp"
#include "models/stream.hpp"

struct scree_options {
  scree::core::Options value;
};

struct scree_pca {
  using Object = scree::core::Pca;
  explicit scree_pca(Object made) : model(std::make_shared<const Object>(std::move(made))) {}
  const Object &get() const { return *model; }
  std::shared_ptr<const Object> model;
};

struct scree_ridge {
  using Object = scree::core::Ridge;
  explicit scree_ridge(Object made) : model(std::make_shared<const Object>(std::move(made))) {}
  const Object &get() const { return *model; }
  std::shared_ptr<const Object> model;
};

struct scree_stream {
  using Object = scree::core::Stream;
  explicit scree_stream(Object made) : value(std::move(made)) {}
  const Object &get() const { return value; }
  Object value;
};

namespace scree::core {

template <class T>
T &given(T *pointer, const char *name) {
  require(pointer != nullptr, SCREE_ERROR_NULL, name, " is NULL");
  return *pointer;
}

// Sets *out to a new handle of what `make` returns, or to NULL.
template <class Handle, class Make>
scree_status create(Handle **out, Make make) noexcept {
  return guarded([&] {
    given(out, "out") = nullptr;
    *out = std::make_unique<Handle>(make()).release();
  });
}

const Options &options_or_defaults(const scree_options *options);

}  // namespace scree::core
