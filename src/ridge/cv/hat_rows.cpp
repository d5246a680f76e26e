#include "ridge/cv/hat_rows.hpp"

#include "base/error_model.hpp"
#include "io/packet.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

constexpr Index kHeldBlockRows = 128;

// More rows than this are refitted only where the formula would be worse than the fit's own conditioning.
constexpr Index kMostStrictRefits = 32;

// Past this amplification, Z v / d is not orthonormal to the tolerance.
constexpr double kMostPlainAmplification = 1e4;

// A direction that lambda removes from the fit is as good as part of the complement, so its own errors fade with it.
double greatest_amplification(const RidgeSpectrum &spectrum, double lambda = 0) {
  double greatest = 1;
  for (Index j = 0; j < spectrum.filter.rank(); ++j)
    greatest = std::max(greatest, spectrum.svd.amplification[j] * std::sqrt(spectrum.filter.shrinkage(j, {lambda})));
  return greatest;
}

}  // namespace

struct HatRows::Worker {
  Panels<double>::Scratch x;
  Panels<double>::Scratch y;
  Matrix<> u;  // with the intercept's coordinate last
  Matrix<> residual;
  Vector complement;
  Matrix<> sums = {};
  std::vector<Index> high_rows = {};
  Vector high_lines = {};
};

HatRows::HatRows(const Sample &sample, const RidgeSpectrum &spectrum, double least_lambda, Job &job)
    : sample_(sample),
      spectrum_(spectrum),
      rank_(spectrum.filter.rank()),
      least_lambda_(least_lambda),
      z_(sample, spectrum.standardization),
      x_(sample, z_.features, Side::columns,
         spectrum.svd.u ? kHeldBlockRows : std::min<Index>(product_height(sample.features(), sizeof(double)), 256)),
      y_(Panels<double>::of_targets(sample, z_.targets, x_.height())),
      to_u_(spectrum.to_u()) {
  set_c(Matrix<>::copy_of(spectrum.svd.c));
  if (spectrum.svd.u) return;
  if (rank_ > 0 && (spectrum.spare() <= rank_ || greatest_amplification(spectrum) > kMostPlainAmplification))
    orthonormalize(job);
}

void HatRows::set_c(Matrix<> c) {
  minus_c_ = Matrix<>::of(c.rows, c.cols, [&](Index j, Index k) { return -c(j, k); }, Layout::rows);
  c_ = std::move(c);
}

int HatRows::workers(Index tunings, Threads threads) const {
  const double per_row = real(rank_ + 8) * (real(to_u_.rows) + real(tunings) * real(sample_.targets() + 1));
  return threads.for_work(2 * real(sample_.rows()) * per_row);
}

auto HatRows::worker() const -> Worker {
  return {spectrum_.svd.u ? Panels<double>::Scratch{} : x_.scratch(), y_.scratch(),
          Matrix<>::block_of_rows(x_.height(), rank_ + 1),
          Matrix<>::unset(x_.height(), sample_.targets(), Layout::rows), Vector(x_.height())};
}

// Fills the worker's u and, in its residual, y.
Range HatRows::load_u_and_y(Index block, Worker &worker) const {
  const Range rows = sample_.row_range().part(x_.first(block), x_.height());
  const View<double> u = worker.u.block(0, 0, rows.count, rank_);
  if (spectrum_.svd.u) {
    lapack::copy(spectrum_.svd.u->row_range(rows.first, rows.count), u);
  } else {
    lapack::multiply<double>(x_.get(block, worker.x), to_u_, u, {.ahead = x_.after(block)});
  }
  const Standardization &standardization = spectrum_.standardization;
  for (Index i = 0; i < rows.count; ++i) {
    worker.u(i, rank_) = standardization.centered ? std::sqrt(sample_.weight(rows[i]) / standardization.weight) : 0;
  }
  if (!correction_.empty())
    lapack::copy(lapack::product(worker.u.row_range(0, rows.count), correction_, kOneThread, Layout::rows), u);
  lapack::copy(y_.get(block, worker.y), worker.residual.row_range(0, rows.count));
  return rows;
}

