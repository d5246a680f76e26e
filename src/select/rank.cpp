#include "select/rank.hpp"

#include <numbers>

#include "base/error.hpp"

namespace scree::core {
namespace {

// The fewest terms that leave at most 1 - threshold of the total. The tail is summed from its small end, so that a
// threshold near 1 loses nothing to cancellation.
template <class Term>
Index by_share(const Spectrum &spectrum, double threshold, Term term) {
  double total = spectrum.rest;
  for (const double value : spectrum.d) total += term(value);
  const double rounding = std::min(1e-13 + 8 * spectrum.epsilon, (1 - threshold) / 2);
  const double allowed = (1 - threshold + rounding) * total;
  Index count = std::ssize(spectrum.d);
  double tail = spectrum.rest;
  if (tail > allowed) return count + 1;
  while (count > 1 && (tail += term(spectrum.d[count - 1])) <= allowed) --count;
  return count;
}

// The cumulative curve is farthest above its chord after the last value whose square is above the mean square.
Index elbow(Values d) {
  double total = 0;
  for (const double value : d) total += square(value);
  const double mean = total / real(std::ssize(d)) * (1 + 1e-12);
  return std::max<Index>(1, std::ranges::count_if(d, [&](double value) { return square(value) > mean; }));
}

// The median of the Marchenko-Pastur law of ratio beta. With x = 1 + beta - 2 sqrt(beta) cos(t), its distribution
// function has the closed form below, which is bisected.
double marchenko_pastur_median(double beta) {
  const double root = std::sqrt(beta);
  double low = 0;
  double high = std::numbers::pi;
  for (int step = 0; step < 60; ++step) {
    const double t = (low + high) / 2;
    const double bend = std::atan2(root * std::sin(t), 1 - root * std::cos(t));
    const double below = (t + std::sin(t) / root - (1 - beta) / beta * bend) / std::numbers::pi;
    (below < 0.5 ? low : high) = t;
  }
  return 1 + beta - 2 * root * std::cos(low);
}

// Gavish and Donoho (2014): the threshold is lambda*(beta) / sqrt(the law's median) times the median singular value.
Index gavish_donoho(const Spectrum &spectrum) {
  const Values d = spectrum.d;
  const double beta = real(std::min(spectrum.rows, spectrum.cols)) / real(std::max(spectrum.rows, spectrum.cols));
  const double lambda = std::sqrt(2 * (beta + 1) + 8 * beta / (beta + 1 + std::sqrt(square(beta) + 14 * beta + 1)));
  const double median = (d[d.size() / 2] + d[(d.size() - 1) / 2]) / 2;
  const double threshold = lambda / std::sqrt(marchenko_pastur_median(beta)) * median;
  return std::ranges::count_if(d, [&](double value) { return value > threshold; });
}

// Minka (2000): the Laplace approximation to the evidence for k components, where l are the variances and v is the
// mean of those after the kth. Its Hessian has a factor n (l_i - l_j) (1 / m_j - 1 / m_i) for each i <= k and j > i,
// with m = l up to k and v beyond. The sums are carried from one k to the next.
Index minka(const Spectrum &spectrum) {
  const Index p = std::ssize(spectrum.d);
  const Index rank = spectrum.numerical_rank();
  if (rank < p || p == 1) return rank;  // without noise the evidence is unbounded at the exact rank
  Vector l(p);
  std::ranges::transform(spectrum.d, l.begin(), square);
  Vector tail(p + 1);
  for (Index j = p - 1; j >= 0; --j) tail[j] = tail[j + 1] + l[j];
  // A tie would send the logarithm, and so the evidence, to infinity.
  const auto log_gap = [](double high, double low) { return std::log(std::max(high - low, kEpsilon * high)); };

  const double n = real(std::max(spectrum.rows, spectrum.cols));
  double prior = 0;
  double kept_logs = 0;
  double gaps = 0;
  Index best = 1;
  double best_evidence = -kInfinity;
  for (Index k = 1; k < p; ++k) {
    const double newest = l[k - 1];
    const double half = real(p - k + 1) / 2;
    int sign = 0;
    prior += lgamma_r(half, &sign) - half * std::log(std::numbers::pi) - std::numbers::ln2;
    kept_logs += std::log(newest);
    for (Index j = k; j < p; ++j) gaps += log_gap(newest, l[j]);
    for (Index i = 0; i + 1 < k; ++i) gaps += log_gap(1 / newest, 1 / l[i]);
    const double v = tail[k] / real(p - k);
    double hessian = gaps;
    for (Index i = 0; i < k; ++i) hessian += real(p - k) * log_gap(1 / v, 1 / l[i]);
    const double parameters = real(p * k) - real(k * (k + 1)) / 2;
    const double evidence = prior - n / 2 * (kept_logs + real(p - k) * std::log(v)) - hessian / 2 +
                            (parameters + real(k)) / 2 * std::log(2 * std::numbers::pi / n);
    if (evidence <= best_evidence) continue;
    best_evidence = evidence;
    best = k;
  }
  return best;
}

Index by_rule(const Spectrum &spectrum, int rule, double threshold) {
  switch (rule) {
    case SCREE_RULE_SINGULAR_SUM: return by_share(spectrum, threshold, [](double value) { return value; });
    case SCREE_RULE_ELBOW: return elbow(spectrum.d);
    case SCREE_RULE_GAVISH_DONOHO: return gavish_donoho(spectrum);
    case SCREE_RULE_MLE: return minka(spectrum);
    default: return by_share(spectrum, threshold, square);
  }
}

}  // namespace

Index Spectrum::numerical_rank() const {
  return std::ranges::count_if(d, [&](double value) { return value > floor; });
}

void RankRule::check(const char *name) const {
  require(rule >= SCREE_RULE_VARIANCE && rule <= SCREE_RULE_MLE, SCREE_ERROR_VALUE, "rule is ", rule,
          ", which is not a SCREE_RULE_* constant");
  if (rule > SCREE_RULE_SINGULAR_SUM) {
    require(threshold == 0, SCREE_ERROR_VALUE, name, " is ", threshold, ", but this rule takes no threshold: pass 0");
  } else {
    require(threshold > 0 && threshold <= 1, SCREE_ERROR_VALUE, name, " is ", threshold,
            ", but must be a share above 0 and at most 1");
  }
}

Index RankRule::count(const Spectrum &spectrum, Index directions) const {
  Index kept = directions;
  if (has_rule()) {
    Spectrum possible = spectrum;
    possible.d = spectrum.d.first(std::min({std::ssize(spectrum.d), spectrum.rows, spectrum.cols}));
    const Index rank = possible.numerical_rank();
    if (possible.rest <= square(possible.floor)) possible.rest = 0;
    kept = rank == 0 ? 0 : by_rule(possible, rule, threshold);
    kept = kept <= std::ssize(possible.d) ? std::min(kept, rank) : std::ssize(spectrum.d) + 1;
  }
  return most > 0 ? std::min(most, kept) : kept;
}

RankRule checked_rule(Index components, double variance, int rule) {
  require(components >= 0, SCREE_ERROR_VALUE, "components is ", components, ", but must not be negative");
  const RankRule checked{components, rule, variance};
  if (rule != SCREE_RULE_VARIANCE || variance != 0) checked.check("variance");
  return checked;
}

Vector running_shares(Values shares) {
  Vector sums(shares.size());
  double sum = 0;
  std::ranges::transform(shares, sums.begin(), [&](double share) { return std::min(sum += share, 1.0); });
  return sums;
}

}  // namespace scree::core
