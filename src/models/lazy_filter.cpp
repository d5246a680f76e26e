#include "models/lazy_filter.hpp"

#include "lapack/eigen.hpp"

namespace scree::core {
namespace {

struct Eigenpairs {
  Vector d;
  Matrix<> vectors;
};

// The square roots of the eigenvalues that stand above the noise.
Eigenpairs roots_above_noise(Matrix<> gram, double noise, const Frame &frame, bool vectors, Threads threads) {
  const Index order = gram.rows;
  const std::optional<lapack::Eigen> eigen = lapack::Eigen::of(std::move(gram), vectors ? order : 0, threads);
  if (!eigen) fail(SCREE_ERROR_CONVERGENCE, "the eigenvalues for the shrinkage factors did not converge");
  Eigenpairs found;
  for (const double value : Values(eigen->values()).first(frame.most_rank())) {
    if (value > noise * eigen->values()[0]) found.d.push_back(std::sqrt(value));
  }
  if (vectors) found.vectors = *eigen->vectors(std::ssize(found.d));  // solved whole, so they are there
  return found;
}

// A matrix with the cross products that a Gram summary holds, by way of its unit columns.
Matrix<> root_of_gram(const Partial &summary, const Frame &frame, double noise, Threads threads) {
  Vector lengths = frame.norm;
  std::ranges::replace(lengths, 0, 1);
  const Eigenpairs pairs =
      roots_above_noise(summary.feature_factor(frame, lengths, threads), noise, frame, true, threads);
  return Matrix<>::of(std::ssize(pairs.d), frame.features, [&](Index i, Index j) {
    return pairs.d[i] * pairs.vectors(j, i) * (frame.norm[j] / frame.size);
  });
}

}  // namespace

Filter filter_of_gram(Matrix<> gram, const Frame &frame, double noise, Threads threads) {
  return filter_of(roots_above_noise(std::move(gram), noise, frame, false, threads).d, frame);
}

Filter filter_of_summary(const Partial &summary, const Frame &frame, const Preparation &preparation, double noise,
                         Threads threads) {
  const auto factor = [&] { return summary.feature_factor(frame, frame.sizes(), threads); };
  if (summary.form == Form::gram && !preparation.has_free()) {
    // The eigenvalues alone will do, unless small columns make small values, which would drown in the greatest's error.
    Filter quick = filter_of_gram(factor(), frame, noise, threads);
    const auto [least, greatest] = std::ranges::minmax(Values(frame.norm).first(frame.features));
    const Vector &d = quick.d;
    if (greatest <= 4 * least || (quick.rank() == frame.most_rank() && (d.empty() || d.back() > 1e-3 * d[0])))
      return quick;
  }
  const Matrix<> root = summary.form == Form::gram ? root_of_gram(summary, frame, noise, threads) : factor();
  Directions found = directions_of(root, frame, preparation, kEpsilon, threads);
  return filter_of(std::move(found.d), frame, found.free);
}

}  // namespace scree::core
