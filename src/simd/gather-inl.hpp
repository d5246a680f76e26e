// The sweeps that turn a block of the caller's rows into centred, scaled ones. Included once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace scree::core::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Calls step(tag, column) over a row, with whole vectors and then with ever narrower ones.
template <class Tag, class Step>
HWY_INLINE void across(Tag tag, Index col, Index cols, const Step &step) {
  constexpr Index kLanes = hn::MaxLanes(Tag());
  for (; col + kLanes <= cols; col += kLanes) step(tag, col);
  if constexpr (kLanes > 1) across(hn::Half<Tag>(), col, cols, step);
}

// Calls step(count, row, tag, column) over a block. Four rows at a time share each load of a column's terms.
template <class T, class Step>
HWY_INLINE void sweep(Index rows, Index cols, const Step &step) {
  const hn::ScalableTag<T> whole;
  Index row = 0;
  for (; row + 4 <= rows; row += 4) {
    across(whole, 0, cols,
           [&](auto tag, Index col) HWY_ATTR { step(std::integral_constant<int, 4>(), row, tag, col); });
  }
  for (; row < rows; ++row) {
    across(whole, 0, cols,
           [&](auto tag, Index col) HWY_ATTR { step(std::integral_constant<int, 1>(), row, tag, col); });
  }
}

template <class T>
[[gnu::flatten]] void measure(In<T> x, const T *origin, const T *shares, T *mean, T *peak) {
  std::fill_n(mean, x.cols, T{});
  std::fill_n(peak, x.cols, T{});
  sweep<T>(x.rows, x.cols, [=](auto count, Index row, auto tag, Index col) HWY_ATTR {
    const auto from = hn::LoadU(tag, origin + col);
    auto sum = hn::Zero(tag);
    auto most = hn::Zero(tag);
    for (int i = 0; i < count; ++i) {
      const auto shifted = hn::Sub(hn::LoadU(tag, x.data + (row + i) * x.row_stride + col), from);
      sum = hn::MulAdd(shifted, hn::Set(tag, shares[row + i]), sum);
      most = hn::Max(most, hn::Abs(shifted));
    }
    hn::StoreU(hn::Add(sum, hn::LoadU(tag, mean + col)), tag, mean + col);
    hn::StoreU(hn::Max(most, hn::LoadU(tag, peak + col)), tag, peak + col);
  });
}

template <bool kMasks, class T, class RowFactor>
HWY_INLINE bool standardize_with(In<T> x, Shift<T> shift, View<T> z, const RowFactor &weigh) {
  bool finite = true;
  sweep<T>(x.rows, x.cols, [=, &finite](auto count, Index row, auto tag, Index col) HWY_ATTR {
    const auto origin = hn::LoadU(tag, shift.origin + col);
    const auto offset = hn::LoadU(tag, shift.offset + col);
    const auto unit = hn::LoadU(tag, shift.unit + col);
    const auto unused = hn::Eq(unit, hn::Zero(tag));
    auto zero_or_nan = hn::Zero(tag);
    for (int i = 0; i < count; ++i) {
      const auto shifted = hn::Sub(hn::Sub(hn::LoadU(tag, x.data + (row + i) * x.row_stride + col), origin), offset);
      const auto scaled = hn::Mul(shifted, unit);
      const auto value = weigh(tag, kMasks ? hn::IfThenZeroElse(unused, scaled) : scaled, row + i);
      zero_or_nan = hn::MulAdd(value, hn::Zero(tag), zero_or_nan);
      hn::StoreU(value, tag, z.data + (row + i) * z.row_stride + col);
    }
    finite &= hn::AllTrue(tag, hn::Eq(zero_or_nan, zero_or_nan));
  });
  return finite;
}

template <class T>
[[gnu::flatten]] bool standardize(In<T> x, Shift<T> shift, const T *row_factors, View<T> z) {
  if (row_factors != nullptr) {
    return standardize_with<true, T>(x, shift, z, [=](auto tag, auto value, Index row) HWY_ATTR {
      return hn::Mul(value, hn::Set(tag, row_factors[row]));
    });
  }
  const auto unweighted = [](auto, auto value, Index) HWY_ATTR { return value; };
  const bool may_mask = x.rows < 16 || std::find(shift.unit, shift.unit + x.cols, T{}) != shift.unit + x.cols;
  return may_mask ? standardize_with<true, T>(x, shift, z, unweighted)
                  : standardize_with<false, T>(x, shift, z, unweighted);
}

template <class T>
[[gnu::flatten]] bool standardize_transposed(In<T> x, Shift<T> shift, const T *factors, View<T> z) {
  const hn::ScalableTag<T> whole;
  auto zero_or_nan = hn::Zero(whole);
  bool finite = true;
  for (Index row = 0; row < x.rows; ++row) {
    const T *const from = x.data + row * x.row_stride;
    T *const to = z.data + row * z.row_stride;
    const T origin = shift.origin[row];
    const T offset = shift.offset[row];
    const T unit = shift.unit[row];
    if (unit == 0) {
      std::fill_n(to, x.cols, T{});
      continue;
    }
    across(whole, 0, x.cols, [&](auto tag, Index col) HWY_ATTR {
      const auto shifted = hn::Sub(hn::Sub(hn::LoadU(tag, from + col), hn::Set(tag, origin)), hn::Set(tag, offset));
      auto value = hn::Mul(shifted, hn::Set(tag, unit));
      if (factors != nullptr) value = hn::Mul(value, hn::LoadU(tag, factors + col));
      hn::StoreU(value, tag, to + col);
      const auto check = hn::Mul(value, hn::Zero(tag));
      if constexpr (hn::MaxLanes(decltype(tag)()) == hn::MaxLanes(hn::ScalableTag<T>())) {
        zero_or_nan = hn::Or(zero_or_nan, check);
      } else {
        finite &= hn::AllTrue(tag, hn::Eq(check, check));
      }
    });
  }
  return finite && hn::AllTrue(whole, hn::Eq(zero_or_nan, zero_or_nan));
}

