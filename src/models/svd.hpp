// The leading singular triplets of a caller's array.
#pragma once

#include "models/options.hpp"

namespace scree::core {

void svd(const scree_array *a, const Options &options, const scree_array *u, const scree_array *s,
         const scree_array *vt);

}  // namespace scree::core
