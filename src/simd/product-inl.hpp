// A matrix product that packs nothing. Included once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace scree::core::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Deals the next block's memory out to the tiles, so that fetching it overlaps all of the arithmetic.
class Fetcher {
 public:
  struct Piece {
    const char *at;
    Index step;
  };

  Fetcher(Ahead ahead, Index tiles, const void *idle)
      : ahead_(ahead),
        quota_(ahead.runs * ahead.length / tiles * 5 / 4 + 64),
        idle_(static_cast<const char *>(idle)),
        across_(ahead.runs > tiles) {}

  // Memory for a loop of `steps` steps.
  Piece next(Index steps) {
    if (run_ >= ahead_.runs) return {idle_, 0};
    if (across_) {
      // One line of each of many runs.
      const Piece piece{ahead_.start + run_ * ahead_.stride + done_, ahead_.stride};
      done_ += 64;
      if (done_ >= ahead_.length + 64) next_runs(steps);
      return piece;
    }
    const Index left = ahead_.length - done_;
    const Index step = std::min<Index>(std::min(left, quota_) / steps + 1, 64);
    const Piece piece{ahead_.start + run_ * ahead_.stride + done_, step};
    done_ += step * steps;
    if (done_ >= ahead_.length) next_runs(1);
    return piece;
  }

 private:
  void next_runs(Index count) {
    done_ = 0;
    run_ += count;
  }

  Ahead ahead_;
  Index quota_;
  const char *idle_;
  bool across_;
  Index run_ = 0;
  Index done_ = 0;
};

// kRows x kVectors vectors of c, summed in registers. The last vector ends at the last column, so it may overlap the
// one before; all of c is loaded before any is stored, and both then write the same values.
template <int kRows, int kVectors, class Tag, class T>
HWY_NOINLINE void tile(Tag tag, const In<T> &a, const In<T> &b, const View<T> &c, Index row, bool accumulate,
                       Fetcher::Piece fetch) {
  constexpr Index kLanes = hn::MaxLanes(Tag());
  const Index last = c.cols - kLanes;
  const auto column = [last](int v) { return v + 1 < kVectors ? v * kLanes : last; };
  hn::Vec<Tag> sums[kRows][kVectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 12
  for (int n = 0; n < kRows * kVectors; ++n) sums[n / kVectors][n % kVectors] = hn::Zero(tag);

  const T *left = a.data + row * a.row_stride;
  const T *right = b.data;
  const Index down = a.row_stride;
  const Index left_step = a.col_stride;
  const Index right_step = b.row_stride;
  for (Index k = a.cols; k > 0; --k, left += left_step, right += right_step, fetch.at += fetch.step) {
    __builtin_prefetch(fetch.at, 0, 2);
#pragma GCC unroll 12
    for (int n = 0; n < kRows * kVectors; ++n) {
      const int i = n / kVectors;
      const int v = n % kVectors;
      sums[i][v] = hn::MulAdd(hn::Set(tag, left[i * down]), hn::LoadU(tag, right + column(v)), sums[i][v]);
    }
  }

  T *const out = c.data + row * c.row_stride;
  const Index out_step = c.row_stride;
  if (accumulate) {
#pragma GCC unroll 12
    for (int n = 0; n < kRows * kVectors; ++n) {
      auto &sum = sums[n / kVectors][n % kVectors];
      sum = hn::Add(sum, hn::LoadU(tag, out + n / kVectors * out_step + column(n % kVectors)));
    }
  }
#pragma GCC unroll 12
  for (int n = 0; n < kRows * kVectors; ++n) {
    hn::StoreU(sums[n / kVectors][n % kVectors], tag, out + n / kVectors * out_step + column(n % kVectors));
  }
}

// The rows of a strip of c from `row` on: tiles of kRows, then ever lower ones.
template <int kRows, int kVectors, class Tag, class T>
void strip(Tag tag, const In<T> &a, const In<T> &b, const View<T> &c, Index row, bool accumulate, Fetcher &fetcher) {
  for (; row + kRows <= c.rows; row += kRows) {
    tile<kRows, kVectors>(tag, a, b, c, row, accumulate, fetcher.next(a.cols));
  }
  if constexpr (kRows > 1) strip<std::bit_floor(unsigned{kRows - 1}), kVectors>(tag, a, b, c, row, accumulate, fetcher);
}

template <class Tag, class T>
void product_with(Tag tag, In<T> a, In<T> b, View<T> c, ProductMode mode) {
  constexpr Index kLanes = hn::MaxLanes(Tag());
  if constexpr (kLanes > 1) {
    if (c.cols < kLanes) return product_with(hn::Half<Tag>(), a, b, c, mode);
  }
  // A strip of b this deep stays in the first-level cache. Where each step is to another page, fewer are followed at
  // once.
  const bool hops = std::max(a.col_stride, b.row_stride) * Index{sizeof(T)} > 32768;
  const Index depth = ceil_div(a.cols, ceil_div(a.cols, hops ? 32 : 160));
  const Index vectors = ceil_div(c.cols, kLanes);
  const Index tiles = ceil_div(a.cols, depth) * c.rows * vectors / (mode.upper ? 24 : 12) + 1;
  Fetcher fetcher(mode.ahead, tiles, b.data);
  for (Index k = 0; k < a.cols; k += depth) {
    const Index deep = std::min(depth, a.cols - k);
    const bool accumulate = mode.accumulate || k > 0;
    for (Index vector = 0; vector < vectors;) {
      // Strips are three vectors wide. The narrower ones come first, where a triangle has fewest rows.
      const Index left = vectors - vector;
      const Index wide = left == 1 ? 1 : (left % 3 == 0 ? 3 : 2);
      const Index col = vector * kLanes;
      const Index cols = std::min(wide * kLanes, c.cols - col);
      const In<T> from = b.block(k, col, deep, cols);
      const View<T> into = c.block(0, col, mode.upper ? std::min(c.rows, col + cols) : c.rows, cols);
      if (wide == 3) strip<4, 3>(tag, a.col_range(k, deep), from, into, 0, accumulate, fetcher);
      if (wide == 2) strip<6, 2>(tag, a.col_range(k, deep), from, into, 0, accumulate, fetcher);
      if (wide == 1) strip<8, 1>(tag, a.col_range(k, deep), from, into, 0, accumulate, fetcher);
      vector += wide;
    }
  }
}

template <class T>
void product(In<T> a, In<T> b, View<T> c, ProductMode mode) {
  product_with(hn::ScalableTag<T>(), a, b, c, mode);
}

}  // namespace scree::core::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
