#include "run/address_space.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"

namespace scree::core {
namespace {

// For the small allocations whose failure is fatal too: a team's records, thread-local data, OpenBLAS's job lists.
constexpr std::size_t kSpareBytes = std::size_t{8} << 20;

bool is_capped() {
  const auto limits = [](auto resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  };
  return limits(RLIMIT_AS) || limits(RLIMIT_DATA);
}

bool can_map(std::size_t bytes) {
  bytes += kSpareBytes;
  void *trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

// OpenMP has no query for its stack size. Its variables hold a number and a unit, which is K if left out.
std::size_t size_in(const char *variable) {
  const char *text = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
  if (text == nullptr) return 0;
  char *unit = nullptr;
  const std::size_t number = std::strtoull(text, &unit, 10);
  while (*unit == ' ') ++unit;
  const std::size_t power = std::string_view("BKMG").find(static_cast<char>(std::toupper(*unit)));
  return number << (10 * (power == std::string_view::npos ? 1 : power));
}

std::size_t stack_bytes() {
  pthread_attr_t defaults;
  std::size_t bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return std::max({bytes, size_in("OMP_STACKSIZE"), size_in("GOMP_STACKSIZE"), size_in("KMP_STACKSIZE")});
}

}  // namespace

bool has_room(std::size_t bytes) { return !is_capped() || can_map(bytes); }

void require_room(std::size_t bytes, const char *purpose) {
  require(has_room(bytes), SCREE_ERROR_MEMORY, "out of memory: the process's limit leaves less than the ", bytes >> 20,
          " MiB of address space needed for ", purpose);
}

int threads_with_room(int wanted, int existing, std::size_t bytes_each) {
  if (wanted == 1 || !is_capped()) return wanted;
  bytes_each += stack_bytes();
  while (wanted > 1 && !can_map(std::max(wanted - existing, 0) * bytes_each)) --wanted;
  return wanted;
}

}  // namespace scree::core
