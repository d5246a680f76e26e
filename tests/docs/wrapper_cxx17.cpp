// What scree.hpp promises at compile time, in the oldest C++ that it supports.
#include <array>
#include <scree/scree.hpp>

namespace {

using scree::Output;
using scree::View;
using std::is_convertible_v;

template <class T, class = void>
constexpr bool kIsCount = false;
template <class T>
constexpr bool kIsCount<T, std::void_t<decltype(scree::Pca::fit(std::declval<View>(), std::declval<T>()))>> = true;

enum Constant { two = 2 };

// Has data() and size() but no iterators, like a two-dimensional matrix class.
struct Table {
  double *data();
  size_t size();
};

static_assert(kIsCount<int> && kIsCount<size_t> && kIsCount<Constant> && !kIsCount<double> && !kIsCount<float>);

static_assert(is_convertible_v<std::array<int16_t, 3>, View> && is_convertible_v<const float (&)[3], View>);
static_assert(!is_convertible_v<Table &, View> && !is_convertible_v<double *, View>);
static_assert(!is_convertible_v<std::vector<bool>, View> && !is_convertible_v<double (&)[2][2], View>);

static_assert(is_convertible_v<std::vector<float> &, Output> && is_convertible_v<double (&)[3], Output>);
static_assert(!is_convertible_v<const std::vector<float> &, Output> && !is_convertible_v<std::vector<float>, Output>);
static_assert(!is_convertible_v<decltype(scree::rows(std::declval<const double *>(), 1, 1)), Output>);
static_assert(!is_convertible_v<scree::Field, Output>);

static_assert(!is_convertible_v<scree_pca *, scree::Pca>);
static_assert(std::is_nothrow_move_constructible_v<scree::Stream>);
static_assert(scree::element_type<const float>() == SCREE_F32 && scree::element_type<long long>() == SCREE_I64);

}  // namespace

scree::Options assigned_options(const std::vector<double> &named, const std::optional<View> &maybe) {
  scree::Options options;
  options.scale = true;
  options.weights = named;
  options.folds = {0, 0, 1, 1};
  options.penalty = {0.5, 1};
  options.column_weights = maybe;
  options.lambdas = std::nullopt;
  options.lambdas = {};
  return options;
}
