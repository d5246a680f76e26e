// Generated from the C headers by capi/generate_bindings.py. Do not edit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/numbers.hpp"

namespace scree::core {

enum class OptionType : std::uint8_t { integer, real, array };

struct OptionSpec {
  const char *name;
  OptionType type;
  Index least;  // the range of an integer
  Index most;
  std::optional<Index> preset;  // none where leaving the option out differs from every value
};

// In the order of the keys, from 1.
constexpr std::array<OptionSpec, 25> kOptionSpecs{{
    {"SCREE_OPT_CENTER", OptionType::integer, 0, 1, 1},
    {"SCREE_OPT_SCALE", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_WHITEN", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_WEIGHTS", OptionType::array, 0, 0, std::nullopt},
    {"SCREE_OPT_SOLVER", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_THREADS", OptionType::integer, 0, 2147483647, 0},
    {"SCREE_OPT_CV", OptionType::integer, 0, 3, std::nullopt},
    {"SCREE_OPT_FOLDS", OptionType::array, 0, 0, std::nullopt},
    {"SCREE_OPT_PER_TARGET", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_COMPONENTS", OptionType::integer, 1, INT64_MAX, std::nullopt},
    {"SCREE_OPT_FOLD_COUNT", OptionType::integer, 2, INT64_MAX, std::nullopt},
    {"SCREE_OPT_SEED", OptionType::integer, INT64_MIN, INT64_MAX, 0},
    {"SCREE_OPT_PENALTY", OptionType::array, 0, 0, std::nullopt},
    {"SCREE_OPT_LAMBDAS", OptionType::array, 0, 0, std::nullopt},
    {"SCREE_OPT_DF", OptionType::real, 0, 0, std::nullopt},
    {"SCREE_OPT_RULE", OptionType::integer, 0, 4, 0},
    {"SCREE_OPT_CURVE", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_STATISTICS", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_LEVERAGE", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_COLUMN_WEIGHTS", OptionType::array, 0, 0, std::nullopt},
    {"SCREE_OPT_SPLIT", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_ONE_SE", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_CV_PREDICTIONS", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_CHOOSE_COMPONENTS", OptionType::integer, 0, 1, 0},
    {"SCREE_OPT_SPECTRUM", OptionType::integer, 0, 1, 1},
}};

}  // namespace scree::core
