// Errors, the version and the backend.
#include "base/error.hpp"
#include "base/matrix.hpp"
#include "guard.hpp"
#include "lapack/backend.hpp"
#include "lapack/backend_table.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

thread_local Message last_message;
thread_local Message::Text from_zero;
thread_local Message::Text from_origin;

template <std::size_t kCount>
const char *name_in(const std::array<const char *, kCount> &names, Index at, const char *otherwise) {
  return at >= 0 && at < std::ssize(names) ? names[at] : otherwise;
}

const char *backend_text(std::string lapack::Backend::*part) {
  const char *text = "unknown";
  guarded([&] { text = (lapack::backend().*part).c_str(); });
  return text;
}

}  // namespace

scree_status scree::core::record_failure() noexcept {
  const Failure failure = current_failure();
  last_message = failure.message;
  last_message.render(0, from_zero);
  return failure.status;
}

const char *scree_last_error(void) { return from_zero.data(); }

const char *scree_last_error_from(int32_t origin) {
  last_message.render(origin, from_origin);
  return from_origin.data();
}

const char *scree_status_name(scree_status status) {
  constexpr std::array kNames{"SCREE_OK",
                              "SCREE_ERROR_NULL",
                              "SCREE_ERROR_SHAPE",
                              "SCREE_ERROR_TYPE",
                              "SCREE_ERROR_VALUE",
                              "SCREE_ERROR_OPTION",
                              "SCREE_ERROR_NOT_FINITE",
                              "SCREE_ERROR_OVERLAP",
                              "SCREE_ERROR_TOO_LARGE",
                              "SCREE_ERROR_MEMORY",
                              "SCREE_ERROR_CONVERGENCE",
                              "SCREE_ERROR_RANGE",
                              "SCREE_ERROR_IO",
                              "SCREE_ERROR_FORMAT",
                              "SCREE_ERROR_CANCELLED",
                              "SCREE_ERROR_RANKS",
                              "SCREE_ERROR_INTERNAL",
                              "SCREE_ERROR_BACKEND"};
  static_assert(kNames.size() == SCREE_ERROR_BACKEND + 1);
  return name_in(kNames, status, "unknown");
}

void scree_prefer_huge_pages(void *memory, int64_t bytes) {
  if (memory != nullptr && bytes > 0) prefer_huge_pages(memory, bytes);
}

const char *scree_route_name(int32_t route) {
  return name_in(std::array{"gesdd", "gram", "qr", "krylov"}, Index{route} - SCREE_ROUTE_GESDD, "unknown");
}

#define SCREE_DOTTED_TEXT(major, minor, patch) #major "." #minor "." #patch
#define SCREE_DOTTED(major, minor, patch) SCREE_DOTTED_TEXT(major, minor, patch)

const char *scree_version(void) { return SCREE_DOTTED(SCREE_VERSION_MAJOR, SCREE_VERSION_MINOR, SCREE_VERSION_PATCH); }
const char *scree_backend_name(void) { return backend_text(&lapack::Backend::name); }
const char *scree_backend_version(void) { return backend_text(&lapack::Backend::version); }
const char *scree_backend_kernel(void) { return backend_text(&lapack::Backend::kernel); }

int32_t scree_backend_threads(void) {
  int32_t threads = 1;
  guarded([&] { threads = lapack::host_threads(); });
  return threads;
}

int32_t scree_default_threads(void) { return default_threads(); }
