/* The integer size that this build of Scree does not use. */
#pragma once

#include <stdint.h>

#ifdef LAPACK_ILP64
typedef int32_t Integer;
#else
typedef int64_t Integer;
#endif
