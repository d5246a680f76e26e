#include "models/cv_errors.hpp"

#include "lapack/svd.hpp"
#include "models/hat_rows.hpp"

namespace scree::core {
namespace {

// The losses of every direction and lambda, rank x L. They are smooth in log(d) and log(lambda), so to within rounding
// they are a product left * right of two thin matrices, which makes each use several times cheaper.
class Losses {
 public:
  Losses(const Filter &filter, Values lambdas, bool saturated)
      : left_(Matrix<>::of(
            filter.rank(), std::ssize(lambdas),
            [&](Index j, Index l) { return hat_loss(filter, j, lambdas[l], saturated); }, Layout::rows)) {}

  // The same losses in thin form, if that pays over this many rows.
  Losses thinned(double uses, Threads threads) const {
    Losses thin = *this;
    const Index shorter = std::min(left_.rows, left_.cols);
    if (shorter < 24 || uses < 200 * real(shorter)) return thin;
    const lapack::Svd<> svd = lapack::svd_of(left_, threads);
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

// One worker's sums of the squared leave-one-out residuals.
class Sums {
 public:
  Sums(Values lambdas, In<> c)
      : lambdas_(lambdas), c_(c), total_(std::ssize(lambdas), c.cols), latest_(lambdas.size()) {}

  const Matrix<> &total() const { return total_; }

  void add(const HatBlock &block, const Losses &losses) {
    const Index rows = block.u.rows;
    const Index count = std::ssize(lambdas_);
    if (squares_.rows < rows) {
      squares_ = Matrix<>::block_of_rows(rows, block.u.cols);
      scaled_ = Matrix<>::unset(block.u.cols, count);
      for (Matrix<> *space : {&spare_, &per_gap_, &fitted_}) *space = Matrix<>::block_of_rows(rows, count);
    }
    for (Index i = 0; i < rows; ++i)
      std::transform(block.u.at(i, 0), block.u.at(i, 0) + block.u.cols, squares_.at(i, 0),
                     [](double u) { return u * u; });
    const View<double> spare = spare_.row_range(0, rows);
    losses.apply(squares_.row_range(0, rows), nullptr, scaled_, spare, per_gap_.row_range(0, rows));
    for (Index i = 0; i < rows; ++i) {
      double *const row = per_gap_.at(i, 0);
      const double gap = block.gap[i];
      for (Index l = 0; l < count; ++l) row[l] = 1 / (gap + row[l]);
    }
    for (Index k = 0; k < c_.cols; ++k) {
      losses.apply(block.u, c_.at(0, k), scaled_, spare, fitted_.row_range(0, rows));
      double *const sums = latest_.data();
      std::ranges::fill(latest_, 0);
      for (Index i = 0; i < rows; ++i) {
        const double *const lost = fitted_.at(i, 0);
        const double *const per_gap = per_gap_.at(i, 0);
        const double residual = block.residual(i, k);
        for (Index l = 0; l < count; ++l) sums[l] += square((residual + lost[l]) * per_gap[l]);
      }
      for (Index l = 0; l < count; ++l) total_(l, k) += !block.alone || block.covers(lambdas_[l]) ? sums[l] : 0;
    }
  }

 private:
  Values lambdas_;
  In<> c_;  // column-major
  Matrix<> total_;
  Vector latest_;
  Matrix<> squares_;
  Matrix<> scaled_;
  Matrix<> spare_;
  Matrix<> per_gap_;
  Matrix<> fitted_;
};

}  // namespace

Matrix<> gcv_errors(const RidgeSpectrum &spectrum, Values lambdas) {
  const Filter &filter = spectrum.filter;
  const Index count = std::ssize(lambdas);
  // Without spare degrees of freedom only the ratios of the losses matter, and at lambda = 0 the error is 0 / 0.
  const bool saturated = spectrum.spare() == 0;
  const Matrix<> losses = Matrix<>::of(count, filter.rank(), [&](Index l, Index j) {
    return saturated && lambdas[l] == 0 ? filter.loss(j, 0) : hat_loss(filter, j, lambdas[l], saturated);
  });
  Vector left(count, real(spectrum.spare()));  // n - df - 1
  losses.for_each([&](Index l, Index j) { left[l] += losses(l, j); });
  losses.fill([&](Index l, Index j) { return square(losses(l, j)); });
  const Matrix<> c_squares =
      Matrix<>::of(filter.rank(), spectrum.c.cols, [&](Index j, Index k) { return square(spectrum.c(j, k)); });
  Matrix<> errors = lapack::product(losses, c_squares, kOneThread);
  errors.fill([&](Index l, Index k) {
    return (errors(l, k) + spectrum.residual[k]) * square(real(spectrum.frame.rows) / left[l]);
  });
  return errors;
}

Matrix<> leave_one_out_errors(const Sample &sample, const RidgeSpectrum &spectrum, Values lambdas, Job &job) {
  const Losses plain(spectrum.filter, lambdas, false);
  const Losses in_ratio(spectrum.filter, lambdas, true);
  // The thin form's errors are absolute, so it serves only the rows whose gap is far above them.
  const Losses thin =
      plain.thinned(spectrum.spare() > 0 ? real(sample.rows()) * real(sample.targets() + 1) : 0, job.threads);
  const Matrix<> c = Matrix<>::copy_of(spectrum.row_c());
  const int workers = hat_workers(sample, spectrum, std::ssize(lambdas), job.threads);
  std::vector<Sums> sums(workers, Sums(lambdas, c));
  for_each_hat_block(sample, spectrum, workers, job, [&](int worker, const HatBlock &block) {
    sums[worker].add(block, block.saturated ? in_ratio : (block.alone ? plain : thin));
  });
  Matrix<> errors(std::ssize(lambdas), c.cols);
  for (const Sums &part : sums) add_to(errors, part.total());
  job.peers.sum(errors.flat());
  return errors;
}

}  // namespace scree::core
