// The instruction sets that are left out. Include this before Highway.
#pragma once

// Sizeless vectors cannot be kept in the arrays that hold a tile, and the two SSE4-era sets would add build time for
// processors that no cluster has.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
