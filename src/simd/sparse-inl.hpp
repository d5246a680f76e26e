// Products of sparse lines with a strip of vectors. Included once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace scree::core::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The row of the strip that an entry needs is fetched this many entries ahead.
constexpr Index kEntriesAhead = 24;

template <Index kWidth>
HWY_INLINE void fetch_row(const Lines &s, Index entry, const double *strip) {
  if constexpr (kWidth > 1) {
    __builtin_prefetch(strip +
                       (s.indices[std::min(entry + kEntriesAhead, s.offsets[s.count] - 1)] - s.origin) * kWidth);
  }
}

template <Index kWidth>
[[gnu::flatten]] void gather_strip(const Lines s, const double *b, double *c) {
  const hn::CappedTag<double, kWidth> tag;
  constexpr Index kLanes = hn::MaxLanes(decltype(tag)());
  constexpr Index kVectors = kWidth / kLanes;
  for (Index line = 0; line < s.count; ++line) {
    // Two sums in turn hide the time that each addition takes.
    hn::Vec<decltype(tag)> sums[2][kVectors];  // NOLINT(modernize-avoid-c-arrays)
    for (Index v = 0; v < kVectors; ++v) sums[0][v] = sums[1][v] = hn::Zero(tag);
    const auto add = [&](Index entry, auto &sum) HWY_ATTR {
      fetch_row<kWidth>(s, entry, b);
      const double *const row = b + (s.indices[entry] - s.origin) * kWidth;
      const auto value = hn::Set(tag, s.values[entry]);
#pragma GCC unroll 8
      for (Index v = 0; v < kVectors; ++v) sum[v] = hn::MulAdd(value, hn::LoadU(tag, row + v * kLanes), sum[v]);
    };
    Index entry = s.offsets[line];
    const Index end = s.offsets[line + 1];
    for (; entry + 2 <= end; entry += 2) {
      add(entry, sums[0]);
      add(entry + 1, sums[1]);
    }
    if (entry < end) add(entry, sums[0]);
    for (Index v = 0; v < kVectors; ++v)
      hn::StoreU(hn::Add(sums[0][v], sums[1][v]), tag, c + line * kWidth + v * kLanes);
  }
}

template <Index kWidth>
[[gnu::flatten]] void scatter_strip(const Lines s, const double *b, double *c) {
  const hn::CappedTag<double, kWidth> tag;
  constexpr Index kLanes = hn::MaxLanes(decltype(tag)());
  constexpr Index kVectors = kWidth / kLanes;
  for (Index line = 0; line < s.count; ++line) {
    hn::Vec<decltype(tag)> factors[kVectors];  // NOLINT(modernize-avoid-c-arrays)
    for (Index v = 0; v < kVectors; ++v) factors[v] = hn::LoadU(tag, b + line * kWidth + v * kLanes);
    for (Index entry = s.offsets[line], end = s.offsets[line + 1]; entry < end; ++entry) {
      fetch_row<kWidth>(s, entry, c);
      double *const row = c + (s.indices[entry] - s.origin) * kWidth;
      const auto value = hn::Set(tag, s.values[entry]);
#pragma GCC unroll 8
      for (Index v = 0; v < kVectors; ++v) {
        hn::StoreU(hn::MulAdd(value, factors[v], hn::LoadU(tag, row + v * kLanes)), tag, row + v * kLanes);
      }
    }
  }
}

inline void gather(const Lines &s, In<> b, View<double> c) {
  (c.cols == 1 ? gather_strip<1> : gather_strip<kStrip>)(s, b.data, c.data);
}

inline void scatter(const Lines &s, In<> b, View<double> c) {
  (c.cols == 1 ? scatter_strip<1> : scatter_strip<kStrip>)(s, b.data, c.data);
}

}  // namespace scree::core::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
