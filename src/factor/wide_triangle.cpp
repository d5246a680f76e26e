// Regression on wide data from its triangle. With Z^T = q r, the small matrix r^T has Z's values and left vectors, and
// v = Z^T u / d is never formed. The triangle's errors are relative to the greatest column, so the answer is tested.
#include "base/error_model.hpp"
#include "factor/directions.hpp"
#include "factor/routes.hpp"
#include "io/packet.hpp"

namespace scree::core {
namespace {

// Each unpenalised column costs a vector as long as all the columns.
constexpr Index kMostFreeColumns = 16;

bool keeps_promise(const Factorization &found, const Standardization &standardization, double least_lambda) {
  if (found.kept == found.free) return false;
  const double root = std::sqrt(least_lambda) / standardization.size;
  const double top = std::ranges::max(found.d);
  const bool is_whole = found.kept == standardization.most_rank();
  const bool mixed_units = kMixedUnits * standardization.least_norm < 1;
  // In mixed units, a value that was cut may have been a small column's.
  const double least = length_of(mixed_units && !is_whole ? 0 : found.d.back(), root);
  if (top > (mixed_units ? kMostUnitLoss : kMostImplicitCondition) * least) return false;

  // The directions between the cut and the greatest noise may be data or rounding, so lambda must hide them.
  const double tolerance = Tolerance(standardization.epsilon).ridge / 2;
  const auto is_doubtful = [&](Index j) { return j >= found.free && found.d[j] <= standardization.greatest_noise; };
  if (!is_doubtful(found.kept - 1)) return true;
  if (square(standardization.greatest_noise) * real(found.kept) > tolerance * square(root)) return false;
  const auto gain = [&](Index j) { return j < found.free ? 0 : found.d[j] / (square(found.d[j]) + square(root)); };
  const Vector doubtful = weighted_norms(found.c, [&](Index j) { return is_doubtful(j) ? gain(j) : 0; });
  return std::ranges::equal(doubtful, weighted_norms(found.c, gain),
                            [&](double part, double whole) { return part <= tolerance * whole; });
}

// The triangle mixes the columns, so one noise must serve for all. Below this one, a direction is surely rounding.
double common_noise(const Standardization &standardization) {
  return std::min(standardization.greatest_noise, 2 * standardization.least_noise);
}

}  // namespace

std::optional<Factorization> by_wide_triangle(Operator &z, double least_lambda, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const Peers peers = z.peers(Side::columns);
  const Index free = standardization.all_free;
  if (free > kMostFreeColumns || standardization.most_rank() == 0) return std::nullopt;

  // The unpenalised columns come first as they are. Their part in the triangle is then nothing that they do not
  // explain.
  const Index first_mine = free > 0 ? peers.before(std::ssize(standardization.free)) : 0;
  Matrix<> selection(standardization.features, free);
  Matrix<> sizes(free + standardization.rows, 2);
  for (Index i = 0; i < std::ssize(standardization.free); ++i) {
    const Index j = standardization.free[i];
    selection(j, first_mine + i) = 1;
    sizes(first_mine + i, 0) = standardization.norm[j] / standardization.size;
    sizes(first_mine + i, 1) = standardization.noise[j] / standardization.size;
  }
  if (free > 0) peers.sum(sizes.flat());
  const Matrix<> free_columns = free > 0 ? z.times(Side::columns, selection, Precision::full, job) : Matrix<>();
  Reduction rows = z.triangle(job);

  std::optional<Factorization> found = on_root(job.peers, [&]() -> std::optional<Factorization> {
    rows.x = Matrix<>::of(standardization.rows, sizes.rows,
                          [&](Index i, Index j) { return j < free ? free_columns(i, j) : rows.x(j - free, i); });
    Columns columns;
    for (Index j = 0; j < sizes.rows; ++j) {
      if (j < free) columns.free.push_back(j);
      columns.norm.push_back(j < free ? sizes(j, 0) : 1);
      columns.noise.push_back(j < free ? sizes(j, 1) : common_noise(standardization));
    }
    Factorization made = regress_on_rows(std::move(rows), columns, *z.sample(), standardization, job.threads);
    if (!keeps_promise(made, standardization, least_lambda)) return std::nullopt;
    made.free_rows = Matrix<>::copy_of(made.v->row_range(0, free));
    made.v.reset();
    made.route = SCREE_ROUTE_QR;
    return made;
  });
  if (found)
    found->free_rows = Matrix<>::copy_of(found->free_rows.row_range(first_mine, std::ssize(standardization.free)));
  return found;
}

}  // namespace scree::core
