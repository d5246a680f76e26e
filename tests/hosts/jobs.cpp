#include "hosts/jobs.hpp"

#include <complex>
#include <string_view>

#include "support/random.hpp"

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

namespace scree_test {
namespace {

struct Data {
  Array tall = Random().normal(30000, 40);
  Array small = Random().normal(40, 30);
  Array large = Random().normal(750, 730);
};

const Data &data() {
  static const Data made;
  return made;
}

Matrix by_gesdd(const Array &a, Index threads) {
  return svd(a, 3, {{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}, {SCREE_OPT_THREADS, threads}}).vt;
}

const std::function<void()> *looker = nullptr;

}  // namespace

Matrix fit_by_workers(Index threads) {
  return fit_pca(data().tall, 3, 0, {{SCREE_OPT_THREADS, threads}})[SCREE_PCA_VARIANCE];
}

Matrix small_svd(Index threads) { return by_gesdd(data().small, threads); }
Matrix large_svd(Index threads) { return by_gesdd(data().large, threads); }
void make_data() { data(); }

void looking_inside_lapack(const std::function<void()> &look, const std::function<void()> &work) {
  looker = &look;
  work();
  looker = nullptr;
}

int openblas_build() {
  return std::string_view(scree_backend_name()) == "OpenBLAS" ? loaded<int()>("openblas_get_parallel")() : -1;
}

bool agree(const Matrix &got, const Matrix &want) { return largest(got - want) <= 1e-10L * largest(want); }

}  // namespace scree_test

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" lapack_int LAPACKE_dgesdd_work(int layout, char job, lapack_int rows, lapack_int cols, double *a,
                                          lapack_int lda, double *s, double *u, lapack_int ldu, double *vt,
                                          lapack_int ldvt, double *work, lapack_int size, lapack_int *integers) {
  if (scree_test::looker != nullptr && size != -1) (*scree_test::looker)();
  const auto real = reinterpret_cast<decltype(&LAPACKE_dgesdd_work)>(dlsym(RTLD_NEXT, "LAPACKE_dgesdd_work"));
  return real(layout, job, rows, cols, a, lda, s, u, ldu, vt, ldvt, work, size, integers);
}
