// What the C functions share: the handles, and the job of a call that takes options.
#pragma once

#include <scree/scree.h>

#include <memory>

#include "guard.hpp"
#include "ridge/model.hpp"
#include "stream/stream.hpp"

struct scree_options {
  scree::core::Options value;
};

namespace scree::core {

template <class Held>
struct Handle {
  using Object = Held;
  explicit Handle(Held made) : object(std::make_shared<Held>(std::move(made))) {}

  std::uint64_t not_an_image = 0;  // where an image has its signature
  std::shared_ptr<Held> object;    // shared between the copies of a model, which never changes
};

}  // namespace scree::core

struct scree_pca : scree::core::Handle<scree::core::Pca> {
  using Handle::Handle;
};
struct scree_ridge : scree::core::Handle<scree::core::Ridge> {
  using Handle::Handle;
};
struct scree_stream : scree::core::Handle<scree::core::Stream> {
  using Handle::Handle;
};

namespace scree::core {

template <class T>
T &given(T *pointer, const char *name) {
  require(pointer != nullptr, SCREE_ERROR_NULL, name, " is NULL");
  return *pointer;
}

// Returns use(the object behind a handle, or in an image).
template <class Pointee, class Use, class Object = typename Pointee::Object>
auto with_object(const Pointee *handle, const char *name, Use use) {
  require(handle != nullptr, SCREE_ERROR_NULL, name, " is NULL");
  if (!Record::is_image(handle)) return use(std::as_const(*handle->object));
  const Object in_place =
      Object::over_image(Record::over_image(reinterpret_cast<const double *>(handle), Object::kKind, name));
  return use(in_place);
}

// Sets *out to a new handle of what `make` returns, or to NULL.
template <class Pointee, class Make>
scree_status create(Pointee **out, Make make) noexcept {
  return guarded([&] {
    given(out, "out") = nullptr;
    *out = std::make_unique<Pointee>(make()).release();
  });
}

const Options &options_or_defaults(const scree_options *options);

// Calls work(options, job) on every rank of the options' communicator, or alone. If it throws on one, it throws on all.
template <class Work>
void run_job(const scree_options *options, Work work) {
  const Options &chosen = options_or_defaults(options);
  const Peers peers(chosen.link);
  Job job(chosen.threads(), chosen.callback, peers);
  peers.together([&] {
    work(chosen, job);
    job.finish();
  });
}

// `create` for such a job. Every step that can fail, the handle's allocation too, comes before the ranks' last
// agreement.
template <class Pointee, class Make>
scree_status create_by_job(const scree_options *options, Pointee **out, Make make) noexcept {
  return guarded([&] {
    if (out != nullptr) *out = nullptr;
    std::unique_ptr<Pointee> made;
    run_job(options, [&](const Options &chosen, Job &job) {
      given(out, "out");
      made = std::make_unique<Pointee>(make(chosen, job));
    });
    *out = made.release();
  });
}

// A new stream of the rows of all the ranks that the options link.
scree_status reduce_streams(const scree_options *options, const scree_stream *stream, scree_stream **out);

}  // namespace scree::core