template <class T>
[[gnu::flatten]] void squares(In<T> z, T *sums) {
  std::fill_n(sums, z.cols, T{});
  sweep<T>(z.rows, z.cols, [=](auto count, Index row, auto tag, Index col) HWY_ATTR {
    auto sum = hn::Zero(tag);
    for (int i = 0; i < count; ++i) {
      const auto value = hn::LoadU(tag, z.data + (row + i) * z.row_stride + col);
      sum = hn::MulAdd(value, value, sum);
    }
    hn::StoreU(hn::Add(sum, hn::LoadU(tag, sums + col)), tag, sums + col);
  });
}

[[gnu::flatten]] inline void widen(const float *from, Index count, double *to, bool accumulate) {
  across(hn::ScalableTag<double>(), 0, count, [=](auto tag, Index at) HWY_ATTR {
    const auto wide = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, decltype(tag)>(), from + at));
    hn::StoreU(accumulate ? hn::Add(wide, hn::LoadU(tag, to + at)) : wide, tag, to + at);
  });
}

[[gnu::flatten]] inline void square_misses(View<double> e, In<> inflation, In<> residual, const double *factors,
                                           double *sums, double *squares) {
  sweep<double>(e.rows, e.cols, [=](auto count, Index row, auto tag, Index col) HWY_ATTR {
    auto sum = hn::LoadU(tag, sums + col);
    auto sum_of_squares = hn::LoadU(tag, squares + col);
    for (Index i = row; i < row + count; ++i) {
      double *const at = e.data + i * e.row_stride + col;
      const auto miss = hn::Mul(hn::Add(hn::LoadU(tag, at), hn::Set(tag, residual.data[i * residual.row_stride])),
                                hn::LoadU(tag, inflation.data + i * inflation.row_stride + col));
      const auto squared = hn::Mul(miss, miss);
      hn::StoreU(squared, tag, at);
      sum = hn::Add(sum, squared);
      sum_of_squares = hn::MulAdd(hn::Mul(squared, hn::Set(tag, factors[i])), squared, sum_of_squares);
    }
    hn::StoreU(sum, tag, sums + col);
    hn::StoreU(sum_of_squares, tag, squares + col);
  });
}

// Transposes a square of as many rows as the tag has lanes, by perfect shuffles.
template <class Tag, class T>
HWY_INLINE void transpose_square(Tag tag, const T *from, Index from_stride, T *to, Index to_stride) {
  constexpr int kLanes = hn::MaxLanes(Tag());
  hn::Vec<Tag> rows[kLanes];  // NOLINT(modernize-avoid-c-arrays)
  for (int i = 0; i < kLanes; ++i) rows[i] = hn::LoadU(tag, from + i * from_stride);
  if constexpr (kLanes > 1) {
    for (int round = 1; round < kLanes; round *= 2) {
      hn::Vec<Tag> next[kLanes];  // NOLINT(modernize-avoid-c-arrays)
      for (int i = 0; i < kLanes; i += 2) {
        next[i] = InterleaveLower(tag, rows[i / 2], rows[(i + kLanes) / 2]);
        next[i + 1] = InterleaveUpper(tag, rows[i / 2], rows[(i + kLanes) / 2]);
      }
      for (int i = 0; i < kLanes; ++i) rows[i] = next[i];
    }
  }
  for (int i = 0; i < kLanes; ++i) hn::StoreU(rows[i], tag, to + i * to_stride);
}

template <class T>
[[gnu::flatten]] void transpose(In<T> from, View<T> to) {
  // Interleaving works within 128 bits on every instruction set.
  const hn::CappedTag<T, 16 / sizeof(T)> tag;
  constexpr Index kLanes = hn::MaxLanes(decltype(tag)());
  constexpr Index kLine = 64 / sizeof(T);
  const Index rows = from.rows / kLanes * kLanes;
  const Index cols = from.cols / kLanes * kLanes;
  for (Index first = 0; first < rows; first += kLine) {
    const Index end = std::min(first + kLine, rows);
    for (Index j = 0; j < cols; j += kLanes) {
      for (Index i = first; i < end; i += kLanes) {
        transpose_square(tag, from.data + i * from.row_stride + j, from.row_stride, to.data + j * to.row_stride + i,
                         to.row_stride);
      }
    }
  }
  for (Index i = rows; i < from.rows; ++i) {
    for (Index j = 0; j < cols; ++j) to(j, i) = from(i, j);
  }
  for (Index j = cols; j < from.cols; ++j) {
    for (Index i = 0; i < from.rows; ++i) to(j, i) = from(i, j);
  }
}

}  // namespace scree::core::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
