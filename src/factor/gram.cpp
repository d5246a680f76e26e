// The Gram route: the eigenvalues of Z^T Z or Z Z^T are the squares of the singular values, each off by the same noise.
#include "base/error_model.hpp"
#include "factor/directions.hpp"
#include "factor/mean_direction.hpp"
#include "factor/plan.hpp"
#include "factor/routes.hpp"
#include "io/packet.hpp"
#include "lapack/eigen.hpp"

namespace scree::core {
namespace {

class Eigenproblem {
 public:
  // `vectors` guesses how many will be asked for.
  Eigenproblem(Matrix<> gram, double product_epsilon, Index terms, Index vectors, Threads threads) {
    const double diagonal = greatest_diagonal(gram);
    eigen_ = lapack::Eigen::of(std::move(gram), vectors, threads);
    if (!eigen_) return;
    d = eigen_->values();
    noise = eigenvalue_noise(std::max(d[0], 0.0), diagonal, terms, product_epsilon);
    for (double &value : d) value = std::sqrt(std::max(value, 0.0));
  }

  bool is_solved() const { return eigen_.has_value(); }
  std::optional<Matrix<>> vectors(Index count) const { return eigen_->vectors(count); }

  Vector d;
  double noise = 0;

 private:
  std::optional<lapack::Eigen> eigen_;
};

struct GramRoute {
  Operator &z;
  const Needs &needs;
  const Standardization &standardization;
  Precision precision;
  double product_epsilon;
  Job &job;
  Tolerance tolerance{standardization.epsilon};
  Side side = z.traits.short_side;
  Index terms = z.traits.length(other(side));

  Factorization started(const Eigenproblem &eigen) const {
    Factorization found;
    found.route = SCREE_ROUTE_GRAM;
    found.noise = found.resolution = eigen.noise;
    found.precision = precision;
    return found;
  }

  // Where every value is needed and the eigenproblem is a large part of the work, Cholesky shows a failure sooner.
  bool is_hopeless(In<> gram, double least_share, double lambda = 0) const {
    return standardization.most_rank() >= std::max(gram.rows, z.traits.order() - 1) && terms < 64 * z.traits.order() &&
           lapack::is_clearly_ill_conditioned(gram, least_share, lambda, job.threads);
  }

  // ---- Values and vectors ----

  Index tested(const Factorization &found) const {
    return std::min(needs.rule.needs_all_values() ? standardization.directions : found.kept,
                    standardization.most_rank());
  }

  // Whether each value that matters passes with the first look's noise, or with `second`.
  bool passes(const Factorization &found, double second) const {
    return std::ranges::all_of(Values(found.d).first(tested(found)), [&](double d) {
      // A span's error is of the second order in the noise.
      return is_accurate(d, found.d[0], found.noise, standardization) ||
             (needs.span_only && square(d) > 100 * found.noise) || is_accurate(d, found.d[0], second, standardization);
    });
  }

  // The count of the values that are accurate with room to spare.
  Index settled(const Factorization &found) const {
    return std::ranges::count_if(
        found.d, [&](double d) { return square(d) >= 2 * least_accurate_square(found.noise, tolerance); });
  }

  // The other vectors lean towards the settled ones by noise / d^2, which adds the square of that, times d^2, to
  // theirs.
  static double leak(const Factorization &found, Index settled) {
    return 2 * square(found.noise / found.d[settled - 1]);
  }

  bool second_look_will_do(const Factorization &found, Index order) const {
    const Index first = settled(found);
    // Products in double cost less than a second look at more than a third of the directions.
    if (first == 0 || (precision == Precision::single && 3 * (order - first) > order)) return false;
    const double top = square(found.d[first]) + found.noise;
    Factorization doubted{.d = found.d, .kept = found.kept, .noise = found.noise};
    std::ranges::replace_if(doubted.d, [&](double d) { return square(d) < 4 * found.noise; }, 0);
    return passes(doubted, eigenvalue_noise(top, top / 8, terms, kEpsilon) + leak(found, first));
  }

  // If a second look is needed, it has all the vectors, and a resolution of 0.
  std::optional<Factorization> first_look(Matrix<> gram) const {
    const Index order = gram.rows;
    const bool all = needs.rule.needs_all_values() || (!needs.rule.has_rule() && needs.rule.most % order == 0);
    const double least_share = least_accurate_square(eigenvalue_noise(1, 0, terms, product_epsilon), tolerance);
    // Data that is past even a second look shows it in half of its columns, at an eighth of the cost.
    if (all && !needs.span_only && is_hopeless(gram.block(0, 0, order / 2, order / 2), square(least_share)))
      return std::nullopt;
    const Eigenproblem eigen(std::move(gram), product_epsilon, terms,
                             !needs.vectors() ? 0 : (all ? order : needs.rule.most), job.threads);
    if (!eigen.is_solved()) return std::nullopt;
    Factorization found = started(eigen);
    choose_kept(found, eigen.d, standardization, needs.rule);
    const bool done = passes(found, found.noise);
    if (!done && !second_look_will_do(found, order)) return std::nullopt;
    if (!done) found.resolution = 0;
    found.vectors(side) = eigen.vectors(done ? (needs.vectors() ? found.kept : 0) : order);
    return found.vectors(side) ? std::optional(std::move(found)) : std::nullopt;
  }

