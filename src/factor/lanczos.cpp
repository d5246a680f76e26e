// Block Lanczos on A^T A, with one pass over the data for each step.
//
// It runs in stages, each from a random block that is orthogonal to the vectors found so far. One stage is usually
// enough. But it sees no more copies of a value than its block is wide, and its errors are relative to its greatest
// value, so another follows where copies may hide or where the wanted values fall too far.
#include <numeric>

#include "base/error_model.hpp"
#include "factor/krylov_basis.hpp"
#include "factor/plan.hpp"
#include "factor/routes.hpp"
#include "io/packet.hpp"
#include "lapack/eigen.hpp"
#include "select/rounding.hpp"

namespace scree::core {
namespace {

// With no other route to take over, this many steps part values whose squares differ by a millionth.
constexpr Index kMostSteps = 5000;

// A stage's approximations, at one look.
struct Ritz {
  Vector d;
  std::optional<lapack::Eigen> eigen;
  double noise = 0;
  double rest = 0;   // the sum of the squares that are neither locked nor here
  Index kept = 0;    // of these and the locked values together
  Index wanted = 0;  // how many of those are these
  double last_kept = 0;
};

class Lanczos {
 public:
  using Multiply = std::function<Matrix<>(In<>)>;

  Lanczos(const Traits &traits, const Standardization &standardization, const RankRule &rule, Precision precision,
          double offset, double budget, Multiply multiply, Job &job)
      : traits_(traits),
        standardization_(standardization),
        rule_(rule),
        precision_(precision),
        offset_(offset),
        budget_(budget),
        multiply_(std::move(multiply)),
        job_(job),
        // A residual r moves a vector by at most r / (2 d^2) over its relative gap, and its value by the square of
        // that.
        allowed_(standardization.epsilon > kEpsilon ? Tolerance(standardization.epsilon).value
                                                    : Tolerance(standardization.epsilon).vector),
        basis_(traits.length(traits.iteration_side), job.threads) {}

  LanczosResult run() {
    for (;;) {
      const std::optional<Ritz> ritz = run_stage();
      if (!ritz) return {std::nullopt, Refusal::too_slow};
      const Index accurate = count_accurate(*ritz);
      // Products in double cost less than more stages in float.
      if (accurate < ritz->wanted && (precision_ == Precision::single || accurate == 0))
        return {std::nullopt, Refusal::inaccurate};
      basis_.lock(vectors(*ritz, accurate));
      locked_.insert(locked_.end(), ritz->d.begin(), ritz->d.begin() + accurate);
      remove_leaks(accurate);
      noise_ = std::max(noise_, ritz->noise);
      if (accurate > 0) resolution_ = ritz->noise;
      if (accurate == ritz->wanted && !may_hide_copies(*ritz)) return {result(ritz->kept)};
    }
  }

 private:
  std::optional<Ritz> run_stage() {
    basis_.start();
    Index next_look = std::max(2 * kBlock, rule_.has_rule() ? 0 : rule_.most - std::ssize(locked_) + kBlock);
    for (Index steps = 1; has_room(); ++steps) {
      basis_.extend(multiply_(basis_.next_block()));
      ++steps_;
      spent_ += step_cost();
      if (basis_.dimension() < next_look) continue;

      Ritz ritz = look();
      const double left = ritz.wanted < basis_.dimension() ? steps_left(ritz, steps) : kInfinity;
      if (left == 0) return ritz;
      if (!is_worth_going_on(ritz, left)) return std::nullopt;
      if (basis_.dimension() >= most_dimension(ritz.wanted) && steps_ < kMostSteps) {
        basis_.shrink(vectors(ritz, ritz.wanted + (basis_.dimension() - ritz.wanted) / 3), ritz.d);
      }
      next_look = std::min(basis_.dimension() + kBlock * steps_to_next_look(left), most_dimension(ritz.wanted));
    }
    if (budget_ == kInfinity) fail_to_converge();
    return std::nullopt;
  }

  [[noreturn]] void fail_to_converge() const {
    Vector excess{kInfinity};
    if (basis_.dimension() > 0) {
      const Ritz ritz = look();
      excess = excesses(ritz, 0, std::max<Index>(ritz.wanted, 1));
    }
    const Index converged = std::ranges::find_if(excess, [](double of_one) { return of_one > 1; }) - excess.begin();
    fail(SCREE_ERROR_CONVERGENCE, "Lanczos stopped after ", steps_, " steps with ", std::ssize(locked_) + converged,
         " singular values converged; the worst residual is ", std::ranges::max(excess),
         " times what the tolerance allows");
  }

  bool has_room() const {
    return steps_ < kMostSteps && spent_ < 1.5 * budget_ &&
           std::ssize(locked_) + basis_.dimension() + kBlock <= standardization_.directions / 2;
  }

  double step_cost() const { return lanczos_step_cost(traits_, std::ssize(locked_) + basis_.dimension()); }
  bool is_on_trial() const { return spent_ + step_cost() <= kLanczosTrial * budget_; }

