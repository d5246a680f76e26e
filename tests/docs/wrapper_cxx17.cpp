// What scree.hpp promises at compile time, in the oldest C++ that it supports.
#include <scree/scree.hpp>

static_assert(std::is_convertible_v<std::vector<float> &, scree::Output>);
static_assert(!std::is_convertible_v<const std::vector<float> &, scree::Output>);
static_assert(!std::is_convertible_v<decltype(scree::rows(std::declval<const double *>(), 1, 1)), scree::Output>);
static_assert(!std::is_convertible_v<scree_pca *, scree::Pca>);
static_assert(std::is_nothrow_move_constructible_v<scree::Stream>);
static_assert(scree::element_type<const float>() == SCREE_F32 && scree::element_type<long long>() == SCREE_I64);

// Options::Native numbers the keys by position.
static_assert(SCREE_OPT_LEVERAGE - SCREE_OPT_CENTER == 18);
