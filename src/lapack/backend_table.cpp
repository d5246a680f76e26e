#include "lapack/backend_table.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <string_view>
#include <thread>
#include <tuple>

#include "lapack/call.hpp"
#include "run/address_space.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
using scree::core::lapack::Int;
double ddot_(const Int *, const double *, const Int *, const double *, const Int *);
void dtrsm_(const char *, const char *, const char *, const char *, const Int *, const Int *, const double *,
            const double *, const Int *, double *, const Int *, std::size_t, std::size_t, std::size_t, std::size_t);

// Weak, because a system may swap the BLAS behind libblas.so after Scree is built. ScreeDependencies.cmake reads these
// lines, to pull the same functions out of a static BLAS.
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int);
[[gnu::weak]] int openblas_get_parallel();
[[gnu::weak]] char *openblas_get_config();
[[gnu::weak]] char *openblas_get_corename();
[[gnu::weak]] int gotoblas_pthread(int, void *, void *, int);
[[gnu::weak]] int MKL_Get_Max_Threads();
[[gnu::weak]] int MKL_Set_Num_Threads_Local(int);
[[gnu::weak]] void MKL_Get_Version_String(char *, int);
[[gnu::weak]] const char *bli_info_get_version_str();
[[gnu::weak]] int bli_arch_query_id();
[[gnu::weak]] const char *bli_arch_string(int);
[[gnu::weak]] std::int64_t bli_thread_get_num_threads();
[[gnu::weak]] std::int64_t bli_thread_get_jc_nt();
[[gnu::weak]] std::int64_t bli_thread_get_pc_nt();
[[gnu::weak]] std::int64_t bli_thread_get_ic_nt();
[[gnu::weak]] std::int64_t bli_thread_get_jr_nt();
[[gnu::weak]] std::int64_t bli_thread_get_ir_nt();
[[gnu::weak]] void bli_thread_set_num_threads(std::int64_t);
[[gnu::weak]] void bli_thread_set_ways(std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::int64_t);
}
// NOLINTEND(readability-identifier-naming)

namespace scree::core::lapack {
namespace {

std::string word_after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) return "unknown";
  text.remove_prefix(at + marker.size());
  return std::string(text.substr(0, text.find(' ')));
}

ThreadSetting exchange_openblas(const ThreadSetting &setting) {
  const int old = openblas_get_num_threads();
  if (setting.count != old) openblas_set_num_threads(static_cast<int>(setting.count));
  return {old};
}

ThreadSetting exchange_mkl(const ThreadSetting &setting) {
  return {MKL_Set_Num_Threads_Local(static_cast<int>(setting.count))};
}

// In BLIS a count of -1 is unset.
ThreadSetting exchange_blis(const ThreadSetting &setting) {
  const ThreadSetting old{bli_thread_get_num_threads(),
                          {bli_thread_get_jc_nt(), bli_thread_get_pc_nt(), bli_thread_get_ic_nt(),
                           bli_thread_get_jr_nt(), bli_thread_get_ir_nt()}};
  bli_thread_set_ways(-1, -1, -1, -1, -1);
  bli_thread_set_num_threads(setting.count);
  if (setting.count < 1 || std::ranges::max(setting.ways) > 1) std::apply(bli_thread_set_ways, setting.ways);
  return old;
}

Backend openblas() {
  const std::string config = openblas_get_config();
  // It has max(50, 2 MAX_THREADS) buffers, of which its own threads may hold MAX_THREADS, and crashes past that.
  const std::string built_for = word_after(config, "MAX_THREADS=");
  int most_threads = 1;
  std::from_chars(built_for.data(), built_for.data() + built_for.size(), most_threads);
  const int buffers = std::max(50 - most_threads, most_threads);

  // By openblas_get_parallel(). The serial build has no locks, so two callers can be given one buffer.
  const std::array<std::tuple<Pool, Scope, int>, 3> builds{{{Pool::none, Scope::thread, 1},
                                                            {Pool::openblas, Scope::process, buffers},
                                                            {Pool::openmp, Scope::process_above_one, buffers}}};
  const auto [pool, scope, most_callers] = builds.at(openblas_get_parallel());
  return {.name = "OpenBLAS",
          .version = word_after(config, "OpenBLAS "),
          .kernel = openblas_get_corename(),
          .pool = pool,
          .scope = scope,
          .most_callers = most_callers,
          .threads = openblas_get_num_threads,
          .exchange = exchange_openblas};
}

// It passes these two of OpenBLAS's functions on to whichever BLAS is behind it, and has none of the others.
Backend flexiblas() {
  return {
      .name = "FlexiBLAS", .scope = Scope::process, .threads = openblas_get_num_threads, .exchange = exchange_openblas};
}

