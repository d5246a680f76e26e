// Saving and loading, and images.
#include <cstring>

#include "boundary.hpp"
#include "io/file.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

template <class Pointee, class Use>
scree_status with_saved(const Pointee *handle, const char *name, Use use) {
  return guarded([&] { with_object(handle, name, [&](const auto &object) { object.with_saved(use); }); });
}

template <class Pointee, class Use>
scree_status with_image(const Pointee *handle, const char *name, Use use) {
  return guarded([&] { with_object(handle, name, [&](const auto &object) { object.with_image(use); }); });
}

// Sets *size, and says whether there is a buffer to fill.
bool has_room(const void *buffer, int64_t capacity, Index needed, const char *units, int64_t *size) {
  given(size, "size") = needed;
  require(buffer == nullptr || capacity >= needed, SCREE_ERROR_SHAPE, "capacity is ", capacity, ", but ", needed, " ",
          units, " are needed");
  return buffer != nullptr;
}

template <class Pointee>
scree_status save(const Pointee *handle, const char *name, const char *path) {
  return with_saved(handle, name, [&](const Record &record) { save_record(record, path); });
}

template <class Pointee, class Object = typename Pointee::Object>
scree_status load(const char *path, Pointee **out) {
  return create(out, [&] { return Object::loaded(load_record(path, Object::kKind)); });
}

template <class Pointee>
scree_status to_bytes(const Pointee *handle, const char *name, void *buffer, int64_t capacity, int64_t *size) {
  return with_saved(handle, name, [&](const Record &record) {
    if (has_room(buffer, capacity, record.byte_count(), "bytes", size))
      std::memcpy(buffer, record.to_bytes().data(), *size);
  });
}

template <class Pointee, class Object = typename Pointee::Object>
scree_status from_bytes(const void *buffer, int64_t size, Pointee **out) {
  return create(out, [&] {
    require(size >= 0, SCREE_ERROR_SHAPE, "size is ", size, ", but must not be negative");
    require(buffer != nullptr, SCREE_ERROR_NULL, "buffer is NULL");
    const std::span bytes(static_cast<const std::byte *>(buffer), size);
    return Object::loaded(Record::from_bytes(bytes, Object::kKind, "buffer"));
  });
}

template <class Pointee>
scree_status to_image(const Pointee *handle, const char *name, double *image, int64_t capacity, int64_t *size) {
  return with_image(handle, name, [&](const Record &record) {
    if (has_room(image, capacity, record.image_size(), "doubles", size)) record.write_image(image);
  });
}

template <class Pointee>
int64_t memory_of(const Pointee *handle) {
  int64_t bytes = 0;
  if (handle != nullptr)
    with_image(handle, "the object",
               [&](const Record &record) { bytes = record.image_size() * Index{sizeof(double)}; });
  return bytes;
}

}  // namespace

scree_status scree_pca_save(const scree_pca *pca, const char *path) { return save(pca, "pca", path); }
scree_status scree_ridge_save(const scree_ridge *ridge, const char *path) { return save(ridge, "ridge", path); }
scree_status scree_stream_save(const scree_stream *stream, const char *path) { return save(stream, "stream", path); }

scree_status scree_pca_load(const char *path, scree_pca **out) { return load(path, out); }
scree_status scree_ridge_load(const char *path, scree_ridge **out) { return load(path, out); }
scree_status scree_stream_load(const char *path, scree_stream **out) { return load(path, out); }

scree_status scree_pca_to_bytes(const scree_pca *pca, void *buffer, int64_t capacity, int64_t *size) {
  return to_bytes(pca, "pca", buffer, capacity, size);
}
scree_status scree_ridge_to_bytes(const scree_ridge *ridge, void *buffer, int64_t capacity, int64_t *size) {
  return to_bytes(ridge, "ridge", buffer, capacity, size);
}
scree_status scree_stream_to_bytes(const scree_stream *stream, void *buffer, int64_t capacity, int64_t *size) {
  return to_bytes(stream, "stream", buffer, capacity, size);
}

scree_status scree_pca_from_bytes(const void *buffer, int64_t size, scree_pca **out) {
  return from_bytes(buffer, size, out);
}
scree_status scree_ridge_from_bytes(const void *buffer, int64_t size, scree_ridge **out) {
  return from_bytes(buffer, size, out);
}
scree_status scree_stream_from_bytes(const void *buffer, int64_t size, scree_stream **out) {
  return from_bytes(buffer, size, out);
}

scree_status scree_pca_to_image(const scree_pca *pca, double *image, int64_t capacity, int64_t *size) {
  return to_image(pca, "pca", image, capacity, size);
}
scree_status scree_ridge_to_image(const scree_ridge *ridge, double *image, int64_t capacity, int64_t *size) {
  return to_image(ridge, "ridge", image, capacity, size);
}
scree_status scree_stream_to_image(const scree_stream *stream, double *image, int64_t capacity, int64_t *size) {
  return to_image(stream, "stream", image, capacity, size);
}

int64_t scree_pca_memory(const scree_pca *pca) { return memory_of(pca); }
int64_t scree_ridge_memory(const scree_ridge *ridge) { return memory_of(ridge); }
int64_t scree_stream_memory(const scree_stream *stream) { return memory_of(stream); }