  // Vectors have a wider tolerance than values. Where they are within theirs, the diagonal of the data's Gram matrix
  // along them has the values, to the second order in what is beside it.
  bool take_rayleigh_quotients(Factorization &found, In<> gram) const {
    const Index first = settled(found);
    const Index end = tested(found);
    if (end == 0 || found.noise > tolerance.vector * square(found.d[end - 1])) return false;
    Vector d = found.d;
    for (Index j = 0; j < end - first; ++j) {
      double error = 0;
      for (Index i = 0; i < gram.rows; ++i)
        error += i == j ? 0 : square(gram(std::min(i, j), std::max(i, j))) / std::abs(gram(i, i) - gram(j, j));
      d[first + j] = std::sqrt(gram(j, j));
      if (!(error <= tolerance.value * gram(j, j)) || d[first + j] > d[first + j - 1]) return false;
    }
    found.d = std::move(d);
    found.resolution = found.noise;
    found.vectors(side) =
        Matrix<>::copy_of(found.vectors(side)->col_range(0, needs.vectors() ? found.kept : 0), Layout::rows);
    return true;
  }

  // The Gram matrix of the data along the unsettled vectors has errors only in proportion to their own greatest value.
  std::optional<Factorization> second_look(Factorization found, Matrix<> gram) const {
    const Index first = settled(found);
    const Index count = gram.rows;
    if (take_rayleigh_quotients(found, gram)) return found;
    const Eigenproblem eigen(std::move(gram), kEpsilon, terms, count, job.threads);
    if (!eigen.is_solved()) return std::nullopt;
    Vector d(found.d.begin(), found.d.begin() + first);
    for (const double value : eigen.d) d.push_back(std::min(value, d.back()));
    found.resolution = eigen.noise + leak(found, first);
    choose_kept(found, std::move(d), standardization, needs.rule);
    if (!passes(found, found.resolution)) return std::nullopt;

    Matrix<> &vectors = *found.vectors(side);
    const Index kept = needs.vectors() ? found.kept : 0;
    const Matrix<> turned = lapack::product(
        vectors.col_range(first, count), *eigen.vectors(std::max<Index>(kept - first, 0)), job.threads, Layout::rows);
    vectors = Matrix<>::of(
        vectors.rows, kept, [&](Index i, Index j) { return j < first ? vectors(i, j) : turned(i, j - first); },
        Layout::rows);
    return found;
  }

  // ---- Regression ----

  // lambda in the units of d^2, where it may stand in for the least values. That needs all the directions, and for
  // residuals it needs u.
  double damping(Index order) const {
    const bool may = standardization.most_rank() == order && needs.regression->components == 0 &&
                     !(z.traits.is_tall() && needs.regression->residuals);
    return may ? square(std::sqrt(needs.regression->least_lambda) / standardization.size) : 0;
  }

  // The share of the coefficients that an error in d^2 may move.
  double allowed_error() const {
    // A row's own residual rests on its entries of u, which are small where the weights differ.
    const bool uneven = !z.traits.is_tall() && needs.regression->residuals;
    return tolerance.ridge / 2 * (uneven ? std::sqrt(z.sample()->lightest() / z.sample()->heaviest()) : 1);
  }

  // The least distance between the squares on the two sides of a cut, of which the last is that before 0.
  double least_separation(Values d) const {
    const auto [components, anywhere] = std::pair(needs.regression->components, needs.regression->cut_anywhere);
    double least = square(d.back());
    for (Index cut = anywhere ? 1 : components; cut > 0 && cut <= components && cut < std::ssize(d); ++cut) {
      least = std::min(least, square(d[cut - 1]) - square(d[cut]));
    }
    return least;
  }

  // Whether a direction could be rounding.
  bool is_weak(const Factorization &found, Index j) const {
    return square(found.d[j]) <= square(standardization.greatest_noise) + found.noise;
  }

  // With values that lambda hides: whether neither their errors nor rounding moves beta = Z^T u c / (d^2 + lambda).
  bool damping_hides(const Factorization &found, double lambda) const {
    for (Index k = 0; k < found.c.cols; ++k) {
      double dual = 0;
      double weak = 0;
      double beta = 0;
      for (Index j = 0; j < found.kept; ++j) {
        const double term = square(found.c(j, k) / (square(found.d[j]) + lambda));
        dual += term;
        beta += term * std::max(square(found.d[j]) - found.noise, 0.0);
        if (is_weak(found, j)) weak += term;
      }
      const double error =
          found.noise * std::sqrt(dual / lambda) / 2 + standardization.greatest_noise * std::sqrt(weak);
      if (!(error <= tolerance.ridge * std::sqrt(beta))) return false;
    }
    return true;
  }

