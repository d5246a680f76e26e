#include "models/ridge_statistics.hpp"

#include "models/hat_rows.hpp"

namespace scree::core {

void add_statistics(RidgeFields &fields, const RidgeSpectrum &spectrum, Values lambdas, const Sample *sample,
                    Job &job) {
  const Frame &frame = spectrum.frame;
  const Filter &filter = spectrum.filter;
  const Index rank = filter.rank();
  const Index targets = frame.targets();
  Matrix<> to_u =
      spectrum.has_v() ? Matrix<>::copy_of(spectrum.v, Layout::rows) : spectrum.along_v(identity(rank), sample, job);
  to_u.fill([&](Index i, Index j) { return frame.norm[i] > 0 ? to_u(i, j) / filter.d[j] / frame.scale[i] : 0; });
  const Matrix<> mean_in_u = lapack::product(as_column(Values(frame.mean).first(frame.features)).transposed(), to_u,
                                             job.threads, Layout::rows);

  Matrix<> variance(targets, 1);
  Matrix<> r2(targets, 1);
  Matrix<> coef_se(frame.features, targets);
  Matrix<> intercept_se(targets, 1);
  Matrix<> noise(targets, 2);
  Vector shrinkage(rank);
  const auto shrunk_norms = [&](In<> rows) {
    return weighed_norms(rows.transposed(), [&](Index j) { return shrinkage[j]; });
  };
  for (Index k = 0; k < targets; ++k) {
    // The residual's degrees of freedom, n - 1 - trace(2 H - H^2), make s^2 unbiased but for the shrinkage's own bias.
    double left = real(spectrum.spare());
    for (Index j = 0; j < rank; ++j) {
      left += square(filter.loss(j, lambdas[k]));
      shrinkage[j] = filter.shrinkage(j, lambdas[k]);
    }
    const double rss = spectrum.rss(k, lambdas[k]);
    const double total = square(frame.target_length(k));
    const double deviation =
        left > 0 ? std::sqrt(rss / left) * frame.target_size(k) : std::numeric_limits<double>::quiet_NaN();
    variance(k, 0) = square(deviation);
    r2(k, 0) = total > 0 ? 1 - rss / total : 1;
    noise(k, 0) = deviation;
    noise(k, 1) = frame.centered ? 1 / frame.weight : 0;
    intercept_se(k, 0) = deviation * std::hypot(std::sqrt(noise(k, 1)), shrunk_norms(mean_in_u)[0]);
    const Vector spreads = shrunk_norms(to_u);
    for (Index i = 0; i < frame.features; ++i) coef_se(i, k) = deviation * spreads[i];
  }
  fields[SCREE_RIDGE_RESIDUAL_VARIANCE] = std::move(variance);
  fields[SCREE_RIDGE_R2] = std::move(r2);
  fields[SCREE_RIDGE_COEF_SE] = std::move(coef_se);
  fields[SCREE_RIDGE_INTERCEPT_SE] = std::move(intercept_se);
  fields[kRidgeToU] = std::move(to_u);
  fields[kRidgeNoise] = std::move(noise);
}

void add_leverages(RidgeFields &fields, const RidgeSpectrum &spectrum, Values lambdas, const Sample &sample, Job &job) {
  const Frame &frame = spectrum.frame;
  const Filter &filter = spectrum.filter;
  const Index targets = frame.targets();
  const auto per_direction = [&](auto entry) { return Matrix<>::of(filter.rank(), targets, entry, Layout::rows); };
  const Matrix<> shrinkage = per_direction([&](Index j, Index k) { return filter.shrinkage(j, lambdas[k]); });
  std::array<Matrix<>, 2> losses;
  std::array<Matrix<>, 2> lost_fit;
  for (int saturated = 0; saturated < 2; ++saturated) {
    losses[saturated] =
        per_direction([&](Index j, Index k) { return hat_loss(filter, j, lambdas[k], saturated != 0); });
    lost_fit[saturated] =
        per_direction([&](Index j, Index k) { return losses[saturated](j, k) * spectrum.row_c()(j, k); });
  }

  const View<double> leverage = fields[SCREE_RIDGE_LEVERAGE] = Matrix<>(sample.x.rows(), targets);
  const View<double> residual = fields[SCREE_RIDGE_LOO_RESIDUALS] = Matrix<>(sample.x.rows(), targets);
  for_each_hat_block(
      sample, spectrum, hat_workers(sample, spectrum, 1, job.threads), job, [&](int, const HatBlock &block) {
        const auto times = [](In<> rows, In<> factors) {
          return lapack::product(rows, factors, kOneThread, Layout::rows);
        };
        const Matrix<> squares = Matrix<>::of(
            block.u.rows, block.u.cols, [&](Index i, Index j) { return square(block.u(i, j)); }, Layout::rows);
        const Matrix<> kept = times(squares, shrinkage);
        const Matrix<> lost = times(squares, losses[block.saturated ? 1 : 0]);
        const Matrix<> missed = times(block.u, lost_fit[block.saturated ? 1 : 0]);
        kept.for_each([&](Index i, Index k) {
          if (!block.covers(lambdas[k])) return;
          const double weight = sample.weight(block.rows[i]);
          leverage(block.rows[i], k) = std::min(kept(i, k) + (frame.centered ? weight / frame.weight : 0), 1.0);
          residual(block.rows[i], k) = (block.residual(i, k) + missed(i, k)) / (block.gap[i] + lost(i, k)) *
                                       frame.target_size(k) / std::sqrt(weight);
        });
      });
}

}  // namespace scree::core
