// Times the modes of snapshots whose cells are split between MPI ranks, by hand or in ScaLAPACK. A rank's row-major
// snapshots are a column-major matrix of cells by snapshots.
#include <cblas.h>
#include <lapacke.h>

#include <array>
#include <cmath>
#include <memory>

#include "ranks.hpp"

// ScaLAPACK has no header.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void Cblacs_get(int context, int what, int *value);
void Cblacs_gridinit(int *context, const char *order, int rows, int cols);
int numroc_(const int *count, const int *block, const int *rank, const int *first_rank, const int *ranks);
void pdgesvd_(const char *jobu, const char *jobvt, const int *m, const int *n, double *a, const int *ia, const int *ja,
              const int *desca, double *s, double *u, const int *iu, const int *ju, const int *descu, double *vt,
              const int *ivt, const int *jvt, const int *descvt, double *work, const int *lwork, int *info,
              size_t jobu_length, size_t jobvt_length);
}
// NOLINTEND(readability-identifier-naming)

namespace {

// Sirovich's method of snapshots, as programs write it for themselves. It does not centre, so its singular values
// are not those of the reference, and it gives no answer.
bench::Reply by_snapshots(const bench::Request &request, const bench::World &world) {
  const auto n = static_cast<int>(request.integer("rows"));
  const auto k = static_cast<int>(request.integer("k"));
  const int64_t all = request.integer("cols");
  const auto cells = static_cast<int>(world.first(all, 1) - world.first(all));
  const std::vector<double> a = bench::block(request, 0, n, world.first(all), world.first(all, 1));
  return bench::measure_together(request, [&] {
    std::vector<double> gram(size_t(n) * size_t(n));
    std::vector<double> squares(static_cast<size_t>(n));
    const auto modes = std::make_unique_for_overwrite<double[]>(size_t(cells) * size_t(k));  // NOLINT(*-c-arrays)
    cblas_dsyrk(CblasColMajor, CblasUpper, CblasTrans, n, cells, 1, a.data(), cells, 0, gram.data(), n);
    MPI_Allreduce(MPI_IN_PLACE, gram.data(), n * n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'U', n, gram.data(), n, squares.data()) != 0) {
      throw std::runtime_error("syevd failed");
    }
    const auto vector = [&](int j) { return &gram[size_t(j) * size_t(n)]; };
    for (int j = n - k; j < n; ++j) cblas_dscal(n, 1 / std::sqrt(squares[size_t(j)]), vector(j), 1);
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, cells, k, n, 1, a.data(), cells, vector(n - k), n, 0,
                modes.get(), cells);
  });
}

// On a grid of one column. The order of the cells does not matter, so a rank's run of them stands for its blocks.
bench::Reply by_pdgesvd(const bench::Request &request, const bench::World &world) {
  constexpr int block = 32;
  constexpr int zero = 0;
  constexpr int one = 1;
  const auto m = static_cast<int>(request.integer("cols"));
  const auto n = static_cast<int>(request.integer("rows"));
  const auto share = [&](int count, int rank) { return numroc_(&count, &block, &rank, &zero, &world.size); };
  int first = 0;
  for (int rank = 0; rank < world.rank; ++rank) first += share(m, rank);
  const int cells = share(m, world.rank);
  const int vt_rows = std::max(1, share(n, world.rank));
  const std::vector<double> x = bench::block(request, 0, n, first, first + cells);

  int context = 0;
  Cblacs_get(-1, 0, &context);
  Cblacs_gridinit(&context, "R", world.size, 1);
  const std::array tall{1, context, m, n, block, block, 0, 0, cells};
  const std::array square{1, context, n, n, block, block, 0, 0, vt_rows};
  std::vector<double> s(static_cast<size_t>(n));
  bench::Reply reply = bench::measure_together(request, [&] {
    std::vector<double> a = x;
    std::vector<double> mean(static_cast<size_t>(cells));
    const auto snapshot = [&](int j) { return &a[size_t(j) * size_t(cells)]; };
    for (int j = 0; j < n; ++j) cblas_daxpy(cells, 1.0 / n, snapshot(j), 1, mean.data(), 1);
    for (int j = 0; j < n; ++j) cblas_daxpy(cells, -1, mean.data(), 1, snapshot(j), 1);
    std::vector<double> u(x.size());
    std::vector<double> vt(size_t(vt_rows) * size_t(n));
    const auto call = [&](double *work, int size) {
      int info = 0;
      pdgesvd_("V", "V", &m, &n, a.data(), &one, &one, tall.data(), s.data(), u.data(), &one, &one, tall.data(),
               vt.data(), &one, &one, square.data(), work, &size, &info, 1, 1);
      if (info != 0) throw std::runtime_error("pdgesvd gave info = " + std::to_string(info));
    };
    double size = 0;
    call(&size, -1);
    std::vector<double> work(static_cast<size_t>(size));
    call(work.data(), static_cast<int>(size));
  });
  reply.setting = "pdgesvd";
  reply.answer = s;
  return reply;
}

}  // namespace

int main(int argc, char **argv) {
  LAPACKE_set_nancheck(0);
  return bench::serve_together(argc, argv, [](const bench::Request &request, const bench::World &world) {
    return request.text("method") == "ScaLAPACK" ? by_pdgesvd(request, world) : by_snapshots(request, world);
  });
}
