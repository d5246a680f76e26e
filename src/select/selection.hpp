// The selection of a rank, or of columns, by a threshold.
#pragma once

#include "input/options.hpp"

namespace scree::core {

Index select_rank(const scree_array *s, Index rows, Index cols, int rule, double threshold);

void select_columns(const scree_array *x, double min_variance, const Options &options, const scree_array *keep,
                    Job &job);

}  // namespace scree::core