  // The same for tall data, where the errors have been tested. Rounding can move beta = v d c / (d^2 + lambda) only
  // along the weak directions, and by no more than its noise times y, over lambda.
  bool damping_hides_rounding(const Factorization &found, double lambda) const {
    for (Index k = 0; k < found.c.cols; ++k) {
      double weak = 0;
      double beta = 0;
      for (Index j = 0; j < found.kept; ++j) {
        const double term = square(found.d[j] * found.c(j, k) / (square(found.d[j]) + lambda));
        beta += term;
        if (is_weak(found, j)) weak += term;
      }
      const double most = standardization.greatest_noise * standardization.target_length(k) / lambda;
      if (!(std::min(std::sqrt(weak), most) <= tolerance.ridge / 2 * std::sqrt(beta))) return false;
    }
    return true;
  }

  // c = v^T Z^T y / d. The residual, |y|^2 - |c|^2, cancels when the fit is close.
  bool project_tall_targets(Factorization &found, In<> cross) const {
    found.c = lapack::product(found.v->transposed(), cross, job.threads);
    for (Index k = 0; k < cross.cols; ++k) {
      const double total = square(standardization.target_length(k));
      double left = total;
      double error = gram_noise(terms, product_epsilon) * total;
      for (Index j = 0; j < found.kept; ++j) {
        left -= square(found.c(j, k) /= found.d[j]);
        error += found.noise * square(found.c(j, k) / found.d[j]);
      }
      if (needs.regression->residuals && error > tolerance.ridge / 2 * left) return false;
      found.residual.push_back(spare_rows(standardization, found.kept) > 0 ? std::max(left, 0.0) : 0);
    }
    return true;
  }

  std::optional<Factorization> for_regression(Reduction gram) const {
    const Index rank = standardization.most_rank();
    if (rank == 0 || standardization.all_free > 0) return std::nullopt;
    // What the wide route's u leaves of y is no more accurate than u, however close the fit.
    if (!z.traits.is_tall() && needs.regression->residuals && spare_rows(standardization, rank) > 0)
      return std::nullopt;
    std::optional<MeanDirection> mean;
    if (!z.traits.is_tall()) gram.x = mean.emplace(*z.sample(), standardization, job.threads).remove_from_gram(gram.x);
    const double lambda = damping(gram.x.rows);
    const double least_share = eigenvalue_noise(1, 0, terms, product_epsilon) / allowed_error();
    if (lambda < least_share * standardization.total_squares && is_hopeless(gram.x, least_share, lambda))
      return std::nullopt;
    const Eigenproblem eigen(std::move(gram.x), product_epsilon, terms, rank, job.threads);
    if (!eigen.is_solved()) return std::nullopt;

    Factorization found = started(eigen);
    found.kept = rank;
    for (const double d : Values(eigen.d).first(rank)) found.d.push_back(std::max(d, std::sqrt(eigen.noise) / 1024));
    const double separation = least_separation(found.d);
    const bool resolved =
        found.noise <= allowed_error() * separation && found.d.back() > standardization.greatest_noise;
    if (!resolved && (lambda == 0 || found.noise > allowed_error() * (separation + lambda))) return std::nullopt;
    std::optional<Matrix<>> vectors = eigen.vectors(rank);
    if (!vectors) return std::nullopt;
    for (const double d : found.d)
      found.amplification.push_back(found.d[0] / length_of(d, resolved ? 0 : std::sqrt(lambda)));

    if (z.traits.is_tall()) {
      found.v = std::move(vectors);
      if (!project_tall_targets(found, gram.y)) return std::nullopt;
      return resolved || damping_hides_rounding(found, lambda) ? std::optional(std::move(found)) : std::nullopt;
    }
    found.u = mean->restore(std::move(*vectors));
    project_targets(found, std::move(gram.y), standardization, job.threads);
    return resolved || damping_hides(found, lambda) ? std::optional(std::move(found)) : std::nullopt;
  }
};

}  // namespace

std::optional<Factorization> by_gram(Operator &z, const Needs &needs, Precision precision, Job &job) {
  Reduction gram = z.gram(precision, job);
  const Index order = gram.x.rows;
  const GramRoute route{z, needs, z.standardization(job), precision, gram.epsilon, job};
  std::optional<Factorization> found = on_root(job.peers, [&] {
    return needs.regression ? route.for_regression(std::move(gram)) : route.first_look(std::move(gram.x));
  });
  job.spent(eigen_cost(order, found && 4 * found->kept > order));
  if (!found || found->resolution > 0 || found->noise == 0) return found;

  const Index settled = route.settled(*found);
  job.plan(3 * z.traits.gram_cost * real(order - settled) / real(order) + eigen_cost(order - settled, true) +
           z.traits.pass_cost);
  Matrix<> along = z.gram_along(found->vectors(route.side)->col_range(settled, order - settled), job);
  return on_root(job.peers, [&] { return route.second_look(std::move(*found), std::move(along)); });
}

}  // namespace scree::core
