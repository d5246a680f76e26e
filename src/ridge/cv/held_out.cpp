#include "ridge/cv/held_out.hpp"

#include "base/error_model.hpp"
#include "lapack/products.hpp"

namespace scree::core {
namespace {

// So many pairs of a tuning and a target share each product.
constexpr Index kPairs = 512;

// The sums of squares of the misses, for the pairs from `first` on. A column of `shrinkage` is a tuning's.
template <class T>
void sum_misses(const HeldOut &held, In<T> u, In<> shrinkage, Index first, std::span<double> sums, Threads threads) {
  Matrix<T> combination = Matrix<T>::unset(u.cols, std::ssize(sums));
  Matrix<T> misses = Matrix<T>::unset(u.rows, std::ssize(sums));
  for (Index pair = 0; pair < misses.cols; ++pair) {
    const auto [k, l] = std::div(first + pair, shrinkage.cols);
    std::ranges::transform(column(shrinkage, l), column(held.c, k), combination.at(0, pair),
                           [](double factor, double c) { return static_cast<T>(-factor * c); });
    lapack::copy(held.y.col_range(k, 1), misses.col_range(pair, 1));
  }
  lapack::multiply<T>(u, combination, misses, {.accumulate = true, .threads = threads});
  for (Index pair = 0; pair < misses.cols; ++pair) {
    const T *const miss = misses.at(0, pair);
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < misses.rows; ++i) sum += square(miss[i]);
    sums[pair] = sum;
  }
}

// For each pair, the least sum of squares that float products resolve, from the squares of the terms that it cancels.
Matrix<> least_float_sums(const HeldOut &held, In<> shrinkage, Threads threads) {
  Matrix<> terms = squares_of(shrinkage);
  Vector of_u(held.u.cols);
  add_squares(held.u, of_u);
  scale_rows(terms, of_u);
  Vector of_y(held.y.cols);
  add_squares(held.y, of_y);
  Matrix<> least = lapack::product(terms.transposed(), squares_of(held.c), threads);
  least.fill([&](Index l, Index k) { return (least(l, k) + of_y[k] + kLeastFloatSquares) * square(kLeastFloatMiss); });
  return least;
}

}  // namespace

Matrix<> HeldOut::sums(Tunings tunings, bool is_float, Job &job) const {
  const Matrix<> shrinkage = Matrix<>::of(filter.rank(), std::ssize(tunings),
                                          [&](Index j, Index l) { return filter.shrinkage(j, tunings[l]); });
  Matrix<> found = Matrix<>::unset(shrinkage.cols, y.cols);
  const Index pairs = found.rows * found.cols;
  const bool try_float = is_float && pairs >= kPairs;
  const Matrix<float> float_u = try_float ? Matrix<float>::copy_of(u) : Matrix<float>();
  const Matrix<> least = try_float ? least_float_sums(*this, shrinkage, job.threads) : Matrix<>();

  const Index blocks = ceil_div(pairs, kPairs);
  const int workers = blocks > 1 ? job.threads.for_work(2 * real(u.rows) * real(u.cols) * real(pairs)) : 1;
  job.run(workers, blocks, [&](int, Index block) {
    const Index first = block * kPairs;
    const std::span<double> part = found.flat().subspan(first, std::min(kPairs, pairs - first));
    if (try_float) {
      sum_misses<float>(*this, float_u, shrinkage, first, part, kOneThread);
      const auto is_resolved = [](double sum, double bound) { return sum >= bound && sum < kInfinity; };
      if (std::ranges::equal(part, least.flat().subspan(first, part.size()), is_resolved)) return;
    }
    sum_misses<double>(*this, u, shrinkage, first, part, workers == 1 ? job.threads : kOneThread);
  });
  found.fill([&](Index l, Index k) { return found(l, k) + residual[k]; });
  return found;
}

}  // namespace scree::core
