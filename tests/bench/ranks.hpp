// What the workers under MPI share: each rank's piece of the data, and one reply for all.
#ifndef SCREE_BENCH_RANKS_HPP
#define SCREE_BENCH_RANKS_HPP

#include <mpi.h>

#include "harness.hpp"

namespace bench {

struct World {
  int rank = 0;
  int size = 0;

  // This rank's share of `count` items begins here, and the next rank's at first(count, 1).
  [[nodiscard]] int64_t first(int64_t count, int later = 0) const { return count * (rank + later) / size; }
};

// A block of x, row-major like the whole.
inline std::vector<double> block(const Request &request, int64_t top, int64_t bottom, int64_t left, int64_t right) {
  if (request.text("dtype") != "float64" || !request.row_major()) {
    throw std::runtime_error("the rows with ranks take row-major doubles");
  }
  const std::vector<double> x = request.array<double>("x");
  const int64_t cols = request.integer("cols");
  std::vector<double> values;
  values.reserve(static_cast<size_t>((bottom - top) * (right - left)));
  for (int64_t i = top; i < bottom; ++i) {
    values.insert(values.end(), x.begin() + (i * cols) + left, x.begin() + (i * cols) + right);
  }
  return values;
}

// The time and the memory are those of the rank that needs most.
template <class Job>
Reply measure_together(const Request &request, const Job &job) {
  return measure(request, job, [](double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return value;
  });
}

// Calls worker(request, world) on every rank, and prints the reply of rank 0.
template <class Worker>
int serve_together(int argc, char **argv, const Worker &worker) {
  World world;
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world.size);
  if (world.rank > 0) std::cout.setstate(std::ios::badbit);
  const int status = serve(argc, argv, [&](const Request &request, auto) { return worker(request, world); });
  std::cout.flush();
  return status == 0 ? MPI_Finalize() : MPI_Abort(MPI_COMM_WORLD, status);
}

}  // namespace bench

#endif
