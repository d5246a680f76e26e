// The accuracy promise as numbers, and the comparisons that hold results to it.
#pragma once

#include <scree/scree.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <source_location>
#include <string_view>
#include <tuple>

#include "support/delivery.hpp"
#include "support/handles.hpp"
#include "support/matrix.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

namespace scree_test {

struct Precision {
  std::int32_t type;
  Real epsilon;
  Real value;   // of a singular value, relative
  Real vector;  // of a component, times its relative gap
  Real ridge;   // of coefficients and CV errors, relative

  // Rounds data to this type.
  Matrix operator()(const Matrix &a) const { return a.as(type); }
  template <class T>
  [[nodiscard]] T pick(T for_double, T for_float) const {
    return type == SCREE_F64 ? for_double : for_float;
  }
  // What "as good as gesdd" allows in a singular value, over the first.
  [[nodiscard]] Real floor() const { return 100 * epsilon; }
};

inline constexpr Precision f64{.type = SCREE_F64, .epsilon = 0x1p-52, .value = 1e-10, .vector = 1e-8, .ridge = 1e-9};
inline constexpr Precision f32{.type = SCREE_F32, .epsilon = 0x1p-23, .value = 1e-4, .vector = 1e-3, .ridge = 1e-3};
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

using FloatingTypes = std::tuple<double, float>;

// A case for double and one for float. The body gets `real`, and is compiled once.
#define TYPED_TEST(name)                                                                                          \
  static void name##_body(const Precision &real);                                                                 \
  BOOST_AUTO_TEST_CASE_TEMPLATE(name, T, FloatingTypes) { name##_body(sizeof(T) == sizeof(double) ? f64 : f32); } \
  static void name##_body(const Precision &real)

struct Shape {
  Index rows;
  Index cols;
};

using Where = std::source_location;

// Says in each failure, while it lives, which turn of a loop failed.
class Given {
 public:
  Given(std::string_view name, Real value);
  explicit Given(Shape shape);
  explicit Given(const Problem &problem);
  explicit Given(std::string_view text);
  Given(const Given &) = delete;
  Given(Given &&) = delete;
  Given &operator=(const Given &) = delete;
  Given &operator=(Given &&) = delete;
  ~Given();
};

void check(bool holds, std::string_view claim, Where where = Where::current());
void check_equal(Index got, Index want, Where where = Where::current());
// No difference at all.
void check_equal(const Matrix &got, const Matrix &want, Where where = Where::current());
// |got - want| <= allowed, which is repeated to fit.
void check_within(const Matrix &got, const Matrix &want, const Matrix &allowed, Where where = Where::current());
// Relative to the largest entry of `want`.
void check_near(const Matrix &got, const Matrix &want, Real tolerance, Where where = Where::current());
// Relative to each entry of `want`.
void check_each(const Matrix &got, const Matrix &want, Real tolerance, Where where = Where::current());

using Words = std::initializer_list<std::string_view>;

// The status is `want`, and the message holds each of the words.
void check_refused(scree_status got, scree_status want, Words words, Where where = Where::current());
// The same for a call through the handles, which throws.
void check_refused(const std::function<void()> &call, scree_status want, Words words, Where where = Where::current());

// `create(arguments..., &out)` is refused, and sets out to NULL.
template <class Object>
void check_not_made(const std::function<scree_status(Object **)> &create, scree_status want, Words words,
                    Where where = Where::current()) {
  char earlier = 0;
  auto *out = reinterpret_cast<Object *>(&earlier);
  check_refused(create(&out), want, words, where);
  check(out == nullptr, "*out is NULL", where);
}

// The promise for the leading values s and rows vt, given all of the true ones.
void check_triplets(const Matrix &s, const Matrix &vt, const Svd &truth, const Precision &real,
                    Where where = Where::current());
// Every field of a model with k components, against the reference.
void check_pca(const Pca &pca, const Problem &problem, Index k, const Precision &real, Where where = Where::current());
void check_pca(const Fields &pca, const Problem &problem, Index k, const Precision &real,
               Where where = Where::current());
// Each target's coefficients, weighed by their columns' sizes as well, and its intercept.
void check_line(const Ridge &ridge, const Line &want, const Problem &problem, const Precision &real,
                Where where = Where::current());
void check_line(const Fields &ridge, const Line &want, const Problem &problem, const Precision &real,
                Where where = Where::current());
// The two have the same fields with the same numbers.
void check_same(const Fields &got, const Fields &want, Where where = Where::current());

// Runs `test` for each way of delivery, with several ranks where it has any, and once more with sparse x.
void each_way(const std::function<void(const Delivery &)> &test, Where where = Where::current());
// The same without streams, for what needs the rows themselves.
void each_way_with_rows(const std::function<void(const Delivery &)> &test, Where where = Where::current());

// Fits the problem, and checks the result against the reference.
Pca checked_pca(const Problem &problem, Index k, const Precision &real, Where where = Where::current());
Ridge checked_ridge(const Problem &problem, double lambda, const Precision &real, RidgeSolver solve = reference_ridge,
                    Where where = Where::current());

// Columns with distinct spreads and means, and targets that depend on them.
Problem ordinary(Shape shape, const Precision &real, Index targets = 1, std::uint64_t seed = 1);
// `rank` strong directions, with white noise of this size.
Matrix planted(Shape shape, Index rank, Real noise, std::uint64_t seed = 1);
// The problem with and without each of centring, scaling and weights.
std::vector<Problem> variations(const Problem &problem);

inline Setting forced_gesdd() { return {SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}; }

}  // namespace scree_test

using namespace scree_test;
