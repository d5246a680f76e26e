#include "factor/vectors.hpp"

#include "base/error_model.hpp"
#include "io/packet.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// How many columns of A w / d are orthonormal as they are. The error is that of the value, and leans towards the first
// vector. In a right vector that must be smaller still, as a score would show it magnified by the ratio of the values.
Index count_orthonormal(const Factorization &found, Side side, const Standardization &standardization) {
  const Tolerance tolerance(standardization.epsilon);
  return std::ranges::count_if(Values(found.d).first(found.kept), [&](double d) {
    if (side == Side::columns && 8 * kEpsilon * square(found.d[0]) > tolerance.vector * square(d)) return false;
    return d > 0 && square(d) >= least_accurate_square(found.noise + 8 * kEpsilon * found.d[0] * d, tolerance);
  });
}

// Below this, d is rounding and so is A w: any vector that is orthogonal to the others will do.
double least_meaningful(const Factorization &found) {
  return std::max(8 * kEpsilon * found.d[0], 2 * std::sqrt(found.resolution));
}

Matrix<> divided_by_d(const Factorization &found, Side side) {
  const In<> w = *found.vectors(side);
  const double least = found.kept > 0 ? least_meaningful(found) : 0;
  return Matrix<>::of(w.rows, found.kept,
                      [&](Index i, Index j) { return found.d[j] > least ? w(i, j) / found.d[j] : 0; });
}

// Each weak vector gets a random part of the size of its own error, so that no two can be dependent.
void perturb_weak(View<double> vectors, const Factorization &found, Index length, const Peers &peers) {
  Random random(2 + peers.rank());
  for (Index j = 0; j < vectors.cols; ++j) {
    const double error = found.d[j] > least_meaningful(found) ? kEpsilon * found.d[0] / found.d[j] : 1;
    if (error < 1e-4) continue;
    for (Index i = 0; i < vectors.rows; ++i) vectors(i, j) += error * random.unit_variance() / std::sqrt(real(length));
  }
}

// vectors = vectors r^-1. On few columns the BLAS's solve is slow, and a product with the inverse does as well where r
// is well conditioned.
void divide_by(In<> r, bool is_well_conditioned, View<double> vectors, Job &job) {
  constexpr Index kMostColumns = 128;
  constexpr Index kRows = 240;
  if (!is_well_conditioned || r.rows > kMostColumns)
    return lapack::solve_upper_transposed(r, vectors.transposed(), job.threads);
  Matrix<> inverse = identity(r.rows).flipped();
  lapack::solve_upper(r, inverse, kOneThread);
  job.run(job.threads.for_work(2 * real(vectors.rows) * square(real(r.rows))), ceil_div(vectors.rows, kRows),
          [&](int, Index block) {
            const View<double> rows = vectors.row_range(block * kRows, std::min(kRows, vectors.rows - block * kRows));
            lapack::multiply<double>(Matrix<>::copy_of(rows, Layout::rows), inverse, rows);
          });
}

// Cholesky QR, repeated until it changes little (Fukaya and others, 2020). It changes each column only by earlier ones,
// and by no more than its own error. A shift gets it past a Gram matrix that is not positive definite.
void orthonormalize(In<> earlier, View<double> vectors, const Peers &peers, Job &job) {
  const Index count = vectors.cols;
  for (int round = 0; round < 5; ++round) {
    Matrix<> overlap = lapack::product(earlier.transposed(), vectors, job.threads, Layout::rows);
    peers.sum(overlap.flat());
    lapack::subtract_product(earlier, overlap, vectors, job.threads);
    Matrix<> inner(count, count, Layout::rows);
    lapack::gram<double>(vectors, inner, {.threads = job.threads});
    peers.sum(inner.flat());
    Matrix<> r;
    double magnified = kInfinity;
    for (double shift = 0; job.peers.is_root() && shift < 1 && !(magnified < 1e7);
         shift = std::max(1e-12, 1e3 * shift)) {
      r = inner;
      for (Index j = 0; j < count; ++j) r(j, j) += shift;
      if (lapack::cholesky(r, job.threads)) magnified = lapack::inverse_norms(r, job.threads).of_factor;
    }
    share(job.peers, r, magnified);
    if (!(magnified < 1e7)) break;
    const bool is_last = square(magnified) < 16 * real(count);
    divide_by(r, is_last, vectors, job);
    if (is_last) return;
  }
  fail(SCREE_ERROR_CONVERGENCE, "the singular vectors could not be made orthonormal");
}

}  // namespace

void add_vectors(Factorization &found, Side side, Operator &z, Job &job) {
  if (found.vectors(side)) return;
  const Index good = count_orthonormal(found, side, z.standardization(job));
  const bool plain = good == found.kept;
  Matrix<> vectors =
      z.times(other(side), divided_by_d(found, other(side)), plain ? found.precision : Precision::full, job);
  if (!plain) {
    perturb_weak(vectors, found, z.traits.length(side), z.peers(side));
    orthonormalize(vectors.col_range(0, good), vectors.col_range(good, found.kept - good), z.peers(side), job);
    // Each rank has then worked on its own copy of vectors that are not split.
    if (!z.peers(side).in_group()) share(job.peers, vectors);
  }
  found.vectors(side) = std::move(vectors);
}

void for_each_vector_block(Factorization &found, Side side, Operator &z, Job &job, const Operator::Take &take) {
  if (!found.vectors(side) && side != z.traits.short_side &&
      count_orthonormal(found, side, z.standardization(job)) == found.kept) {
    return z.for_each_product(other(side), divided_by_d(found, other(side)), found.precision, job, take);
  }
  add_vectors(found, side, z, job);
  take(0, *found.vectors(side));
}

void fix_signs(Factorization &found, const Operator &z) {
  // Entries this close to the largest tie with it, and the first wins, so that rounding does not decide.
  constexpr double kTie = 1 - 5e-4;
  const In<> v = *found.v;
  const Peers peers = z.peers(Side::columns);
  const auto per_root = [&](Index i) {
    return z.preparation.column_weights.empty() ? 1 : 1 / std::sqrt(z.preparation.column_weight(i));
  };
  Vector peak(v.cols);
  for (Index i = 0; i < v.rows; ++i) {
    const double factor = per_root(i);
    for (Index j = 0; j < v.cols; ++j) peak[j] = std::max(peak[j], std::abs(v(i, j)) * factor);
  }
  peers.greatest(peak);

  // An earlier rank's vote is the greater, and an odd one is for turning.
  Vector votes(v.cols);
  for (Index i = 0, left = v.cols; i < v.rows && left > 0; ++i) {
    const double factor = per_root(i);
    for (Index j = 0; j < v.cols; ++j) {
      if (votes[j] != 0 || std::abs(v(i, j)) * factor < kTie * peak[j]) continue;
      votes[j] = real(2 * (peers.size() - peers.rank()) + (v(i, j) < 0 ? 1 : 0));
      --left;
    }
  }
  peers.greatest(votes);
  for (double &vote : votes) vote = static_cast<Index>(vote) % 2 == 1 ? -1 : 1;
  scale_columns(*found.v, votes);
  if (found.u) scale_columns(*found.u, votes);
}

}  // namespace scree::core
