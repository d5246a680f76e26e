// Saving and loading.
#include <cstring>

#include "boundary.hpp"
#include "io/file.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

template <class Handle>
scree_status save(const Handle *handle, const char *name, const char *path) {
  return guarded([&] { save_record(given(handle, name).get().to_record(), path); });
}

template <class Handle, class Object = typename Handle::Object>
scree_status load(const char *path, Handle **out) {
  return create(out, [&] { return Object(load_record(path, Object::kKind), Threads{}); });
}

template <class Handle>
scree_status to_bytes(const Handle *handle, const char *name, void *buffer, int64_t capacity, int64_t *size) {
  return guarded([&] {
    int64_t &needed = given(size, "size");
    const Record record = given(handle, name).get().to_record();
    needed = record.byte_count();
    if (buffer == nullptr) return;
    require(capacity >= needed, SCREE_ERROR_SHAPE, "capacity is ", capacity, ", but ", needed, " bytes are needed");
    std::memcpy(buffer, record.to_bytes().data(), needed);
  });
}

template <class Handle, class Object = typename Handle::Object>
scree_status from_bytes(const void *buffer, int64_t size, Handle **out) {
  return create(out, [&] {
    require(size >= 0, SCREE_ERROR_SHAPE, "size is ", size, ", but must not be negative");
    require(buffer != nullptr, SCREE_ERROR_NULL, "buffer is NULL");
    const std::span bytes(static_cast<const std::byte *>(buffer), size);
    return Object(Record::from_bytes(bytes, Object::kKind, "buffer"), Threads{});
  });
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
