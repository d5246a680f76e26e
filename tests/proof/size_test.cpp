// Matrices past 32-bit counts and offsets, and requests past the limits. Strides keep their memory small.
#include <sys/mman.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>
#include <vector>

#include "proof/faults.hpp"
#include "proof/promise.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

constexpr Index two_to(int power) { return Index{1} << power; }

void check_pca(const scree_array &x, const Spectrum &exact) {
  const Pca pca(scree_pca_fit, &x, 3, 0, nullptr);
  const Promise promise(x.type == SCREE_F32);
  promise.check_values(pca[SCREE_PCA_SINGULAR_VALUES], exact);
  promise.check_components(pca[SCREE_PCA_COMPONENTS], exact);
}

// Every fit of all the components of a rows x cols matrix gives SCREE_ERROR_TOO_LARGE. Reading that much would outlast
// the test's time limit.
void check_refused(Index rows, Index cols) {
  const double one = 1;
  const scree_array x = scree_strided(&one, SCREE_F64, rows, cols, 0, 0);
  const scree_array y = scree_strided(&one, SCREE_F64, rows, 1, 0, 0);
  scree_pca *pca = nullptr;
  scree_ridge *ridge = nullptr;
  take_largest_allocation();
  BOOST_TEST_CONTEXT(rows << " x " << cols) {
    BOOST_TEST(exposed<scree_pca_fit>(&x, 0, 0, nullptr, &pca) == SCREE_ERROR_TOO_LARGE);
    BOOST_TEST(exposed<scree_ridge_fit>(&x, &y, 0, nullptr, &ridge) == SCREE_ERROR_TOO_LARGE);
    BOOST_TEST(exposed<scree_ridge_cv>(&x, &y, nullptr, nullptr, &ridge) == SCREE_ERROR_TOO_LARGE);
    BOOST_TEST(take_largest_allocation() < 10000U);
  }
}

BOOST_AUTO_TEST_SUITE(sizes)

// The rows are the windows of a series with an odd period, so the matrix is many copies of a small one.
BOOST_AUTO_TEST_CASE(a_matrix_of_more_than_two_to_the_31_entries_fits) {
  constexpr Index period = 101;
  constexpr Index p = 32;
  constexpr Index copies = two_to(31) / p / period + 1;
  const Matrix cycle = (Random().normal(period, 1) + 10).as(SCREE_F32);
  std::vector<float> series(copies * period + p);
  for (Index i = 0; i < std::ssize(series); ++i)
    series[i] = i < period ? static_cast<float>(cycle[i]) : series[i - period];
  const scree_array x = scree_strided(series.data(), SCREE_F32, copies * period, p, 1, 1);
  BOOST_TEST(x.rows * x.cols > two_to(31));

  Spectrum exact = quad_spectrum({.x = Matrix(scree_strided(series.data(), SCREE_F32, period, p, 1, 1))});
  exact.s = exact.s * std::sqrt(static_cast<Real>(copies));
  BOOST_CHECK_NO_THROW(check_pca(x, exact));
}

// Of the 40 GB that are mapped, only the pages with entries come to exist.
BOOST_AUTO_TEST_CASE(entries_more_than_two_to_the_32_apart_are_found) {
  constexpr Index n = 100;
  constexpr Index p = 5;
  constexpr Index reach = 5 * two_to(30);
  constexpr std::size_t bytes = reach * sizeof(double);
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  BOOST_TEST_REQUIRE(memory != MAP_FAILED);
  const Matrix values = Random().normal(n, p);
  for (const auto &[row_stride, col_stride] : {std::pair{reach / n, Index{1}}, std::pair{Index{1}, reach / p + n}}) {
    for (Index at = 0; at < n * p; ++at) {
      static_cast<double *>(memory)[at / p * row_stride + at % p * col_stride] = static_cast<double>(values[at]);
    }
    const scree_array x = scree_strided(memory, SCREE_F64, n, p, row_stride, col_stride);
    BOOST_CHECK_NO_THROW(check_pca(x, quad_spectrum({.x = values})));
    const Array scores = Array::output(n, 3);
    const Pca pca = fit_pca(values, 3);
    require(scree_pca_scores(pca, &x, scores));
    BOOST_TEST(largest(scores.values() - pca.scores(values)) < 1e-13);
  }
  munmap(memory, bytes);
}

BOOST_AUTO_TEST_CASE(a_short_side_past_lapacks_workspace_is_refused) {
#ifdef LAPACK_ILP64
  constexpr Index side = two_to(20) + 1;
#else
  constexpr Index side = 23170;
#endif
  check_refused(side, side);
  check_refused(2 * side, side);
  check_refused(side, 2 * side);
  scree_stream *stream = nullptr;
  BOOST_TEST(exposed<scree_stream_create>(1, two_to(62), &stream) == SCREE_ERROR_TOO_LARGE);
  BOOST_TEST(take_largest_allocation() < 10000U);
}

// The matrix is constant along its antidiagonals, with two waves, each of which gives a pair of values.
BOOST_AUTO_TEST_CASE(few_components_need_no_such_workspace) {
  constexpr Index side = 23170;
  std::vector<float> series(2 * side);
  for (Index i = 0; i < 2 * side; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / side;
    series[i] = static_cast<float>(4 * std::sin(3 * angle) + std::cos(10 * angle));
  }
  const scree_array a = scree_strided(series.data(), SCREE_F32, side, side, 1, 1);
  const Array s = Array::output(3, 1);
  require(scree_svd(&a, nullptr, nullptr, s, nullptr));
  BOOST_TEST(largest(s.values() / column({2 * side, 2 * side, side / 2.0}) + -1) < 1e-4);
}

BOOST_AUTO_TEST_CASE(more_than_two_to_the_42_entries_are_refused) {
  check_refused(two_to(42) + 1, 1);
  check_refused(two_to(36), 65);
  check_refused(65, two_to(36));
  check_refused(two_to(62), two_to(62));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