  // Short vectors cost little beside the results, and a longer basis converges sooner.
  Index most_dimension(Index wanted) const {
    const Index ratio = (traits_.rows + traits_.cols) / traits_.length(traits_.iteration_side);
    return std::max(2 * wanted + 8 * kBlock, std::min(ratio * (wanted + 4 * kBlock), 40 * kBlock));
  }

  // Each look costs an eigenproblem, so they are spaced by the steps that are expected.
  Index steps_to_next_look(double left) const {
    const double trial_left = is_on_trial() ? (kLanczosTrial * budget_ - spent_) / step_cost() : 4;
    const double while_growing = real(basis_.dimension() / (4 * kBlock));
    return static_cast<Index>(std::clamp(std::min(left < kInfinity ? left / 2 : while_growing, trial_left), 1.0, 8.0));
  }

  Ritz look() const {
    Ritz ritz;
    ritz.eigen = lapack::Eigen::of(basis_.projection(), 0, kOneThread);
    if (!ritz.eigen) ritz.eigen = lapack::Eigen::of(basis_.projection(), basis_.dimension(), kOneThread);
    require(ritz.eigen.has_value(), SCREE_ERROR_CONVERGENCE, "the eigenvalues of Lanczos' projection did not converge");
    ritz.d = ritz.eigen->values();
    for (double &value : ritz.d) value = std::sqrt(std::max(value, 0.0));
    // A w is off by epsilon times the first value of all, and A^T takes that along with this stage's.
    const double first = locked_.empty() ? 0 : locked_[0];
    ritz.noise = eigenvalue_noise(square(ritz.d[0]), 0, std::max(traits_.rows, traits_.cols), epsilon_of(precision_)) +
                 epsilon_of(precision_) * (offset_ + 2 * first) * (ritz.d[0] + kEpsilon * first);

    Vector all = locked_;
    all.insert(all.end(), ritz.d.begin(), ritz.d.end());
    std::ranges::sort(all, std::greater());
    ritz.rest = std::max(standardization_.total_squares - square(norm_of(all)), 0.0);
    ritz.kept = rule_.count(spectrum_of(all, standardization_, ritz.rest), standardization_.directions);
    ritz.last_kept = all[std::clamp<Index>(ritz.kept, 1, std::ssize(all)) - 1];
    // A value that only ties with a locked one adds nothing.
    const double tie = Tolerance(standardization_.epsilon).value / 2;
    const auto is_wanted = [&](Index j) {
      return j + std::ranges::count_if(locked_, [&](double d) { return d >= ritz.d[j] * (1 - tie); }) < ritz.kept;
    };
    while (ritz.wanted < std::ssize(ritz.d) && is_wanted(ritz.wanted)) ++ritz.wanted;
    return ritz;
  }

  static Matrix<> vectors(const Ritz &ritz, Index count, Index first = 0) {
    std::optional<Matrix<>> found = ritz.eigen->vectors(count, first);
    require(found.has_value(), SCREE_ERROR_CONVERGENCE, "the eigenvectors of Lanczos' projection did not converge");
    return std::move(*found);
  }

  // The residuals of the values from `first` up to `end`, over what the tolerance allows.
  Vector excesses(const Ritz &ritz, Index first, Index end) const {
    Vector found = basis_.residuals(vectors(ritz, end - first, first));
    for (Index j = first; j < end; ++j) found[j - first] /= allowed_ * square(ritz.d[j]) + ritz.noise / 8 + kTiny;
    return found;
  }

  // Chebyshev's rate: in each step, a value's part grows by e to this power against that of one `ratio` times as small.
  static double growth_rate(double ratio) { return std::acosh(std::min(2 * square(ratio) - 1, 1e6)); }

  // 0 when the stage is done. Otherwise an estimate, from the gap between the last wanted value and the one a block
  // later. The Ritz values overstate that gap, and the rate rises as others converge; the two roughly cancel.
  double steps_left(const Ritz &ritz, Index steps) {
    const Index count = std::max<Index>(ritz.wanted, 1);
    // The last block converges last, so the others need a look only then.
    const Index last_block = std::max<Index>(count - kBlock, 0);
    double excess = std::ranges::max(excesses(ritz, last_block, count));
    if (excess <= 1 && last_block > 0) excess = std::ranges::max(excesses(ritz, 0, last_block));
    if (excess <= 1) return 0;
    if (ritz.wanted == 0) {
      // A random vector has about order^-1/2 of a hidden one, which by now would have outgrown the rest a thousand
      // times.
      const double needed = std::log(1e3 * std::sqrt(real(traits_.length(traits_.iteration_side))));
      return std::max(needed / (growth_rate(std::max(ritz.last_kept / ritz.d[0], 1.0)) + 1e-3) + 1 - real(steps), 0.0);
    }
    const Index later = std::min(count - 1 + kBlock, std::ssize(ritz.d) - 1);
    return std::log(excess) /
           (1.5 * growth_rate(std::max(ritz.d[count - 1] / std::max(ritz.d[later], kTiny), 1.0)) + 1e-3);
  }

