// Highway compiles this file once for each instruction set.
#include "simd/kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/gather-inl.hpp"
#include "simd/product-inl.hpp"
#include "simd/sparse-inl.hpp"

namespace scree::core::simd::HWY_NAMESPACE {

template <class T>
constexpr Kernels<T> kKernels{measure<T>, standardize<T>, standardize_transposed<T>,
                              squares<T>, transpose<T>,   product<T>};
constexpr DoubleKernels kDoubleKernels{widen, gather, scatter, square_misses};

static const DoubleKernels *own_double_kernels() { return &kDoubleKernels; }
static const Kernels<float> *float_kernels() { return &kKernels<float>; }
static const Kernels<double> *shared_double_kernels() { return &kKernels<double>; }

}  // namespace scree::core::simd::HWY_NAMESPACE

#if HWY_ONCE
namespace scree::core::simd {

HWY_EXPORT(float_kernels);
HWY_EXPORT(shared_double_kernels);
HWY_EXPORT(own_double_kernels);

const DoubleKernels &double_kernels() { return *HWY_DYNAMIC_DISPATCH(own_double_kernels)(); }

template <>
const Kernels<float> &kernels() {
  return *HWY_DYNAMIC_DISPATCH(float_kernels)();
}

template <>
const Kernels<double> &kernels() {
  return *HWY_DYNAMIC_DISPATCH(shared_double_kernels)();
}

}  // namespace scree::core::simd
#endif
