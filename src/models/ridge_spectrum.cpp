#include "models/ridge_spectrum.hpp"

#include "factor/accuracy.hpp"
#include "factor/plan.hpp"
#include "factor/summarize.hpp"
#include "io/record.hpp"
#include "lapack/eigen.hpp"

namespace scree::core {
namespace {

// Sets c = u^T y, and adds the squares of what is left of y.
void project_targets(RidgeSpectrum &spectrum, In<> u, View<double> y, Threads threads) {
  spectrum.c = lapack::product(u.transposed(), y, threads);
  spectrum.residual.resize(y.cols);
  lapack::subtract_product(u, spectrum.c, y, threads);
  add_squares(y, spectrum.residual);
  if (spectrum.spare() > 0) return;
  // The directions span all of y, so what is left has leaked from them: from each in proportion to c times its error.
  Vector leaks(u.cols);
  for (Index k = 0; k < y.cols; ++k) {
    const double left = std::sqrt(std::exchange(spectrum.residual[k], 0));
    for (Index j = 0; j < u.cols; ++j) leaks[j] = spectrum.c(j, k) * spectrum.amplification[j];
    const double total = norm_of(leaks);
    for (Index j = 0; total > 0 && j < u.cols; ++j)
      spectrum.c(j, k) *= std::hypot(1, left / total * spectrum.amplification[j]);
  }
}

// Errors in the fit are relative to y, so the closer it is, the more of its residuals' digits they take.
double bearable_unit_loss(const RidgeSpectrum &spectrum) {
  constexpr double kAlwaysBearable = 200;  // then gesdd's error is still within what rounding the data could do
  const Frame &frame = spectrum.frame;
  const Tolerance tolerance(frame.epsilon);
  double bearable = kInfinity;
  for (Index k = 0; k < frame.targets() && spectrum.spare() > 0; ++k) {
    const double length = frame.target_length(k);
    if (length > 0)
      bearable = std::min(bearable, tolerance.ridge * std::sqrt(spectrum.residual[k]) / (100 * kEpsilon * length));
  }
  return std::max(bearable, kAlwaysBearable);
}

// From any x and y with the cross products of z. Returns their u.
Matrix<> factor_into(RidgeSpectrum &spectrum, In<> x, In<> y, const Preparation &preparation, RidgeNeeds needs,
                     Threads threads) {
  const Frame &frame = spectrum.frame;
  const double epsilon = needs.least_norm ? frame.epsilon : kEpsilon;
  const Vector outside = spectrum.residual;
  Directions found;
  const auto take = [&](Directions next) {
    found = std::move(next);
    spectrum.filter = filter_of(std::move(found.d), frame, found.free, needs.components);
    spectrum.v = std::move(found.v);
    spectrum.amplification = std::move(found.amplification);
    spectrum.residual = outside;
    project_targets(spectrum, found.u, Matrix<>::copy_of(y), threads);
  };
  take(directions_of(x, frame, preparation, epsilon, threads));
  const double bearable = bearable_unit_loss(spectrum);
  if (found.unit_loss > bearable) take(directions_of(x, frame, preparation, epsilon, threads, bearable));
  return std::move(found.u);
}

RidgeSpectrum of_triangular(const Partial &summary, const Preparation &preparation, RidgeNeeds needs, Threads threads) {
  RidgeSpectrum spectrum;
  spectrum.route = SCREE_ROUTE_QR;
  spectrum.frame = summary.frame(preparation);
  Partial::Factor factor = summary.factor(spectrum.frame, spectrum.frame.sizes(), threads);
  spectrum.residual = std::move(factor.residual);
  factor_into(spectrum, factor.matrix.col_range(0, summary.features),
              factor.matrix.col_range(summary.features, summary.targets()), preparation, needs, threads);
  return spectrum;
}

struct GramVectors {
  Matrix<> vectors;
  double noise;
};

// Sets the filter from a Gram matrix and returns its eigenvectors, if the coefficients will keep the promise.
std::optional<GramVectors> eigenvectors_into(RidgeSpectrum &spectrum, Matrix<> gram, RidgeNeeds needs, double margin,
                                             Threads threads) {
  const Frame &frame = spectrum.frame;
  const Index rank = frame.most_rank();
  const double greatest_diagonal = greatest_diagonal_of(gram);
  const Index terms = std::max(frame.rows, frame.features);
  const double allowed = Tolerance(frame.epsilon).ridge / 2 / margin;
  if (rank == gram.rows &&
      lapack::is_clearly_ill_conditioned(gram, eigenvalue_noise(1, 0, terms, kEpsilon) / allowed, threads)) {
    return std::nullopt;
  }
  const std::optional<lapack::Eigen> eigen = lapack::Eigen::of(std::move(gram), frame.directions(), threads);
  if (!eigen || rank == 0) return std::nullopt;
  Vector d(eigen->values().begin(), eigen->values().begin() + rank);
  const double noise = eigenvalue_noise(d[0], greatest_diagonal, terms, kEpsilon);
  // Dropping directions also needs a clear gap where they are cut.
  const Index cut = needs.components;
  const double gap = cut > 0 && cut < rank ? std::min(d[cut - 1] - d[cut], d.back()) : d.back();
  if (noise > allowed * gap) return std::nullopt;

  std::optional<Matrix<>> vectors = eigen->vectors(rank);
  if (!vectors) return std::nullopt;
  for (double &value : d) value = std::sqrt(value);
  for (const double value : d) spectrum.amplification.push_back(d[0] / value);
  spectrum.filter = filter_of(std::move(d), frame, 0, needs.components);
  spectrum.route = SCREE_ROUTE_GRAM;
  return GramVectors{std::move(*vectors), noise};
}

std::optional<RidgeSpectrum> of_tall_gram(const Partial &summary, const Preparation &preparation, RidgeNeeds needs,
                                          Threads threads) {
  RidgeSpectrum spectrum;
  const Frame &frame = spectrum.frame = summary.frame(preparation);
  const Matrix<> cross = summary.factor(frame, frame.sizes(), threads).matrix;
  std::optional<GramVectors> found = eigenvectors_into(
      spectrum, Matrix<>::copy_of(cross.col_range(0, frame.features), Layout::rows), needs, 1, threads);
  if (!found) return std::nullopt;
  spectrum.v = std::move(found->vectors);
  spectrum.c = lapack::product(spectrum.v.transposed(), cross.col_range(frame.features, frame.targets()), threads);
  for (Index k = 0; k < frame.targets(); ++k) {
    const double total = square(frame.target_length(k));
    double left = total;
    double error = gram_noise(frame.rows, kEpsilon) * total;
    for (Index j = 0; j < spectrum.filter.rank(); ++j) {
      const double d = spectrum.filter.d[j] / frame.size;
      left -= square(spectrum.c(j, k) /= d);
      error += found->noise * square(spectrum.c(j, k) / d);
    }
    if (needs.residuals && error > Tolerance(frame.epsilon).ridge / 2 * left) return std::nullopt;
    spectrum.residual.push_back(spectrum.spare() > 0 ? std::max(left, 0.0) : 0);
  }
  return spectrum;
}

std::optional<RidgeSpectrum> of_wide_gram(const Sample &sample, const Frame &frame, RidgeNeeds needs, Job &job) {
  RidgeSpectrum spectrum;
  spectrum.frame = frame;
  // A row's own residual rests on its entries of u, which are small where the weights differ.
  const double margin = needs.residuals ? std::sqrt(sample.heaviest() / sample.lightest()) : 1;
  std::optional<GramVectors> found = eigenvectors_into(
      spectrum, gram_of<double>(Operand(sample, frame, Cut::columns), job), needs, margin, job.threads);
  if (!found) return std::nullopt;
  spectrum.u = std::move(found->vectors);
  project_targets(spectrum, spectrum.u, copy_targets(sample, frame, job), job.threads);
  return spectrum;
}

}  // namespace

Filter filter_of(Vector d, const Frame &frame, Index free, Index components) {
  for (double &value : d) value = std::max(value * frame.size, std::numeric_limits<double>::denorm_min());
  require(all_finite(as_column(d)), SCREE_ERROR_RANGE, "the singular values of x overflow");
  const Index rank = std::ssize(d);
  return {std::move(d), free, components > 0 ? std::min(rank, free + components) : rank};
}

double Filter::df(double lambda) const {
  double sum = 0;
  for (Index j = 0; j < used; ++j) sum += shrinkage(j, lambda);
  return sum;
}

double RidgeSpectrum::rss(Index target, double lambda) const {
  double sum = residual[target];
  for (Index j = 0; j < filter.rank(); ++j) sum += square(filter.loss(j, lambda) * c(j, target));
  return sum;
}

Matrix<> RidgeSpectrum::along_v(In<> combination, const Sample *sample, Job &job) const {
  if (has_v()) return lapack::product(v, combination, job.threads, Layout::rows);
  // v = z^T u / d.
  const Matrix<> per_d = Matrix<>::of(combination.rows, combination.cols,
                                      [&](Index j, Index k) { return combination(j, k) * (frame.size / filter.d[j]); });
  return times(Operand(*sample, frame, Cut::columns), lapack::product(u, per_d, job.threads), job);
}

Vector mean_direction(const Sample &sample, const Frame &frame) {
  Vector direction(sample.rows());
  for (Index i = 0; i < sample.rows(); ++i) direction[i] = std::sqrt(sample.weight(sample.all()[i]) / frame.weight);
  return direction;
}

RidgeSpectrum ridge_spectrum_by_gesdd(const Sample &sample, Frame frame, const Preparation &preparation,
                                      RidgeNeeds needs, Job &job) {
  RidgeSpectrum spectrum;
  spectrum.route = SCREE_ROUTE_GESDD;
  spectrum.frame = std::move(frame);
  const Cut cut = tall_cut(sample);
  const Matrix<> copy = copy_of<double>(Operand(sample, spectrum.frame, cut), job);
  const View<double> x = cut == Cut::rows ? View<double>(copy) : copy.transposed();
  const Matrix<> y = copy_targets(sample, spectrum.frame, job);
  if (!preparation.center) {
    spectrum.u = factor_into(spectrum, x, y, preparation, needs, job.threads);
    return spectrum;
  }
  // The mean's direction is reflected onto the first row and left out, so that u is orthogonal to it however small d
  // gets.
  const Matrix<> normal = column_of(mean_direction(sample, spectrum.frame));
  normal(0, 0) += 1;
  lapack::reflect<double>(normal, x, job.threads);
  lapack::reflect<double>(normal, y, job.threads);
  const Index rest = x.rows - 1;
  const Matrix<> u = factor_into(spectrum, x.row_range(1, rest), y.row_range(1, rest), preparation, needs, job.threads);
  spectrum.u = Matrix<>::of(x.rows, u.cols, [&](Index i, Index j) { return i > 0 ? u(i - 1, j) : 0; });
  lapack::reflect<double>(normal, spectrum.u, job.threads);
  return spectrum;
}

RidgeSpectrum ridge_spectrum(const Source &source, const Preparation &preparation, RidgeNeeds needs, Job &job) {
  if (source.summary != nullptr) return of_triangular(*source.summary, preparation, needs, job.threads);
  const Sample &sample = *source.sample;
  const bool try_gram = !source.forced && !preparation.has_free() && !is_small(sample.rows(), sample.features());
  if (source.forced || tall_cut(sample) == Cut::columns) {
    Frame frame = summarize(sample, Form::norms, job).frame(preparation);
    std::optional<RidgeSpectrum> quick = try_gram ? of_wide_gram(sample, frame, needs, job) : std::nullopt;
    return quick ? std::move(*quick) : ridge_spectrum_by_gesdd(sample, std::move(frame), preparation, needs, job);
  }
  std::optional<Partial> gram;
  if (try_gram) {
    gram = summarize(sample, Form::gram, job);
    if (std::optional<RidgeSpectrum> quick = of_tall_gram(*gram, preparation, needs, job.threads))
      return std::move(*quick);
  }
  // A small factor's time hardly matters, and it keeps the digits of rows with little weight.
  if (sample.features() >= 64 && !qr_pays(sample.rows(), sample.features())) {
    const Frame frame = (gram ? *gram : summarize(sample, Form::norms, job)).frame(preparation);
    return ridge_spectrum_by_gesdd(sample, frame, preparation, needs, job);
  }
  return of_triangular(triangular_summary(sample, job, gram ? &*gram : nullptr), preparation, needs, job.threads);
}

void share(RidgeSpectrum &spectrum, const Peers &peers) {
  if (!peers.in_group()) return;
  Record record = from_root(peers, Kind::message, [&] {
    Record made(Kind::message);
    made.put(0, std::array{real(spectrum.filter.free), real(spectrum.filter.used)});
    made.put(1, spectrum.filter.d);
    made.put(2, spectrum.v);
    made.put(3, spectrum.c);
    made.put(4, spectrum.residual);
    made.put(5, spectrum.amplification);
    return made.to_bytes();
  });
  const Vector counts = record.take_vector(0, 2);
  spectrum.filter = {record.take_vector(1, Record::kAny), static_cast<Index>(counts[0]), static_cast<Index>(counts[1])};
  spectrum.v = record.take(2, Record::kAny, Record::kAny);
  spectrum.c = record.take(3, Record::kAny, Record::kAny);
  spectrum.residual = record.take_vector(4, Record::kAny);
  spectrum.amplification = record.take_vector(5, Record::kAny);
}

}  // namespace scree::core