// Least squares on one block.
HatBlock HatRows::load(Index block, Worker &worker) const {
  const Range rows = load_u_and_y(block, worker);
  const In<> u = worker.u.block(0, 0, rows.count, rank_);
  const View<double> residual = worker.residual.row_range(0, rows.count);
  lapack::multiply<double>(u, minus_c_, residual, {.accumulate = true});
  for (Index i = 0; i < rows.count; ++i) {
    const double *const row = worker.u.at(i, 0);
    double leverage = 0;
#pragma omp simd reduction(+ : leverage)
    for (Index j = 0; j <= rank_; ++j) leverage += square(row[j]);
    worker.complement[i] = 1 - leverage;
  }
  return {Leverage::ordinary, rows, u, Values(worker.complement).first(rows.count), residual};
}

// What add(worker, block) adds to the workers' sums, over all blocks and ranks.
template <class Add>
Matrix<> HatRows::sum_over_blocks(Index rows, Index cols, Job &job, Add add) const {
  const auto make = [&] {
    Worker made = worker();
    made.sums = Matrix<>(rows, cols);
    return made;
  };
  Matrix<> sums(rows, cols);
  const double flops = 2 * real(sample_.rows()) * real(rank_ + 1) * real(to_u_.rows + rows);
  job.step(flops);
  for (const auto &part : job.run_with(job.threads.for_work(flops), x_.count(), make, add)) add_to(sums, part->sums);
  sample_.row_peers.sum(sums.flat());
  return sums;
}

// Cholesky QR in one more pass, after taking out the intercept's direction, which is exact.
void HatRows::orthonormalize(Job &job) {
  const Index targets = sample_.targets();
  const Matrix<> sums = sum_over_blocks(rank_ + 1, rank_ + 1 + targets, job, [&](Worker &worker, Index block) {
    const Index rows = load_u_and_y(block, worker).count;
    const In<> u = worker.u.row_range(0, rows);
    lapack::gram<double>(u, worker.sums.col_range(0, rank_ + 1), {.accumulate = true});
    lapack::multiply<double>(u.transposed(), worker.residual.row_range(0, rows),
                             worker.sums.col_range(rank_ + 1, targets), {.accumulate = true});
  });
  correction_ = on_root(sample_.row_peers, [&] {
    Matrix<> r = Matrix<>::of(
        rank_, rank_, [&](Index i, Index j) { return i <= j ? sums(i, j) - sums(i, rank_) * sums(j, rank_) : 0; });
    require(lapack::cholesky(r, job.threads), SCREE_ERROR_CONVERGENCE,
            "the left singular vectors could not be made orthonormal");
    Matrix<> correction = Matrix<>::of(
        rank_ + 1, rank_, [&](Index i, Index j) { return i < rank_ ? real(i == j ? 1 : 0) : -sums(j, rank_); },
        Layout::rows);
    lapack::solve_upper_transposed(r, correction.transposed(), job.threads);
    return correction;
  });
  set_c(lapack::product(correction_.transposed(), sums.col_range(rank_ + 1, targets), job.threads));
}

// Returns the rows of high leverage, unless they are known.
auto HatRows::pass_ordinary_rows(int workers, Job &job, const Use &use) const -> SetAside {
  const Index targets = sample_.targets();
  std::vector<std::optional<Worker>> states(workers);
  job.run(workers, x_.count(), [&](int id, Index block) {
    if (!states[id]) states[id] = worker();
    Worker &mine = *states[id];
    const HatBlock loaded = load(block, mine);
    Index ordinary = loaded.rows.count;
    for (Index i = 0; i < loaded.rows.count; ++i) {
      if (mine.complement[i] >= kLeastPlainComplement) continue;
      --ordinary;
      if (!set_aside_) mine.high_rows.push_back(loaded.rows[i]);
      for (const std::span part : {std::span(mine.u.at(i, 0), rank_ + 1), std::span(mine.residual.at(i, 0), targets)}) {
        if (!set_aside_) mine.high_lines.insert(mine.high_lines.end(), part.begin(), part.end());
        std::ranges::fill(part, 0);
      }
      mine.complement[i] = 1;
    }
    if (ordinary > 0) use(id, loaded);
  });

  SetAside high;
  for (const std::optional<Worker> &state : states) {
    if (state) high.rows.insert(high.rows.end(), state->high_rows.begin(), state->high_rows.end());
  }
  high.table = Matrix<>::unset(std::ssize(high.rows), rank_ + 1 + targets, Layout::rows);
  double *next = high.table.at(0, 0);
  for (const std::optional<Worker> &state : states) {
    if (state) next = std::ranges::copy(state->high_lines, next).out;
  }
  return high;
}

