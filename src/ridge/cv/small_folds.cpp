#include "ridge/cv/small_folds.hpp"

#include <atomic>

#include "base/error_model.hpp"
#include "factor/plan.hpp"
#include "io/packet.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {

bool SmallFolds::may_pay(const Operator &z, const Needs &needs, const Partition &partition, Index tunings,
                         Index targets) {
  if (partition.forward || z.preparation.scale || needs.regression->components > 0 || z.peers(Side::rows).in_group())
    return false;
  const double rank = real(z.traits.order());
  double by_formula = 0;
  for (const std::vector<Index> &fold : partition.folds) {
    const double rows = real(std::ssize(fold));
    by_formula +=
        real(tunings) * rows * (rows * (rank + rows + 2 * real(targets)) + 16 * rank) + 2 * rows * square(rank);
    // So many rows take more than their share of a tall fit with them.
    if (z.traits.is_tall() && rows > rank) return false;
  }
  return by_formula < real(std::ssize(partition.folds)) * eigen_cost(z.traits.order(), true);
}

// The Gram route's own test has shown that u is accurate, and that the losses do not differ too much in size.
std::optional<SmallFolds> SmallFolds::of(const RidgeSpectrum &spectrum, const Partition &partition, Job &job) {
  if (spectrum.svd.route != SCREE_ROUTE_GRAM) return std::nullopt;
  const SmallFolds made(spectrum, partition, job);
  if (spectrum.spare() == 0) return made;
  std::atomic<bool> cancels = false;
  made.for_each_block(0, [&](Index, const Block &block) {
    Matrix<> shifted = block.complement;
    for (Index i = 0; i < shifted.rows; ++i) shifted(i, i) -= kLeastPlainComplement;
    if (!lapack::cholesky(shifted, kOneThread)) cancels = true;
  });
  return on_root(job.peers, [&] { return cancels.load(); }) ? std::nullopt : std::optional(made);
}

auto SmallFolds::block_of(std::span<const Index> rows, Range loaded, In<> u, In<> y) const -> Block {
  const Index count = std::ssize(rows);
  std::vector<Index> positions(count);
  std::ranges::transform(rows, positions.begin(), [&](Index row) { return loaded.position_of(row); });
  Block block{rows, columns_of(u.transposed(), positions).flipped(), Matrix<>(count, count, Layout::rows),
              Matrix<>(count, y.cols)};
  if (spectrum_.spare() == 0) return block;

  block.residual = columns_of(y.transposed(), positions).flipped();
  lapack::subtract_product(block.u, spectrum_.svd.c, block.residual, kOneThread);
  const Standardization &standardization = spectrum_.standardization;
  const auto mean_part = [&](Index i) {
    return standardization.centered ? std::sqrt(spectrum_.z.sample()->weight(rows[i]) / standardization.weight) : 0;
  };
  lapack::gram<double>(In<>(block.u).transposed(), block.complement);
  block.complement.fill([&](Index i, Index j) {
    return i > j ? 0 : real(i == j ? 1 : 0) - block.complement(i, j) - mean_part(i) * mean_part(j);
  });
  return block;
}

// Where u is not held, it is formed for a few thousand rows at a time.
void SmallFolds::for_each_block(double flops_per_row, const std::function<void(Index, const Block &)> &use) const {
  const Factorization &svd = spectrum_.svd;
  const Sample &sample = *spectrum_.z.sample();
  const Groups &folds = partition_.folds;
  const Matrix<> to_u = spectrum_.to_u();
  for (Index first = 0, end = 0, done = 0; first < std::ssize(folds); first = end) {
    std::vector<Index> rows;
    for (; end < std::ssize(folds) && (svd.u || rows.size() < 4096); ++end)
      rows.insert(rows.end(), folds[end].begin(), folds[end].end());
    std::ranges::sort(rows);
    const Sample part = sample.with_rows(std::move(rows));
    const Job::Section section(job_, real(part.rows()), real(sample.rows() - (done += part.rows())));
    const double flops = real(part.rows()) * (flops_per_row + 32 * real(svd.kept));
    job_.plan(flops + 2 * real(part.rows()) * real(to_u.rows * to_u.cols));
    const std::unique_ptr<Operator> z = operator_of(part, {}, &spectrum_.standardization);
    const Matrix<> formed = svd.u ? Matrix<>() : z->times(Side::columns, to_u, Precision::full, job_);
    const Matrix<> y = z->targets(job_);
    job_.step(flops);
    job_.run(job_.threads.for_work(flops), end - first, [&](int, Index at) {
      use(first + at, block_of(folds[first + at], part.row_range(), svd.u ? *svd.u : formed, y));
    });
  }
}