  // Whether d is no larger than noise of the remaining variance gets, by the Marchenko-Pastur law.
  bool is_in_noise(const Ritz &ritz) const {
    // The last third of the Ritz values are still far below the values that they will become.
    const Index last = std::min({ritz.wanted, basis_.dimension() - kBlock, 2 * basis_.dimension() / 3}) - 1;
    const double aspect = real(standardization_.directions) / real(std::max(traits_.rows, traits_.cols));
    const double mean = ritz.rest / real(standardization_.directions - basis_.dimension());
    return last >= 0 && square(ritz.d[last]) < mean * square(1 + std::sqrt(aspect));
  }

  bool is_worth_going_on(const Ritz &ritz, double left) {
    if (budget_ == kInfinity) return true;
    // Values at the edge of noise lie close together, and take about this many steps however many the estimate says.
    const double in_noise = is_in_noise(ritz) ? 25 + real(ritz.wanted) / 2 - real(steps_) : 0;
    if (in_noise * step_cost() > 0.6 * budget_) return false;
    if (left == kInfinity) return is_on_trial();
    job_.plan((std::max(left, in_noise) + 2) * step_cost());
    // The estimate needs a block of values past the wanted ones. Early on it is too low, so it can rule a trial out.
    const bool informed = !is_on_trial() || ritz.wanted + kBlock <= basis_.dimension();
    return !informed || left * step_cost() <= 0.6 * budget_;
  }

  // A vector that is orthogonal to the locked ones leans on the true ones by their errors, and so has some of their
  // values. Where its own is so small that this shows, it is taken off: the Schur complement of the earlier ones.
  void remove_leaks(Index latest) {
    const Index earlier = std::ssize(locked_) - latest;
    if (earlier == 0 || latest == 0 || locked_.back() > std::sqrt(kEpsilon) * locked_[0]) return;
    const In<> vectors = basis_.locked();
    const Matrix<> coupling = lapack::product(vectors.col_range(0, earlier).transposed(),
                                              multiply_(vectors.col_range(earlier, latest)), job_.threads);
    const Vector leaks =
        weighted_norms(coupling, [&](Index i) { return locked_[i] > 1e3 * locked_[earlier] ? 1 / locked_[i] : 0; });
    for (Index j = 0; j < latest; ++j)
      locked_[earlier + j] = std::sqrt(std::max(square(locked_[earlier + j]) - square(leaks[j]), 0.0));
  }

  Index count_accurate(const Ritz &ritz) const {
    const double first = locked_.empty() ? ritz.d[0] : locked_[0];
    Index count = 0;
    while (count < ritz.wanted && is_accurate(ritz.d[count], first, ritz.noise, standardization_)) ++count;
    return count;
  }

  // A cluster that fills the block may have more members. That matters unless the values are only the arithmetic's.
  bool may_hide_copies(const Ritz &ritz) const {
    for (Index j = 0; j < ritz.wanted && j + kBlock <= std::ssize(ritz.d); ++j) {
      const bool counts = ritz.d[j] > standardization_.floor * locked_[0] && square(ritz.d[j]) > ritz.noise;
      if (counts && ritz.d[j + kBlock - 1] >= ritz.d[j] * (1 - std::sqrt(allowed_))) return true;
    }
    return false;
  }

  Factorization result(Index kept) const {
    std::vector<Index> order(locked_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index j) { return std::pair(-locked_[j], j); });
    order.resize(kept);
    Factorization found{
        .route = SCREE_ROUTE_KRYLOV, .kept = kept, .noise = noise_, .resolution = resolution_, .precision = precision_};
    for (Index j = 0; j < kept; ++j) found.d.push_back(j < standardization_.most_rank() ? locked_[order[j]] : 0);
    found.rest = std::max(standardization_.total_squares - square(norm_of(found.d)), 0.0);
    found.vectors(traits_.iteration_side) = columns_of(basis_.locked(), order, Layout::rows);
    return found;
  }

  const Traits &traits_;
  const Standardization &standardization_;
  const RankRule &rule_;
  Precision precision_;
  double offset_;
  double budget_;
  Multiply multiply_;
  Job &job_;
  double allowed_;  // a residual, as a share of d^2
  KrylovBasis basis_;
  Vector locked_;  // the values of the locked vectors
  double noise_ = 0;
  double resolution_ = 0;
  Index steps_ = 0;
  double spent_ = 0;
};

}  // namespace

// The root iterates. The other ranks multiply each block that it sends them, until it sends none.
LanczosResult by_lanczos(Operator &z, const Needs &needs, Precision precision, double budget, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const double offset = z.late_offset(precision, job);
  Matrix<> block;
  const auto multiply_shared = [&] {
    share(job.peers, block);
    return block.empty() ? Matrix<>() : z.normal_times(block, precision, job);
  };
  LanczosResult result;
  if (job.peers.is_root()) {
    const auto multiply = [&](In<> next) {
      block = Matrix<>::copy_of(next, Layout::rows);
      return multiply_shared();
    };
    result = Lanczos(z.traits, standardization, needs.rule, precision, offset, budget, multiply, job).run();
    block = {};
  }
  while (!multiply_shared().empty()) continue;
  share(job.peers, result);
  return result;
}

}  // namespace scree::core