Backend mkl() {
  // libmkl_rt loads its other libraries at the first call, and ends the process if it cannot.
  require_room(std::size_t{256} << 20, "MKL's libraries");
  std::array<char, 256> text{};
  MKL_Get_Version_String(text.data(), text.size() - 1);
  return {.name = "MKL",
          .version = word_after(text.data(), "Version "),
          .pool = Pool::openmp,
          .threads = MKL_Get_Max_Threads,
          .exchange = exchange_mkl};
}

Backend blis() {
  const std::string version = bli_info_get_version_str();
  return {.name = "BLIS",
          .version = version,
          .kernel = bli_arch_string(bli_arch_query_id()),
          .scope = version.starts_with("0.") ? Scope::process : Scope::thread,
          .threads = [] { return std::max(static_cast<int>(bli_thread_get_num_threads()), 1); },
          .exchange = exchange_blis};
}

// Whether the library that serves Scree's BLAS calls, or one that it depends on, has this function.
bool server_has(const char *function) {
  Dl_info server{};
  if (dladdr(reinterpret_cast<void *>(dtrsm_), &server) == 0) return false;
  void *library = dlopen(server.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return false;
  const bool found = dlsym(library, function) != nullptr;
  dlclose(library);
  return found;
}

Backend identify() {
  struct Family {
    const char *marker;
    bool loaded;
    Backend (*describe)();
  };
  const std::array families{Family{"openblas_get_parallel", openblas_get_parallel != nullptr, openblas},
                            Family{"openblas_set_num_threads", openblas_set_num_threads != nullptr, flexiblas},
                            Family{"MKL_Set_Num_Threads_Local", MKL_Set_Num_Threads_Local != nullptr, mkl},
                            Family{"bli_thread_set_num_threads", bli_thread_set_num_threads != nullptr, blis}};
  // Several may be loaded. Where the loader cannot tell, as with a static BLAS or a profiler, the strictest counts.
  const auto serves = [](const Family &family) { return family.loaded && server_has(family.marker); };
  const auto *found = std::ranges::find_if(families, serves);
  if (found == families.end()) found = std::ranges::find_if(families, &Family::loaded);
  return found != families.end() ? found->describe() : Backend{};
}

// Both calls are valid for either size. They assume that the low half of an integer comes first.
int blas_integer_bits() {
  alignas(8) const std::array<std::int32_t, 2> one_or_negative{1, -1};
  alignas(8) const std::array<std::int32_t, 2> stride{1, 0};
  const auto as_int = [](const auto &halves) { return reinterpret_cast<const Int *>(halves.data()); };
  const double one = 1;
  return ddot_(as_int(one_or_negative), &one, as_int(stride), &one, as_int(stride)) == 1 ? 32 : 64;
}

int lapack_integer_bits() {
  std::array<std::int64_t, 3> version{-1, -1, -1};
  const auto part = [&](int at) { return reinterpret_cast<Int *>(&version.at(at)); };
  LAPACKE_ilaver(part(0), part(1), part(2));
  return version[0] < 0 ? 32 : 64;
}

}  // namespace

const Backend &backend() {
  static const Backend loaded = identify();
  return loaded;
}

void check_integer_size() {
  constexpr int kBits = 8 * sizeof(Int);
  for (const auto &[part, bits] : {std::pair{"BLAS", blas_integer_bits()}, {"LAPACK", lapack_integer_bits()}}) {
    require(bits == kBits, SCREE_ERROR_BACKEND, "the ", part, " that this process has loaded takes ", bits,
            "-bit integers, but Scree was built for ", kBits, "-bit ones; link the program to a ", kBits,
            "-bit BLAS and LAPACK, or build Scree with SCREE_BLAS64=", bits == 64 ? "ON" : "OFF");
  }
}

void map_buffer() {
  const Int order = 1;
  const double one = 1;
  double solution = 1;
  dtrsm_("L", "U", "N", "N", &order, &order, &one, &one, &order, &solution, &order, 1, 1, 1, 1);
}

void visit_openblas_pool(int count, void (*visit)()) {
  if (gotoblas_pthread == nullptr) return;
  // The gate admits one threaded caller at a time. Each thread waits for the rest, or it could be given a second turn.
  static std::atomic<void (*)()> task;
  static std::atomic<int> absent;
  task = visit;
  absent = count;
  void (*const turn)(void *) = [](void *) {
    task.load()();
    for (--absent; absent > 0;) std::this_thread::yield();
  };
  gotoblas_pthread(count, reinterpret_cast<void *>(turn), &absent, 0);
}

}  // namespace scree::core::lapack
