// Hosts with traps, another rounding or flush-to-zero.
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cfenv>
#include <cmath>
#include <limits>
#include <tuple>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "hosts/jobs.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

constexpr int usual_traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;

void flush_to_zero() {
#ifdef __x86_64__
  _mm_setcsr(_mm_getcsr() | 0x8040);
#else
  std::fenv_t state;
  std::fegetenv(&state);
  state.__fpcr |= 1U << 24U;
  std::fesetenv(&state);
#endif
}

// Traps, rounding, flags and whether small results are flushed.
using State = std::tuple<int, int, int, bool>;

State state() {
  std::fenv_t before;
  const State read{fegetexcept(), std::fegetround(), std::fetestexcept(FE_ALL_EXCEPT), false};
  std::feholdexcept(&before);
  const volatile double least = std::numeric_limits<double>::min();
  const volatile bool flushes = least / 2 == 0;
  std::fesetenv(&before);
  return {std::get<0>(read), std::get<1>(read), std::get<2>(read), bool{flushes}};
}

// Unlike the default in every respect. Returns the state, which has no traps on processors that lack them.
State become_unusual() {
  std::feclearexcept(FE_ALL_EXCEPT);
  std::feraiseexcept(FE_UNDERFLOW);
  std::fesetround(FE_UPWARD);
  flush_to_zero();
  feenableexcept(usual_traps);
  return state();
}

// The tests' own conversions raise this flag.
State but_for_inexact(State of) {
  std::get<2>(of) &= ~FE_INEXACT;
  return of;
}

struct Restored {
  Restored() { make_data(); }
  ~Restored() {
#pragma omp parallel num_threads(2)
    std::fesetenv(FE_DFL_ENV);
  }
  Restored(const Restored &) = delete;
  Restored &operator=(const Restored &) = delete;
};

State state_of_second_thread() {
  State seen;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) seen = state();
  return but_for_inexact(seen);
}

BOOST_FIXTURE_TEST_SUITE(floating_point, Restored)

BOOST_AUTO_TEST_CASE(successes_and_failures_leave_the_state_as_it_was) {
  Matrix rows = Random().normal(200, 8);
  const Array x = rows;
  const Array y = Random().response(rows);
  rows(5, 2) = std::numeric_limits<Real>::signaling_NaN();
  const Array bad = rows;
  const Array values = Array::output(8, 1);
  const Options gesdd({{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}});
  scree_ridge *ridge = nullptr;

  const State before = become_unusual();
  const scree_status values_alone = scree_svd(x, gesdd, nullptr, values, nullptr);  // LAPACK divides by zero here
  const scree_status searched = scree_ridge_cv(x, y, nullptr, nullptr, &ridge);
  scree_ridge_free(ridge);
  const scree_status bad_data = scree_ridge_fit(bad, y, 1, nullptr, &ridge);
  const scree_status bad_lambda = scree_ridge_fit(x, y, std::numeric_limits<double>::quiet_NaN(), nullptr, &ridge);
  BOOST_CHECK(state() == before);
  BOOST_TEST((values_alone == SCREE_OK && searched == SCREE_OK));
  BOOST_TEST((bad_data == SCREE_ERROR_NOT_FINITE && bad_lambda != SCREE_OK));
}

BOOST_AUTO_TEST_CASE(a_default_host_gets_no_flags) {
  const Array x = Random().normal(200, 8);
  const Array values = Array::output(8, 1);
  std::feclearexcept(FE_ALL_EXCEPT);
  const scree_status status = scree_svd(x, nullptr, nullptr, values, nullptr);
  BOOST_TEST(std::fetestexcept(FE_ALL_EXCEPT) == 0);
  BOOST_TEST(status == SCREE_OK);
}

BOOST_AUTO_TEST_CASE(subnormal_data_is_not_flushed) {
  const std::vector<float> tiny{3e-42F, 0, 0, 4e-42F};
  const scree_array a = scree_rows_f32(tiny.data(), 2, 2);
  std::vector<double> values(2);
  const scree_array s = scree_vector_f64(values.data(), 2);
  flush_to_zero();
  require(scree_svd(&a, nullptr, nullptr, &s, nullptr));
  BOOST_TEST(std::abs(values[0] / 4e-42 - 1) < 1e-3);
}

BOOST_AUTO_TEST_CASE(workers_give_the_default_bits_and_get_their_state_back) {
  const Matrix want = fit_by_workers(2);
  const Matrix want_large = large_svd(2);
#pragma omp parallel num_threads(2)
  become_unusual();
  const State before = state_of_second_thread();
  BOOST_CHECK(fit_by_workers(2) == want);
  BOOST_CHECK(large_svd(2) == want_large);
  BOOST_CHECK(state_of_second_thread() == before);
}

// As they would if the host's own first region had started them.
BOOST_AUTO_TEST_CASE(new_openmp_threads_inherit_the_hosts_state) {
  omp_pause_resource_all(omp_pause_soft);
  const State before = become_unusual();
  const State inherited = state_of_second_thread();
  BOOST_CHECK(std::get<1>(inherited) == std::get<1>(before));
  omp_pause_resource_all(omp_pause_soft);
  fit_by_workers(2);
  BOOST_CHECK(state_of_second_thread() == inherited);
}

BOOST_AUTO_TEST_CASE(a_blas_pool_that_started_in_another_state_gives_the_default_bits) {
  const Matrix want = large_svd(2);
  // OpenBLAS ends its threads at a fork, and starts them again when its count is set.
  const pid_t child = fork();
  if (child == 0) _exit(0);
  waitpid(child, nullptr, 0);
  become_unusual();
  if (openblas_build() == 1) loaded<void(int)>("openblas_set_num_threads")(2);
  BOOST_CHECK(large_svd(2) == want);
}

BOOST_AUTO_TEST_CASE(a_callback_has_the_hosts_state_and_its_changes_stay) {
  const Array x = Random().normal(30000, 40);
  struct Seen {
    State expected;
    int calls = 0;
    int as_expected = 0;
  } seen;
  const scree_progress callback = [](double, void *user) -> std::int32_t {
    Seen &so_far = *static_cast<Seen *>(user);
    small_svd();
    ++so_far.calls;
    so_far.as_expected += but_for_inexact(state()) == so_far.expected ? 1 : 0;
    std::fesetround(FE_DOWNWARD);
    std::get<1>(so_far.expected) = FE_DOWNWARD;
    return 0;
  };
  const Options options({{SCREE_OPT_THREADS, 2}});
  require(scree_options_set_progress(options, callback, &seen));
  const Matrix want = fit_pca(x, 3, 0, {{SCREE_OPT_THREADS, 2}})[SCREE_PCA_VARIANCE];

  seen.expected = become_unusual();
  BOOST_CHECK(Pca(scree_pca_fit, x, 3, 0, options)[SCREE_PCA_VARIANCE] == want);
  BOOST_TEST(seen.calls > 1);
  BOOST_TEST(seen.as_expected == seen.calls);
  BOOST_TEST(std::fegetround() == FE_DOWNWARD);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
