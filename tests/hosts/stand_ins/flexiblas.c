/* Like FlexiBLAS, it passes calls on to another BLAS, and has only two of OpenBLAS's thread functions. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

static int threads = 7;

int openblas_get_num_threads(void) { return threads; }
void openblas_set_num_threads(int count) { threads = count; }

typedef void *Argument;
typedef void Solve(Argument, Argument, Argument, Argument, Argument, Argument, Argument, Argument, Argument, Argument,
                   Argument, size_t, size_t, size_t, size_t);

/* NOLINTNEXTLINE(readability-identifier-naming) */
void dtrsm_(Argument side, Argument upper, Argument transpose, Argument unit, Argument rows, Argument cols,
            Argument alpha, Argument a, Argument lda, Argument b, Argument ldb) {
  Solve *next;
  *(void **)&next = dlsym(RTLD_NEXT, "dtrsm_");
  next(side, upper, transpose, unit, rows, cols, alpha, a, lda, b, ldb, 1, 1, 1, 1);
}
