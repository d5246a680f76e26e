#include <dlfcn.h>
#include <omp.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <thread>

#include "unit/checks.hpp"
#include "unit/run/child.hpp"

BOOST_AUTO_TEST_SUITE(run)
BOOST_AUTO_TEST_SUITE(threads)

static const Problem &large() {
  static const Problem problem = ordinary({40000, 24}, f32);
  return problem;
}

static std::set<std::string> thread_ids() {
  std::set<std::string> ids;
  for (const auto &task : std::filesystem::directory_iterator("/proc/self/task")) ids.insert(task.path().filename());
  return ids;
}

// On a new thread, because OpenMP keeps the workers of an old one and would not have to start any.
static Index threads_started_by(const std::function<void()> &work) {
  Index started = 0;
  std::thread([&] {
    const std::set<std::string> before = thread_ids();
    work();
    for (const std::string &id : thread_ids()) started += before.contains(id) ? 0 : 1;
  }).join();
  return started;
}

// The bits of each kind of job.
static std::vector<Matrix> results(const Array &x, const Array &y, const Settings &settings) {
  scree_array tall = x.view();  // a stream's size is the square of its columns
  tall.cols = std::min<Index>(tall.cols, 24);
  const Stream stream(tall.cols, y->cols);
  require(scree_stream_add_with(stream, &tall, y, nullptr, Options(settings)));
  const Matrix grid = column({1, 100});
  return {svd(x, 2, settings).u,
          fit_pca(x, 2, 0, settings).scores(x),
          stream.pca(2, 0, settings)[SCREE_PCA_COMPONENTS],
          fit_ridge(x, y, 1, settings).predict(x),
          fit_ridge_cv(x, y, grid, settings)[SCREE_RIDGE_CV_ERROR],
          fit_ridge_cv(x, y, grid, settings + Setting{SCREE_OPT_FOLD_COUNT, 3})[SCREE_RIDGE_CV_ERROR]};
}

BOOST_AUTO_TEST_CASE(only_large_inputs_start_threads_and_no_more_than_allowed) {
  const auto started = [](const Problem &problem, Index threads) {
    return threads_started_by([&] { results(problem.x, problem.y, {{SCREE_OPT_THREADS, threads}}); });
  };
  check_equal(started(ordinary({150, 4}, f64), 4), 0);
  check_equal(started(large(), 1), 0);
#ifdef KMP_VERSION_MAJOR
  check(started(large(), 2) <= 1, "at most one starts");  // LLVM's OpenMP hands on the workers of earlier tests
#else
  check_equal(started(large(), 2), 1);
#endif
}

TYPED_TEST(a_thread_count_fixes_the_bits_and_any_count_is_accurate) {
  for (const Problem &problem : {large(), ordinary({40, 12000}, real)}) {
    const Given given(problem);
    const Array x = real(problem.x);
    const Array y = real(problem.y);
    const std::vector<Matrix> alone = results(x, y, {{SCREE_OPT_THREADS, 1}});
    for (const Index threads : {2, 3}) {
      const std::vector<Matrix> shared = results(x, y, {{SCREE_OPT_THREADS, threads}});
      check(shared == results(x, y, {{SCREE_OPT_THREADS, threads}}), "a second run has the same bits");
      for (std::size_t job = 0; job < shared.size(); ++job) check_near(shared[job], alone[job], 10 * real.vector);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_first_bad_entry_is_named_whichever_thread_meets_one_first) {
  Matrix x = large().x;
  x(19000, 5) = x(20500, 2) = x(39000, 1) = not_a_number;
  for (const Index threads : {1, 2, 5}) {
    check_refused([&] { fit_pca(x, 2, 0, {{SCREE_OPT_THREADS, threads}}); }, SCREE_ERROR_NOT_FINITE, {"19000"});
  }
}

BOOST_AUTO_TEST_CASE(the_hosts_thread_settings_are_put_back) {
  auto *const set_threads = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "openblas_set_num_threads"));
  const std::int32_t original = scree_backend_threads();
  Matrix bad = large().x;
  bad(30000, 0) = infinity;
  for (const int host : {1, 3, original}) {
    if (set_threads != nullptr) set_threads(host);
    const std::int32_t blas = scree_backend_threads();
    const int openmp = omp_get_max_threads();
    results(large().x, large().y, {{SCREE_OPT_THREADS, 2}});
    svd(ordinary({300, 300}, f64).x, 0, {forced_gesdd()});
    check_refused([&] { fit_pca(bad); }, SCREE_ERROR_NOT_FINITE, {});
    check_equal(scree_backend_threads(), blas);
    check_equal(omp_get_max_threads(), openmp);
  }
}

BOOST_AUTO_TEST_CASE(the_default_count_follows_openmp) {
  const int original = omp_get_max_threads();
  omp_set_num_threads(1);
  check_equal(scree_default_threads(), 1);
  omp_set_num_threads(original);
  check(scree_default_threads() <= original, "the default is no more than OpenMP allows");
}

BOOST_AUTO_TEST_CASE(a_call_inside_a_parallel_region_uses_one_thread) {
  const Array x = large().x;
  const Array y = large().y;
  const std::vector<Matrix> alone = results(x, y, {{SCREE_OPT_THREADS, 1}});
  int single = 0;
  int same = 0;
#pragma omp parallel for num_threads(2) reduction(+ : single, same)
  for (int caller = 0; caller < 2; ++caller) {
    single += scree_default_threads() == 1 ? 1 : 0;
    same += results(x, y, {}) == alone ? 1 : 0;
  }
  check_equal(single, 2);
  check_equal(same, 2);
}

BOOST_AUTO_TEST_CASE(threads_that_ask_for_a_lazy_field_together_get_one_view) {
  const Ridge ridge = fit_ridge(large().x, large().y, 1);
  std::array<scree_array, 4> views{};
  {
    std::vector<std::jthread> readers;
    readers.reserve(views.size());
    for (scree_array &view : views) readers.emplace_back([&] { scree_ridge_get(ridge, SCREE_RIDGE_SHRINKAGE, &view); });
  }
  for (const scree_array &view : views) check(view.data == views[0].data && view.rows == 24, "the views are one");
}

BOOST_AUTO_TEST_CASE(a_forked_child_can_fit_after_its_parent_used_threads) {
  const Array x = large().x;
  const Settings two{{SCREE_OPT_THREADS, 2}};
  const Matrix want = fit_pca(x, 3, 0, two)[SCREE_PCA_VARIANCE];
  const auto agrees = [&](const Settings &settings) {
    return largest(fit_pca(x, 3, 0, settings)[SCREE_PCA_VARIANCE] / want + -1) < f32.value;
  };
  check_equal(in_child([&] { return agrees({}) && agrees(two) && agrees({forced_gesdd()}); }), 0);
  check(agrees(two), "the parent goes on");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
