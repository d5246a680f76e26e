#include "factor/directions.hpp"

#include "factor/rank.hpp"
#include "lapack/svd.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

struct Problem {
  In<> a;
  Values norm;  // the size of each column's rounding errors, over epsilon
  Index most_rank;
  double epsilon;
  double tolerance;
  double most_unit_loss;
  Threads threads;

  Problem on(In<> columns, Values norms, Index rank) const {
    return {columns, norms, rank, epsilon, tolerance, most_unit_loss, threads};
  }
};

// An orthonormal basis of a's row space, given the pivoted QR of its unit columns. Least-norm solutions lie in it.
// Errors of order epsilon that link a large column to a small one would ruin the fit, so the dependent columns'
// coefficients are cleared of rounding, and LU picks the large columns as pivots before the basis is orthogonalised.
Matrix<> row_space(const Problem &problem, View<double> qr, std::span<const Index> order, Index rank) {
  const Index cols = qr.cols;
  const In<> r = qr.block(0, 0, rank, rank);
  const View<double> dependence = qr.block(0, rank, rank, cols - rank);
  lapack::solve_upper(r, dependence, problem.threads);
  const double rounding = std::min(64 * problem.epsilon * lapack::inverse_norms(r, problem.threads).of_factor,
                                   std::sqrt(problem.epsilon / 2));
  // A column's small coefficients are rounding only if, together, they add nothing to it.
  const Matrix<> small = Matrix<>::of(rank, cols - rank, [&](Index i, Index j) {
    return std::abs(dependence(i, j)) <= rounding ? dependence(i, j) : 0;
  });
  const Matrix<> upper = Matrix<>::of(rank, rank, [&](Index i, Index j) { return i <= j ? r(i, j) : 0; });
  Vector effect(cols - rank);
  add_squares(lapack::product(upper, small, problem.threads), effect);
  const double negligible = rank_tolerance(problem.a.rows, cols, problem.epsilon);
  const Matrix<> span = Matrix<>::of(cols, rank, [&](Index j, Index i) {
    const double entry = j < rank ? real(i == j ? 1 : 0) : dependence(i, j - rank);
    const bool clear_all = j >= rank && effect[j - rank] <= square(negligible);
    return std::abs(entry) > (clear_all ? rounding : 4 * kEpsilon) ? entry * problem.norm[order[j]] : 0;
  });
  const std::vector<Index> rows = lapack::pivoted_lower(span, problem.threads);
  lapack::orthonormalize(span, problem.threads);
  Matrix<> basis = Matrix<>::unset(cols, rank);
  span.for_each([&](Index j, Index i) { basis(order[rows[j]], i) = span(j, i); });
  return basis;
}

Directions by_jacobi(const Problem &problem) {
  const In<> a = problem.a;
  const Matrix<> qr = Matrix<>::of(
      a.rows, a.cols, [&](Index i, Index j) { return problem.norm[j] > 0 ? a(i, j) / problem.norm[j] : 0; });
  const std::vector<Index> order = lapack::pivoted_qr(qr, problem.threads);
  const double floor = problem.tolerance * std::max(2.0, std::sqrt(real(a.cols)) / 2);
  Index rank = 0;
  while (rank < problem.most_rank && std::abs(qr(rank, rank)) > floor) ++rank;
  if (rank == 0) return {{}, Matrix<>(a.rows, 0), Matrix<>(a.cols, 0), {}};

  const Matrix<> basis = rank == a.cols ? identity(rank) : row_space(problem, qr, order, rank);
  lapack::Svd<> svd = lapack::jacobi_svd(lapack::product(a, basis, problem.threads), problem.threads);
  Directions found{std::move(svd.d), std::move(svd.u), lapack::product(basis, svd.v, problem.threads), Vector(rank)};
  found.v.for_each(
      [&](Index i, Index j) { found.amplification[j] += std::abs(found.v(i, j)) * problem.norm[i] / found.d[j]; });
  return found;
}