// With P the projection of least squares, P^2 = P and P residual = 0. So the sums over the other rows k of P_ik^2 and
// of P_ik residual_k are h complement and -h residual_i, free of cancellation.
void HatRows::refine(SetAside &high, Job &job) const {
  const Index mine = high.table.rows;
  const Index targets = sample_.targets();
  const View<double> u = high.table.col_range(0, rank_ + 1);
  const View<double> residual = high.table.col_range(rank_ + 1, targets);
  high.complement.resize(mine);
  if (spectrum_.spare() == 0) return;
  const Peers &peers = sample_.row_peers;
  const Index offset = peers.before(mine);
  const Index count = peers.greatest(offset + mine);
  if (count == 0) return;
  Matrix<> all_high(rank_ + 1, count, Layout::rows);
  lapack::copy(u.transposed(), all_high.col_range(offset, mine));
  peers.sum(all_high.flat());

  const Matrix<> sums = sum_over_blocks(count, 1 + targets, job, [&](Worker &worker, Index block) {
    const HatBlock loaded = load(block, worker);
    const Range rows = loaded.rows;
    Matrix<> p = lapack::product(worker.u.row_range(0, rows.count), all_high, kOneThread, Layout::rows);
    for (Index i = 0; i < mine; ++i) {
      if (high.rows[i] >= rows[0] && high.rows[i] <= rows[rows.count - 1])
        p(rows.position_of(high.rows[i]), offset + i) = 0;
    }
    add_squares(p, worker.sums.flat().first(count));
    lapack::multiply<double>(p.transposed(), loaded.residual, worker.sums.col_range(1, targets), {.accumulate = true});
  });
  const Vector lengths = column_norms(u.transposed());
  for (Index i = 0; i < mine; ++i) {
    high.complement[i] = sums(offset + i, 0) / square(lengths[i]);
    for (Index k = 0; k < targets; ++k) residual(i, k) = -sums(offset + i, 1 + k) / square(lengths[i]);
  }
}

// The entries of u are off by the same few epsilons however small they are. So of terms of the size |s|, a row's
// residual keeps the share sqrt(complement + |u s|^2) / |s|. This is its least, over lambdas across the spectrum.
Vector HatRows::surviving_shares(const SetAside &high) const {
  const Filter &filter = spectrum_.filter;
  std::vector<Tuning> tunings{{least_lambda_}};
  for (Index j = rank_ - 1; j >= filter.free; --j) {
    if (square(filter.d[j]) > 100 * tunings.back().lambda) tunings.push_back({std::min(square(filter.d[j]), 1e300)});
  }
  Vector shares(high.table.rows, 1);
  Vector losses(rank_);
  for (const bool saturated : {false, true}) {
    for (const Tuning tuning : tunings) {
      for (Index j = 0; j < rank_; ++j) losses[j] = filter.loss(j, tuning, saturated);
      const double terms = square(norm_of(losses)) + (saturated ? 0 : real(spectrum_.spare()));
      for (Index i = 0; i < high.table.rows; ++i) {
        if ((high.complement[i] == 0) != saturated) continue;
        const double *const u = high.table.at(i, 0);
        double kept = high.complement[i];
#pragma omp simd reduction(+ : kept)
        for (Index j = 0; j < rank_; ++j) kept += square(u[j] * losses[j]);
        shares[i] = std::min(shares[i], terms > 0 ? std::sqrt(kept / terms) : 0);
      }
    }
  }
  return shares;
}

