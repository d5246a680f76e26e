#include "ridge/spectral_fields.hpp"

#include "base/error_model.hpp"
#include "factor/plan.hpp"
#include "lapack/eigen.hpp"

namespace scree::core {
namespace {

enum Pending : std::uint8_t { kGram = kFirstPendingField, kShape, kColumns };
enum ColumnPart : std::uint8_t { kNorm, kNoise, kIsFree };

struct Shape {
  double most_rank;
  double directions;
  double size;
  double floor;
  double least_noise;
  double terms;
  double product_epsilon;
};

// The values before `known` have three digits. Those from there to `possible` are hidden by the Gram matrix's errors,
// and the rest are 0.
struct KnownValues {
  Filter filter;
  Index known;
  Index possible;
};

void put_fields(Record &record, const KnownValues &values, Index directions, Tunings tunings) {
  const Filter &filter = values.filter;
  Vector d = filter.d;
  d.resize(directions);
  std::fill(d.begin() + values.known, d.begin() + values.possible, kNaN);
  record.put(SCREE_RIDGE_SINGULAR_VALUES, std::move(d));
  record.put(SCREE_RIDGE_SHRINKAGE, Matrix<>::of(directions, std::ssize(tunings),
                                                 [&](Index j, Index k) { return filter.shrinkage(j, tunings[k]); }));
  record.put(SCREE_RIDGE_DF,
             Matrix<>::of(std::ssize(tunings), 1, [&](Index k, Index) { return filter.df(tunings[k]); }));
}

lapack::Eigen eigen_of(Matrix<> gram, bool vectors, Job &job) {
  const Index order = gram.rows;
  std::optional<lapack::Eigen> eigen = lapack::Eigen::of(std::move(gram), vectors ? order : 0, job.threads);
  require(eigen.has_value(), SCREE_ERROR_CONVERGENCE, "the eigenvalues for the shrinkage factors did not converge");
  job.spent(eigen_cost(order, vectors));
  return std::move(*eigen);
}

// The eigenvalues alone, whose errors are relative to the greatest.
KnownValues by_eigenvalues(In<> gram, const Shape &shape, Job &job) {
  Vector squares = eigen_of(Matrix<>::copy_of(gram, gram.layout()), false, job).values();
  const double noise =
      eigenvalue_noise(squares[0], greatest_diagonal(gram), static_cast<Index>(shape.terms), shape.product_epsilon);
  squares.resize(static_cast<Index>(shape.most_rank));
  const auto count_above = [&](double least) {
    return std::ranges::count_if(squares, [&](double value) { return value > least; });
  };
  const Index possible = count_above(square(shape.least_noise) - noise);
  const Index rank = count_above(std::max(noise, square(shape.least_noise)));
  Vector d(rank);
  for (Index j = 0; j < rank; ++j) d[j] = std::sqrt(squares[j]);
  return {filter_of(std::move(d), shape.size, 0), std::min(rank, count_above(noise / (2 * kReportedError))), possible};
}

// By way of the unit columns, whose errors are relative to each column's own length.
KnownValues by_unit_columns(In<> gram, const Columns &columns, const Shape &shape, Job &job) {
  const auto most_rank = static_cast<Index>(shape.most_rank);
  const auto unit_entry = [&](Index i, Index j) {
    return i <= j && columns.norm[i] > 0 && columns.norm[j] > 0 ? gram(i, j) / columns.norm[i] / columns.norm[j] : 0;
  };
  const lapack::Eigen eigen = eigen_of(Matrix<>::of(gram.rows, gram.rows, unit_entry, Layout::rows), true, job);
  const Values squares = Values(eigen.values()).first(most_rank);
  const double noise = eigenvalue_noise(eigen.values()[0], 1.0, static_cast<Index>(shape.terms), shape.product_epsilon);
  const Index resolved = std::ranges::count_if(squares, [&](double value) { return value > noise; });
  const Matrix<> vectors = *eigen.vectors(most_rank);  // solved whole, so they are there
  const Matrix<> root = Matrix<>::of(
      resolved, gram.rows, [&](Index i, Index j) { return std::sqrt(squares[i]) * vectors(j, i) * columns.norm[j]; });
  Factorization found = directions_of(root, columns, most_rank, shape.floor, job.threads);

  // A value's error follows the lengths of its own columns. One that is hidden could be any size up to its own error.
  const auto lengths = [&](In<> v) { return weighted_norms(v, [&](Index j) { return columns.norm[j]; }); };
  const Vector own = lengths(*found.v);
  const double hidden =
      resolved < most_rank ? std::ranges::max(lengths(vectors.col_range(resolved, most_rank - resolved))) : 0;
  Index known = 0;
  while (known < found.kept && noise * square(std::max(own[known], hidden) / found.d[known]) <= 2 * kReportedError)
    ++known;
  const Index possible = found.kept + most_rank - resolved;
  return {filter_of(std::move(found.d), shape.size, found.free), known, possible};
}

}  // namespace

void put_spectral_fields(Record &record, const RidgeSpectrum &spectrum, Tunings tunings, Index known) {
  put_fields(record, {spectrum.filter, known, spectrum.filter.rank()}, spectrum.standardization.directions, tunings);
}

Record pending_fields(Reduction gram, const Traits &traits, const Standardization &standardization) {
  Record record(Kind::ridge);
  record.put(kGram, std::move(gram.x));
  record.put_scalars(kShape, Shape{real(standardization.most_rank()), real(standardization.directions),
                                   standardization.size, standardization.floor, standardization.least_noise,
                                   real(traits.length(other(traits.short_side))), gram.epsilon});
  Columns columns = Columns::of(standardization);
  if (!traits.is_tall()) {
    // Z Z^T is the Gram matrix of Z^T, whose columns are Z's rows.
    const In<> inner = record[kGram];
    columns = {Vector(inner.rows), Vector(inner.rows, standardization.least_noise), {}};
    for (Index i = 0; i < inner.rows; ++i) columns.norm[i] = std::sqrt(std::max(inner(i, i), 0.0));
  }
  record.put(kColumns, Matrix<>::of(std::ssize(columns.norm), 3, [&](Index j, Index part) {
               return std::array{columns.norm[j], columns.noise[j],
                                 std::ranges::binary_search(columns.free, j) ? 1.0 : 0.0}[part];
             }));
  return record;
}

Record resolve_pending(const Record &pending, Values lambdas, Job &job) {
  const In<> gram = pending[kGram];
  const auto shape = pending.scalars<Shape>(kShape);
  Columns columns;
  for (Index j = 0; j < pending[kColumns].rows; ++j) {
    columns.norm.push_back(pending[kColumns](j, kNorm));
    columns.noise.push_back(pending[kColumns](j, kNoise));
    if (pending[kColumns](j, kIsFree) != 0) columns.free.push_back(j);
  }
  job.plan(eigen_cost(gram.rows, true));
  std::optional<KnownValues> values;
  if (columns.free.empty()) values = by_eigenvalues(gram, shape, job);
  // Small columns make small values, which drown in the greatest one's error.
  const bool units_differ = std::ranges::max(columns.norm) > 4 * std::ranges::min(columns.norm);
  const auto spans_little = [](const Filter &filter) {
    return filter.d.empty() || filter.d.back() > 1e-3 * filter.d[0];
  };
  if (!values || (units_differ && (real(values->known) < shape.most_rank || !spans_little(values->filter)))) {
    values = by_unit_columns(gram, columns, shape, job);
  }

  std::vector<Tuning> tunings;
  for (const double lambda : lambdas) tunings.push_back({lambda});
  Record record(Kind::ridge);
  put_fields(record, *values, static_cast<Index>(shape.directions), tunings);
  return record;
}

}  // namespace scree::core
