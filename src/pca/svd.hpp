// The leading singular triplets of a caller's array.
#pragma once

#include "input/options.hpp"

namespace scree::core {

void svd(const scree_array *a, const Options &options, const scree_array *u, const scree_array *s,
         const scree_array *vt, Job &job);

}  // namespace scree::core