Directions solve(Problem problem) {
  double least = kInfinity;
  double greatest = 0;
  Index varying = 0;
  for (const double norm : problem.norm) {
    if (norm == 0) continue;
    ++varying;
    least = std::min(least, norm);
    greatest = std::max(greatest, norm);
  }
  problem.most_rank = std::min({problem.most_rank, varying, problem.a.rows});
  if (problem.most_rank <= 0) return {{}, Matrix<>(problem.a.rows, 0), Matrix<>(problem.a.cols, 0), {}};

  lapack::Svd<> svd = lapack::svd_of(problem.a, problem.threads);
  const double top = std::max(svd.d[0], greatest);
  // gesdd's errors are relative to the largest column. That costs digits only if the units differ and some d is small.
  const double unit_loss = greatest > 16 * least ? top / svd.d[problem.most_rank - 1] : 1;
  if (unit_loss > problem.most_unit_loss) return by_jacobi(problem);

  Directions found{{}, std::move(svd.u), std::move(svd.v), {}};
  for (Index j = 0; j < problem.most_rank && svd.d[j] > problem.tolerance * top; ++j) {
    found.d.push_back(svd.d[j]);
    found.amplification.push_back(top / svd.d[j]);
  }
  found.u.cols = found.v.cols = found.rank();
  found.unit_loss = unit_loss;
  return found;
}

struct Columns {
  Columns(In<> a, Values all_norms, const Preparation &preparation, bool free) {
    for (Index j = 0; j < a.cols; ++j) {
      if (preparation.is_free(j) != free) continue;
      index.push_back(j);
      norm.push_back(all_norms[j]);
    }
    entries = Matrix<>::of(a.rows, std::ssize(index), [&](Index i, Index j) { return a(i, index[j]); });
  }

  void scatter(In<> rows, View<double> into) const {
    rows.for_each([&](Index i, Index j) { into(index[i], j) = rows(i, j); });
  }

  std::vector<Index> index;
  Vector norm;
  Matrix<> entries;
};

// Ridge on the part of the penalised columns that the free ones do not explain.
Directions with_free_columns(const Problem &problem, const Preparation &preparation) {
  const Threads threads = problem.threads;
  const Columns free(problem.a, problem.norm, preparation, true);
  const Columns rest(problem.a, problem.norm, preparation, false);
  const Directions first = solve(problem.on(free.entries, free.norm, problem.most_rank));
  const Matrix<> explained(first.rank(), rest.entries.cols);
  for (int round = 0; round < 2; ++round) {
    const Matrix<> part = lapack::product(first.u.transposed(), rest.entries, threads);
    lapack::subtract_product(first.u, part, rest.entries, threads);
    add_to(explained, part);
  }
  explained.fill([&](Index i, Index j) { return -explained(i, j) / first.d[i]; });
  const Matrix<> cancel = lapack::product(first.v, explained, threads);
  // What is left of a column carries the rounding of all that was taken from it.
  Vector noise = rest.norm;
  cancel.for_each([&](Index i, Index j) { noise[j] += std::abs(cancel(i, j)) * free.norm[i]; });
  const Directions second = solve(problem.on(rest.entries, noise, problem.most_rank - first.rank()));

  const Index split = first.rank();
  Directions all{first.d,
                 {},
                 Matrix<>(problem.a.cols, split + second.rank()),
                 first.amplification,
                 split,
                 std::max(first.unit_loss, second.unit_loss)};
  all.d.insert(all.d.end(), second.d.begin(), second.d.end());
  all.amplification.insert(all.amplification.end(), second.amplification.begin(), second.amplification.end());
  all.u = Matrix<>::of(problem.a.rows, all.rank(),
                       [&](Index i, Index j) { return j < split ? first.u(i, j) : second.u(i, j - split); });
  free.scatter(first.v, all.v);
  rest.scatter(second.v, all.v.col_range(split, second.rank()));
  free.scatter(lapack::product(cancel, second.v, threads), all.v.col_range(split, second.rank()));
  return all;
}

}  // namespace

Directions directions_of(In<> a, const Frame &frame, const Preparation &preparation, double epsilon, Threads threads,
                         double most_unit_loss) {
  Vector norm(frame.features);
  for (Index j = 0; j < frame.features; ++j) norm[j] = frame.norm[j] / frame.size;
  const Problem problem{
      a,      norm, frame.most_rank(), epsilon, rank_tolerance(frame.rows, frame.features, epsilon), most_unit_loss,
      threads};
  return preparation.has_free() ? with_free_columns(problem, preparation) : solve(problem);
}

}  // namespace scree::core