auto HatRows::sorted_by_kind(SetAside high) const -> std::array<SetAside, 3> {
  // A complement at the level of plain rounding is 0. One that only a blurred u hides may or may not be. It is left as
  // it is, which is exact for data within rounding of the caller's, and its row is refitted if there are few such.
  const double amplification = greatest_amplification(spectrum_);
  const auto resolution = [&](double of) { return square(left_vector_noise(of)) * real(rank_ + 1); };
  const double zero = resolution(std::min(amplification, kMostPlainAmplification));
  const double blur = resolution(greatest_amplification(spectrum_, least_lambda_));
  std::vector<bool> blurred(high.table.rows);
  for (Index i = 0; i < high.table.rows; ++i) {
    blurred[i] = high.complement[i] > zero && high.complement[i] <= blur;
    if (high.complement[i] > zero) continue;
    high.complement[i] = 0;
    high.table.block(i, rank_ + 1, 1, sample_.targets()).fill([](Index, Index) { return 0; });
  }

  const Vector shares = surviving_shares(high);
  double doubted = 0;
  for (Index i = 0; i < high.table.rows; ++i) doubted += blurred[i] || shares[i] < kLeastSurvivingShare ? 1 : 0;
  sample_.row_peers.sum({&doubted, 1});
  const bool strict = doubted <= kMostStrictRefits;
  const double least_share = kLeastSurvivingShare * (strict ? 1 : std::min(1e-2, 10 / amplification));

  Vector kinds(high.table.rows);
  for (Index i = 0; i < high.table.rows; ++i)
    kinds[i] = shares[i] < least_share || (strict && blurred[i]) ? 2 : (high.complement[i] == 0 ? 1 : 0);
  // With split columns, every rank has all the rows, and they must refit the same ones.
  share(sample_.column_peers, high, kinds);
  std::array<SetAside, 3> sorted;
  for (int kind = 0; kind < 3; ++kind) {
    std::vector<Index> members;
    for (Index i = 0; i < high.table.rows; ++i) {
      if (kinds[i] != kind) continue;
      members.push_back(i);
      sorted[kind].rows.push_back(high.rows[i]);
      sorted[kind].complement.push_back(high.complement[i]);
    }
    sorted[kind].table = columns_of(high.table.transposed(), members).flipped();
  }
  return sorted;
}

void HatRows::for_each_block(Index tunings, Job &job, const Use &use) {
  const int threads = workers(tunings, job.threads);
  const double flops_per_row = 2 * real(rank_ + 8) * real(tunings) * real(sample_.targets() + 1);
  const bool any_ordinary = spectrum_.spare() > 0;
  if (!set_aside_ || any_ordinary) {
    job.step(real(sample_.rows()) * (2 * real(rank_) * real(to_u_.rows) + (any_ordinary ? flops_per_row : 0)));
    SetAside high = pass_ordinary_rows(threads, job, use);
    if (!set_aside_) {
      refine(high, job);
      set_aside_ = sorted_by_kind(std::move(high));
    }
  }
  for (const Leverage kind : {Leverage::high, Leverage::saturated, Leverage::extreme}) {
    const SetAside &set = (*set_aside_)[static_cast<int>(kind) - 1];
    job.step(real(set.table.rows) * flops_per_row);
    job.run(threads, ceil_div(set.table.rows, kHeldBlockRows), [&](int id, Index block) {
      const Range rows = Range{0, set.table.rows, set.rows.data()}.part(block * kHeldBlockRows, kHeldBlockRows);
      use(id, {kind, rows, set.table.block(rows.first, 0, rows.count, rank_),
               Values(set.complement).subspan(rows.first, rows.count),
               set.table.block(rows.first, rank_ + 1, rows.count, sample_.targets())});
    });
  }
}

}  // namespace scree::core
