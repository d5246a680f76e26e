#include "ridge/cv/leave_one_out.hpp"

#include "lapack/svd.hpp"

namespace scree::core {
namespace {

// rank x tunings, row-major.
Matrix<> losses_of(const Filter &filter, Tunings tunings, bool saturated) {
  const auto loss = [&](Index j, Index l) { return filter.loss(j, tunings[l], saturated); };
  return Matrix<>::of(filter.rank(), std::ssize(tunings), loss, Layout::rows);
}

// The losses are smooth in log(d) and log(lambda), so to within rounding they are a product left * right of two thin
// matrices, which makes each use several times cheaper.
class Losses {
 public:
  explicit Losses(Matrix<> whole) : left_(std::move(whole)) {}

  // The same losses in thin form, if that pays over this many rows.
  Losses thinned(double uses, Threads threads) const {
    Losses thin = *this;
    const Index shorter = std::min(left_.rows, left_.cols);
    if (shorter < 24 || uses < 200 * real(shorter)) return thin;
    const lapack::Svd svd = lapack::svd_of(left_, true, threads);
    const Index rank = std::ranges::count_if(svd.d, [&](double value) { return value > 64 * kEpsilon * svd.d[0]; });
    if (4 * rank * (left_.rows + left_.cols) > 3 * left_.rows * left_.cols) return thin;
    thin.right_ = Matrix<>::copy_of(svd.v.col_range(0, rank).transposed(), Layout::rows);
    thin.left_ = lapack::product(left_, thin.right_.transposed(), threads, Layout::rows);
    return thin;
  }

  // out = rows diag(factors) losses, with ones for null factors. `spare` has out's shape, and `scaled` the losses'.
  void apply(In<> rows, const double *factors, View<double> scaled, View<double> spare, View<double> out) const {
    for (Index j = 0; factors != nullptr && j < left_.rows; ++j) {
      std::transform(left_.at(j, 0), left_.at(j, 0) + left_.cols, scaled.data + j * left_.cols,
                     [factor = factors[j]](double loss) { return loss * factor; });
    }
    const In<> left = factors != nullptr ? In<>{scaled.data, left_.rows, left_.cols, left_.cols, 1} : In<>(left_);
    if (right_.cols == 0) return lapack::multiply<double>(rows, left, out);
    lapack::multiply<double>(rows, left, spare.col_range(0, left_.cols));
    lapack::multiply<double>(spare.col_range(0, left_.cols), right_, out);
  }

 private:
  Matrix<> left_;
  Matrix<> right_;
};

// One worker's sums over its rows.
class RowSums {
 public:
  RowSums(Index tunings, In<> c, Values joint) : total(tunings, c.cols), c_(c), joint_(joint) {}

  // `rarity` is all the weight over each row's own.
  void add(const HatBlock &block, const Losses &losses, Values rarity) {
    const Index rows = block.u.rows;
    make_room(rows);
    const View<double> spare = spare_.row_range(0, rows);
    for (Index i = 0; i < rows; ++i) {
      std::transform(block.u.at(i, 0), block.u.at(i, 0) + block.u.cols, squares_.at(i, 0),
                     [](double u) { return u * u; });
    }
    losses.apply(squares_.row_range(0, rows), nullptr, scaled_, spare, inflation_.row_range(0, rows));
    for (Index i = 0; i < rows; ++i) {
      double *const row = inflation_.at(i, 0);
      const double complement = block.complement[i];
      for (Index l = 0; l < inflation_.cols; ++l) row[l] = 1 / (complement + row[l]);
    }
    Matrix<> joint(joint_.empty() ? 0 : rows, inflation_.cols, Layout::rows);
    for (Index k = 0; k < c_.cols; ++k) {
      losses.apply(block.u, c_.at(0, k), scaled_, spare, errors_.row_range(0, rows));
      simd::double_kernels().square_misses(errors_.row_range(0, rows), inflation_, block.residual.col_range(k, 1),
                                           rarity.data(), total.sums().at(0, k), total.spreads().at(0, k));
      joint.fill([&](Index i, Index l) { return joint(i, l) + joint_[k] * errors_(i, l); });
    }
    joint.for_each([&](Index i, Index l) { total.joint_spread()(l, 0) += square(joint(i, l)) * rarity[i]; });
  }

  CvSums total;

 private:
  void make_room(Index rows) {
    if (squares_.rows >= rows) return;
    squares_ = Matrix<>::block_of_rows(rows, c_.rows);
    scaled_ = Matrix<>::unset(c_.rows, total.table.rows);
    for (Matrix<> *space : {&spare_, &inflation_, &errors_}) *space = Matrix<>::block_of_rows(rows, total.table.rows);
  }

