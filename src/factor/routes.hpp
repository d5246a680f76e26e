// The rungs of the ladder, and what they share.
#pragma once

#include "factor/factorize.hpp"

namespace scree::core {

// Why a route has no answer.
enum class Refusal : std::uint8_t { inaccurate, too_slow };

struct LanczosResult {
  std::optional<Factorization> found;
  Refusal refusal = Refusal::too_slow;

  auto parts() { return std::tie(found, refusal); }
};

// It gives up if it would take longer than `budget`. With an infinite one it fails instead, and says how far it got.
LanczosResult by_lanczos(Operator &z, const Needs &needs, Precision precision, double budget, Job &job);

std::optional<Factorization> by_gram(Operator &z, const Needs &needs, Precision precision, Job &job);

std::optional<Factorization> by_wide_triangle(Operator &z, double least_lambda, Job &job);

// On Z's triangular factor, or on a copy.
Factorization by_gesdd(Operator &z, const Needs &needs, bool on_triangle, Job &job);

// Takes all the values, sets those past the greatest possible rank to exactly 0, and counts the kept ones.
void choose_kept(Factorization &found, Vector d, const Standardization &standardization, const RankRule &rule);

// Whether d keeps the promise when d^2 is off by `noise`.
bool is_accurate(double d, double first, double noise, const Standardization &standardization);

}  // namespace scree::core
