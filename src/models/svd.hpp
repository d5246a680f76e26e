// The calls that need no model: SVD, and the selection of a rank or of columns.
#pragma once

#include "models/options.hpp"

namespace scree::core {

void svd(const scree_array *a, const Options &options, const scree_array *u, const scree_array *s,
         const scree_array *vt);

Index select_rank(const scree_array *s, Index rows, Index cols, int rule, double threshold);

void select_columns(const scree_array *x, double min_variance, const Options &options, const scree_array *keep);

// The caller's rows with the options' weights. A fit on one process needs at least one of positive weight.
Sample weighted_sample(const Table &x, const Table &y, const Options &options, bool may_be_empty = false);

}  // namespace scree::core
