// The calls that a host makes in these tests, and a view from inside them.
#pragma once

#include <dlfcn.h>

#include <functional>
#include <vector>

#include "support/handles.hpp"

namespace scree_test {

// A fit whose rows are shared between Scree's own workers.
Matrix fit_by_workers(Index threads);

// One call of gesdd: small enough for one thread, or large enough for the BLAS to be given several.
Matrix small_svd(Index threads = 1);
Matrix large_svd(Index threads);

// Makes the data of those three now, before a test changes the state of the process.
void make_data();

// Runs `work`, and `look` at the start of each gesdd call that it makes.
void looking_inside_lapack(const std::function<void()> &look, const std::function<void()> &work);

// A function that only some BLAS builds have, or null.
template <class Function>
Function *loaded(const char *name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, name));
}

// What openblas_get_parallel() says: 0 for the serial build, 1 for pthreads and 2 for OpenMP. -1 for another BLAS.
int openblas_build();

// Whether each entry agrees to ten digits of the largest.
bool agree(const Matrix &got, const Matrix &want);

}  // namespace scree_test
