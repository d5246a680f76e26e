// scree.hpp: what passes as an array, and how long it lives. The address sanitizer makes the lifetime tests exact.
#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "wrapper.hpp"

namespace {

// Has data(), size() and iterators, like a row of a column-major matrix, but its entries are not adjacent.
struct Scattered {
  double *first;
  std::reverse_iterator<double *> backwards{first + 1};

  [[nodiscard]] double *data() const { return first; }
  [[nodiscard]] static size_t size() { return 2; }
  [[nodiscard]] auto begin() const { return backwards; }
};

template <class T>
void check_element_type(T low, T high) {
  const std::array<T, 2> pair{low, high};
  BOOST_TEST(View(pair).data == pair.data());
  BOOST_TEST(Pca::fit(pair).get(SCREE_PCA_MEAN)(0) == (static_cast<double>(low) + static_cast<double>(high)) / 2);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(arrays, Flowers, *boost::unit_test::tolerance(1e-9))

BOOST_AUTO_TEST_CASE(any_contiguous_range_is_a_column) {
  const double built_in[] = {1, 2, 3};
  const std::array<float, 3> target{3, 5, 7};
  const Ridge line = Ridge::fit(built_in, target, 2);
  BOOST_TEST(line.coef()(0) == 1.0);

  std::array<double, 3> room{};
  line.predict(std::span(built_in).last(2), std::span(room).first(2));
  BOOST_CHECK_SMALL(distance(room, {5, 6, 0}), 1e-14);
  BOOST_TEST(View(built_in).data == built_in);
  BOOST_TEST(status_of([&] { return View(Scattered{&room[1]}); }) == SCREE_ERROR_SHAPE);
}

BOOST_AUTO_TEST_CASE(a_braced_list_is_a_column) {
  BOOST_TEST(Ridge::fit({1, 2, 3}, {3.0, 5.0, 7.0}, 2, {.penalty = {3}}).coef()(0) == 0.5);
  BOOST_TEST(distance(Ridge::cv(x, y, {0.1, 1, 10}).get(SCREE_RIDGE_CV_LAMBDAS), grid) == 0.0);
  BOOST_TEST(Ridge::cv(x, y, {7}).lambda() == 7.0);
  BOOST_TEST(Ridge::cv({1, 2, 3, 4}, {1, 2, 3, 4}, {0}, {.folds = {5, 5, 6, 6}}).coef()(0) == 1.0);
  BOOST_TEST(Pca::fit({1, 3, 100}, 1, 0, {.weights = {true, true, false}}).get(SCREE_PCA_MEAN)(0) == 2.0);
}

BOOST_AUTO_TEST_CASE(small_integers_are_read_in_place) {
  check_element_type<int8_t>(-128, 100);
  check_element_type<uint8_t>(1, 255);
  check_element_type<int16_t>(-32768, 100);
  check_element_type<uint16_t>(1, 65535);
  check_element_type(false, true);
}

BOOST_AUTO_TEST_CASE(a_view_keeps_a_temporary) {
  const Pca pca = Pca::fit(x, 2);
  scree::Options options;
  options.weights = Values(IRIS_ROWS, 2);
  options.penalty = {1, 2, 3};
  const View scores = pca.scores(x);
  const View from_const = static_cast<const scree::Matrix &&>(pca.scores(x));
  const View components = Pca::fit(x, 2).components();
  const auto &values = pca.scores(x).values();

  // These would reuse freed memory.
  const Values other(IRIS_ROWS, -1);
  const scree::Matrix other_scores = Pca::fit(x, 2, 0, {.scale = true}).scores(x);

  const scree::Matrix expected = pca.scores(x);
  BOOST_TEST(distance(*options.weights, Values(IRIS_ROWS, 2)) == 0.0);
  BOOST_TEST(distance(*options.penalty, Values{1, 2, 3}) == 0.0);
  BOOST_TEST(distance(scores, expected) + distance(from_const, expected) == 0.0);
  BOOST_TEST(distance(components, pca.components()) == 0.0);
  BOOST_CHECK(values == expected.values());
}

BOOST_AUTO_TEST_CASE(entries_are_iterated_row_after_row) {
  const int entries[] = {1, 4, 2, 5, 3, 6};
  const View table = scree::columns(entries, 2, 3);
  BOOST_CHECK(Values(table.begin(), table.end()) == (Values{1, 2, 3, 4, 5, 6}));

  double shares = 0;
  for (const double share : Pca::fit(x).variance_ratio()) shares += share;
  BOOST_TEST(shares == 1.0);
  const Pca pca = Pca::fit(x);
  BOOST_TEST(*std::ranges::max_element(static_cast<const View &>(x)) == 7.9);
  const scree::Matrix t2 = pca.distances(x).t2;
  BOOST_TEST(std::accumulate(t2.begin(), t2.end(), 0.0) == 3.0 * 149);
  BOOST_TEST(std::ranges::distance(scree::rows(entries, 3, 0)) == 0);
}

BOOST_AUTO_TEST_CASE(sparse_matrices) {
  const double entries[] = {1, 0, 2, 0, 0, 3, 4, 0, 0, 0, 5, 0};
  const View dense = scree::rows(entries, 4, 3);
  const std::vector<float> values{1, 2, 3, 4, 5};
  const View by_rows = scree::csr({0, 2, 3, 4, 5}, {0, 2, 2, 0, 1}, values, 4, 3);
  const View by_columns = scree::csc({1, 3, 4, 6}, std::vector<int64_t>{1, 3, 4, 1, 2}, Values{1, 4, 5, 2, 3}, 4, 3, 1);
  BOOST_TEST(static_cast<const scree_sparse *>(by_rows.data)->values.data == values.data());

  const Pca pca = Pca::fit(dense);
  BOOST_CHECK_SMALL(distance(Pca::fit(by_columns).variance(), pca.variance()), 1e-12);
  BOOST_CHECK_SMALL(distance(pca.scores(by_rows), pca.scores(dense)), 1e-5);
  BOOST_TEST(status_of([&] { return by_rows(0, 0); }) == SCREE_ERROR_TYPE);
  BOOST_TEST(status_of([&] { return by_rows.begin(); }) == SCREE_ERROR_TYPE);
}

BOOST_AUTO_TEST_SUITE_END()