  In<> c_;  // column-major
  Values joint_;
  Matrix<> squares_;
  Matrix<> scaled_;
  Matrix<> spare_;
  Matrix<> inflation_;  // 1 / (1 - h)
  Matrix<> errors_;
};

}  // namespace

LeaveOneOut::LeaveOneOut(const Sample &sample, const RidgeSpectrum &spectrum, const Needs &needs, Job &job)
    : sample_(sample),
      spectrum_(spectrum),
      needs_(needs),
      job_(job),
      hat_(sample, spectrum, needs.regression->least_lambda, job) {}

Folds *LeaveOneOut::refits() {
  if (!extreme_rows_) extreme_rows_ = Partition::of_single_rows(sample_, hat_.extreme_rows());
  if (extreme_rows_->folds.empty()) return nullptr;
  if (refits_) return &*refits_;
  Preparation preparation = spectrum_.z.preparation;
  preparation.fixed_scales = spectrum_.standardization.scale;
  return &refits_.emplace(sample_, spectrum_.z.traits, preparation, needs_, *extreme_rows_, job_);
}

void LeaveOneOut::add_sums(CvSums &sums, Tunings tunings, Values joint) {
  const Index count = std::ssize(tunings);
  const Losses plain(losses_of(spectrum_.filter, tunings, false));
  const Losses relative(losses_of(spectrum_.filter, tunings, true));
  // The thin form's errors are absolute, so it serves only the rows whose complement is far above them.
  const Losses thin =
      plain.thinned(spectrum_.spare() > 0 ? real(sample_.rows()) * real(sample_.targets() + 1) : 0, job_.threads);
  std::vector<RowSums> parts(hat_.workers(count, job_.threads), RowSums(count, hat_.c(), joint));
  hat_.for_each_block(count, job_, [&](int worker, const HatBlock &block) {
    if (block.kind == Leverage::extreme) return;
    Vector rarity(block.rows.count);
    for (Index i = 0; i < block.rows.count; ++i)
      rarity[i] = spectrum_.standardization.weight / sample_.weight(block.rows[i]);
    parts[worker].add(
        block, block.kind == Leverage::ordinary ? thin : (block.kind == Leverage::high ? plain : relative), rarity);
  });
  for (const RowSums &part : parts) add_to(sums.table, part.total.table);
  sample_.row_peers.sum(sums.table.flat());
  if (Folds *const folds = refits()) folds->add_sums(sums, spectrum_, tunings, joint);
}

void LeaveOneOut::write_residuals(Tunings tunings, View<double> out) {
  const std::array losses{losses_of(spectrum_.filter, tunings, false), losses_of(spectrum_.filter, tunings, true)};
  std::array lost_fit = losses;
  for (Matrix<> &lost : lost_fit) lost.fill([&](Index j, Index k) { return lost(j, k) * hat_.c()(j, k); });
  hat_.for_each_block(1, job_, [&](int, const HatBlock &block) {
    const int form = block.kind == Leverage::saturated ? 1 : 0;
    const Matrix<> lost = lapack::product(squares_of(block.u), losses[form], kOneThread, Layout::rows);
    const Matrix<> missed = lapack::product(block.u, lost_fit[form], kOneThread, Layout::rows);
    lost.for_each([&](Index i, Index k) {
      out(block.rows[i], k) = (block.residual(i, k) + missed(i, k)) / (block.complement[i] + lost(i, k)) *
                              spectrum_.standardization.target_size(k) / std::sqrt(sample_.weight(block.rows[i]));
    });
  });
  if (Folds *const folds = refits()) folds->write_residuals(spectrum_, tunings, out);
}

void LeaveOneOut::write_leverages(Tunings tunings, View<double> out) {
  const Standardization &standardization = spectrum_.standardization;
  const Matrix<> shrinkage = Matrix<>::of(
      spectrum_.filter.rank(), out.cols, [&](Index j, Index k) { return spectrum_.filter.shrinkage(j, tunings[k]); },
      Layout::rows);
  hat_.for_each_block(1, job_, [&](int, const HatBlock &block) {
    const Matrix<> kept = lapack::product(squares_of(block.u), shrinkage, kOneThread, Layout::rows);
    kept.for_each([&](Index i, Index k) {
      const double of_intercept = standardization.centered ? sample_.weight(block.rows[i]) / standardization.weight : 0;
      out(block.rows[i], k) = std::min(kept(i, k) + of_intercept, 1.0);
    });
  });
}

}  // namespace scree::core
