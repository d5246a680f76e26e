#include "operator/operator.hpp"

#include "operator/sparse.hpp"

namespace scree::core {
namespace {

// Reading and centring an entry takes as long as this many flops.
constexpr double kGatherCost = 16;

Traits dense_traits(Index rows, Index cols, Side short_side) {
  Traits traits{rows, cols, short_side, short_side};
  traits.pass_cost = real(rows) * real(cols) * (4 * kBlock + kGatherCost);
  traits.gram_cost = real(rows) * real(cols) * (real(traits.order()) + kGatherCost);
  return traits;
}

Traits traits_of(const Sample &sample) {
  const auto [rows, cols] = sample.whole_shape();
  const Peers &peers = sample.row_peers.in_group() ? sample.row_peers : sample.column_peers;
  // A square fit interpolates, or nearly, and then it is the rows' side on which nothing cancels.
  const bool tall = peers.in_group() ? sample.row_peers.in_group() : rows >= cols + (sample.targets() > 0 ? 2 : 0);
  Traits traits = dense_traits(rows, cols, tall ? Side::columns : Side::rows);

  // The ranks need not hold their pieces in the same form.
  const Compressed *const sparse = sample.x.sparse();
  std::array counts{sample.fits_float() ? 1.0 : 0.0, sparse != nullptr ? 1.0 : 0.0,
                    sparse != nullptr ? real(sparse->entries()) : real(sample.rows()) * real(sample.features())};
  peers.sum(counts);
  traits.has_float = counts[0] > 0 && counts[1] == 0;
  traits.has_copy = !peers.in_group();
  if (counts[1] > 0) {
    set_sparse_costs(traits, counts[2]);
  } else if (!peers.in_group() && std::max(rows, cols) <= 4 * std::min(rows, cols)) {
    // Panels that follow the memory are gathered faster, which pays for vectors that are a few times longer.
    traits.iteration_side = sample.x.is_column_major() ? Side::rows : Side::columns;
  }
  return traits;
}

class SummaryOperator final : public Operator {
 public:
  SummaryOperator(const Summary &summary, Preparation asked, Threads threads)
      : Operator(traits_of(summary), std::move(asked)), standardization_(summary, preparation) {
    Factor factor(summary, standardization_, threads);
    factor_ = reduction_of(std::move(factor.matrix), std::move(factor.residual));
  }

  const Standardization &standardization(Job & /*job*/) override { return standardization_; }

  Matrix<> times(Side side, In<> w, Precision /*precision*/, Job &job) override {
    return lapack::product(side == Side::columns ? In<>(factor_.x) : In<>(factor_.x).transposed(), w, job.threads,
                           Layout::rows);
  }

  Reduction gram(Precision /*precision*/, Job &job) override {
    Reduction made{Matrix<>(traits.cols, traits.cols, Layout::rows),
                   times(Side::rows, factor_.y, Precision::full, job)};
    lapack::gram<double>(factor_.x, made.x, {.threads = job.threads});
    return made;
  }

  Reduction triangle(Job & /*job*/) override { return factor_; }
  Reduction copy(Job & /*job*/) override { return factor_; }
  Matrix<> targets(Job & /*job*/) override { return factor_.y; }

 private:
  static Traits traits_of(const Summary &summary) {
    Traits made = dense_traits(summary.features, summary.features, Side::columns);
    made.rows = summary.totals.rows;
    made.is_triangle = true;
    return made;
  }

  Standardization standardization_;
  Reduction factor_;
};

}  // namespace

void Operator::for_each_product(Side side, In<> w, Precision precision, Job &job, const Take &take) {
  take(0, times(side, w, precision, job));
}

Matrix<> Operator::normal_times(In<> w, Precision precision, Job &job) {
  return times(other(traits.iteration_side), times(traits.iteration_side, w, precision, job), precision, job);
}

Matrix<> Operator::gram_along(In<> w, Job &job) {
  Matrix<> inner(w.cols, w.cols, Layout::rows);
  lapack::gram<double>(times(traits.short_side, w, Precision::full, job), inner, {.threads = job.threads});
  peers(other(traits.short_side)).sum(inner.flat());
  return inner;
}

Peers Operator::peers(Side side) const {
  if (sample() == nullptr) return {};
  return side == Side::rows ? sample()->row_peers : sample()->column_peers;
}

std::unique_ptr<Operator> operator_of(const Sample &sample, Preparation preparation, const Standardization *known) {
  const Traits traits = traits_of(sample);
  if (sample.x.sparse() != nullptr)
    return std::make_unique<SparseOperator>(sample, traits, std::move(preparation), known);
  return std::make_unique<DenseOperator>(sample, traits, std::move(preparation), known);
}

std::unique_ptr<Operator> operator_of(const Summary &summary, Preparation preparation, Threads threads) {
  return std::make_unique<SummaryOperator>(summary, std::move(preparation), threads);
}

Reduction reduction_of(Matrix<> joined, Vector residual) {
  Matrix<> y = Matrix<>::copy_of(joined.col_range(joined.rows, joined.cols - joined.rows));
  joined.cols = joined.rows;
  return {std::move(joined), std::move(y), std::move(residual)};
}

}  // namespace scree::core
