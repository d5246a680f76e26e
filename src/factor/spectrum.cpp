#include "factor/spectrum.hpp"

#include "factor/accuracy.hpp"
#include "lapack/eigen.hpp"
#include "lapack/svd.hpp"

namespace scree::core {

void choose(Spectrum &spectrum, Vector d, const Frame &frame, const Keep &keep) {
  d.resize(std::min(std::ssize(d), frame.most_rank()));
  d.resize(frame.directions());
  spectrum.d = std::move(d);
  spectrum.kept = keep.count({spectrum.d, frame.rows, frame.features, frame.epsilon});
}

std::optional<Spectrum> spectrum_of_gram(Matrix<> gram, Cut cut, double product_epsilon, const Frame &frame,
                                         const Wanted &wanted, Threads threads) {
  const double greatest_diagonal = greatest_diagonal_of(gram);
  const Index expected = wanted.vectors ? wanted.expected(frame.directions()) : 0;
  const Index terms = std::max(frame.rows, frame.features);
  const Tolerance tolerance(frame.epsilon);
  // Where every vector is wanted, a failed test would waste half of what gesdd takes.
  const bool needs_the_least = expected == gram.rows && frame.most_rank() == gram.rows && !wanted.keep.has_rule();
  const double least_share = least_accurate_share(eigenvalue_noise(1, 0, terms, product_epsilon), tolerance);
  if (needs_the_least && lapack::is_clearly_ill_conditioned(gram, least_share, threads)) return std::nullopt;
  const std::optional<lapack::Eigen> eigen = lapack::Eigen::of(std::move(gram), expected, threads);
  if (!eigen) return std::nullopt;

  Vector d = eigen->values();
  Spectrum spectrum;
  spectrum.route = SCREE_ROUTE_GRAM;
  spectrum.cut = cut;
  spectrum.in_float = product_epsilon > kEpsilon;
  spectrum.noise = eigenvalue_noise(d[0], greatest_diagonal, terms, product_epsilon);
  for (double &value : d) value = std::sqrt(std::max(value, 0.0));
  choose(spectrum, std::move(d), frame, wanted.keep);

  const Index rank = frame.most_rank();
  const Index tested = wanted.keep.needs_all_values() ? rank : std::min(spectrum.kept, rank);
  if (tested > 0 && !is_accurate(spectrum.d[tested - 1], spectrum.d[0], spectrum.noise, tolerance)) {
    return std::nullopt;
  }
  std::optional<Matrix<>> vectors = eigen->vectors(wanted.vectors ? spectrum.kept : 0);
  if (!vectors) return std::nullopt;
  spectrum.vectors = std::move(*vectors);
  return spectrum;
}

Spectrum spectrum_of_triangle(In<> triangle, Cut cut, const Frame &frame, const Wanted &wanted, Threads threads) {
  lapack::Svd<> svd = lapack::svd<double>([&] { return Matrix<>::copy_of(triangle); }, wanted.vectors, threads);
  Spectrum spectrum;
  spectrum.route = SCREE_ROUTE_QR;
  spectrum.cut = cut;
  choose(spectrum, std::move(svd.d), frame, wanted.keep);
  if (wanted.vectors) spectrum.vectors = Matrix<>::copy_of(svd.v.col_range(0, spectrum.kept), Layout::rows);
  return spectrum;
}

}  // namespace scree::core
