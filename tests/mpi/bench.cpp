// The figures of docs/hpc.md.
//   mpiexec -n RANKS scree_mpi_bench time      PCA and ridge of 400000 x 100, shared between single-threaded ranks
//   mpiexec -n RANKS scree_mpi_bench traffic   what the ranks send for 100 columns
//   scree_mpi_bench memory ROWS                the peak memory of streaming that many rows of 50 columns
#include <scree/scree_mpi.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "mpi/traffic.hpp"
#include "support/handles.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

struct Rows {
  std::vector<double> values;
  scree_array array;

  Rows(Random &random, Index rows, Index cols) : values(rows * cols), array(scree_rows_f64(values.data(), rows, cols)) {
    std::ranges::generate(values, [&] { return random.uniform(); });
  }
};

using Call = std::function<void()>;

// Gives each collective call, on `total` rows in all, to `measure`, and prints its answer on rank 0.
void for_each_call(Index total, const std::function<std::string(const Call &, int ranks)> &measure) {
  constexpr Index p = 100;
  int rank = 0;
  int ranks = 0;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  Random random(rank);
  const Rows x(random, total / ranks, p), y(random, total / ranks, 1);
  const Options options(Settings{{SCREE_OPT_THREADS, 1}});
  const Array lambdas(geometric(1e-2, 1e4, 20));
  const Stream stream(p, 1);
  require(scree_stream_add_with(stream, &x.array, &y.array, nullptr, options));
  const std::map<std::string, Call> calls{
      {"PCA, 10 components", [&] { const Pca pca(scree_mpi_pca_fit, MPI_COMM_WORLD, &x.array, 10, 0, options); }},
      {"ridge", [&] { const Ridge ridge(scree_mpi_ridge_fit, MPI_COMM_WORLD, &x.array, &y.array, 1, options); }},
      {"ridge, leave-one-out",
       [&] { const Ridge ridge(scree_mpi_ridge_cv, MPI_COMM_WORLD, &x.array, &y.array, lambdas, options); }},
      {"stream reduction", [&] { const Stream whole(scree_mpi_stream_reduce, MPI_COMM_WORLD, stream); }}};
  for (const auto &[name, call] : calls) {
    const std::string figures = measure(call, ranks);
    if (rank == 0) std::printf("%2d ranks  %-22s %s\n", ranks, name.c_str(), figures.c_str());
  }
  MPI_Finalize();
}

std::string median_time(const Call &call, int /*ranks*/) {
  std::array<double, 9> seconds{};
  for (double &elapsed : seconds) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    call();
    MPI_Barrier(MPI_COMM_WORLD);
    elapsed = MPI_Wtime() - start;
  }
  std::ranges::sort(seconds);
  return std::to_string(1e3 * seconds[seconds.size() / 2]) + " ms";
}

std::string traffic(const Call &call, int ranks) {
  take_traffic();
  call();
  const Traffic mine = take_traffic();
  const auto over_ranks = [](std::int64_t value, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, operation, MPI_COMM_WORLD);
    return value;
  };
  const std::int64_t total = over_ranks(mine.bytes, MPI_SUM);
  const std::int64_t most = over_ranks(mine.bytes, MPI_MAX);
  return "bytes: mean " + std::to_string(total / ranks) + ", most " + std::to_string(most) + "; most messages " +
         std::to_string(over_ranks(mine.messages, MPI_MAX));
}

void peak_memory(Index total) {
  constexpr Index batch = 10000;
  Random random;
  const Rows x(random, batch, 50);
  const Stream stream(50, 0);
  for (Index done = 0; done < total; done += batch) require(scree_stream_add(stream, &x.array, nullptr, nullptr));
  const Pca pca = stream.pca(10);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%s rows: peak resident memory %ld KiB\n", std::to_string(stream.rows()).c_str(), usage.ru_maxrss);
}

}  // namespace
}  // namespace scree_test

int main(int argc, char **argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "time") {
    scree_test::for_each_call(400000, scree_test::median_time);
  } else if (mode == "traffic") {
    scree_test::for_each_call(16000, scree_test::traffic);
  } else if (mode == "memory" && argc > 2) {
    scree_test::peak_memory(std::stoll(argv[2]));
  } else {
    std::fputs("usage: scree_mpi_bench time | traffic | memory ROWS\n", stderr);
    return 2;
  }
}