// With the losses s: I - H = complement + u s u^T, and r = residual + u s c.
Matrix<> SmallFolds::held_out_residuals(const Block &block, Tuning tuning, Index first, Index targets) const {
  const Filter &filter = spectrum_.filter;
  Vector losses(filter.rank());
  for (Index j = 0; j < filter.rank(); ++j) losses[j] = filter.loss(j, tuning, spectrum_.spare() == 0);
  const Matrix<> scaled = Matrix<>::of(
      block.u.rows, block.u.cols, [&](Index i, Index j) { return block.u(i, j) * losses[j]; }, Layout::rows);
  Matrix<> misses = Matrix<>::copy_of(block.residual.col_range(first, targets));
  lapack::multiply<double>(scaled, spectrum_.svd.c.col_range(first, targets), misses, {.accumulate = true});
  Matrix<> r = block.complement;
  lapack::multiply<double>(scaled, block.u.transposed(), r, {.accumulate = true});
  require(lapack::cholesky(r, kOneThread), SCREE_ERROR_CONVERGENCE,
          "the held-out residuals of a fold could not be solved for");
  lapack::solve_upper_transposed(r, misses, kOneThread);
  lapack::solve_upper(r, misses, kOneThread);
  return misses;
}

void SmallFolds::add_sums(CvSums &sums, Tunings tunings, Values joint) const {
  const Sample &sample = *spectrum_.z.sample();
  const double rows_each = real(sample.rows()) / real(std::ssize(partition_.folds));
  const double flops_per_row =
      2 * real(std::ssize(tunings)) * real(spectrum_.filter.rank()) * (rows_each + real(sums.targets()) + 16);
  std::vector<Matrix<>> of_fold(partition_.folds.size());
  for_each_block(flops_per_row, [&](Index fold, const Block &block) {
    of_fold[fold] = Matrix<>(std::ssize(tunings), sums.targets(), Layout::rows);
    for (Index l = 0; l < std::ssize(tunings); ++l) {
      add_squares(held_out_residuals(block, tunings[l], 0, sums.targets()),
                  std::span(of_fold[fold].at(l, 0), sums.targets()));
    }
  });
  for (std::size_t fold = 0; fold < of_fold.size(); ++fold) {
    double weight = 0;
    for (const Index row : partition_.folds[fold]) weight += sample.weight(row);
    sums.add_fold(of_fold[fold], weight / spectrum_.standardization.weight, joint);
  }
}

void SmallFolds::write_residuals(Tunings tunings, View<double> out) const {
  for_each_block(0, [&](Index, const Block &block) {
    for (Index first = 0, end = 0; first < out.cols; first = end) {
      while (end < out.cols && tunings[end].lambda == tunings[first].lambda) ++end;
      const Matrix<> misses = held_out_residuals(block, tunings[first], first, end - first);
      misses.for_each([&](Index i, Index k) {
        out(block.rows[i], first + k) = misses(i, k) * spectrum_.standardization.target_size(first + k) /
                                        std::sqrt(spectrum_.z.sample()->weight(block.rows[i]));
      });
    }
  });
}

}  // namespace scree::core
