// The traffic of docs/hpc.md. tests/bench has the times.
//   mpiexec -n RANKS scree_mpi_bench [SHORT_SIDE [LONG_SIDE]]
#include <scree/scree_mpi.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "mpi/traffic.hpp"
#include "support/handles.hpp"
#include "support/random.hpp"

namespace scree_test {
namespace {

// Prints what the busiest rank passed to MPI. The first call, which is not counted, duplicates the communicator.
void count(const char *name, const std::function<void()> &call) {
  call();
  take_traffic();
  call();
  const Traffic mine = take_traffic();
  std::array most{mine.collectives, mine.messages, mine.bytes};
  MPI_Allreduce(MPI_IN_PLACE, most.data(), most.size(), MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank > 0) return;
  std::printf("%-48s %6s collective calls %4s messages %10s bytes\n", name, std::to_string(most[0]).c_str(),
              std::to_string(most[1]).c_str(), std::to_string(most[2]).c_str());
}

// This rank's cells by snapshots, whose singular values fall from 1 to about `least`.
std::vector<double> field(Random &random, Index cells, Index snapshots, double least) {
  std::vector<double> values;
  std::vector<double> weights(snapshots);
  for (Index cell = 0; cell < cells; ++cell) {
    double sum = 0;
    for (Index i = 0; i < snapshots; ++i) {
      weights[i] = random.normal() * std::pow(least, static_cast<double>(i) / static_cast<double>(snapshots));
      sum += weights[i];
    }
    // A reflection mixes the directions.
    for (const double weight : weights) values.push_back(weight - (2 * sum / static_cast<double>(snapshots)));
  }
  return values;
}

Options collective(std::int32_t split, const Settings &settings = {}) {
  Options options(settings + Setting{SCREE_OPT_SPLIT, split} + Setting{SCREE_OPT_THREADS, 1});
  require(scree_mpi_options_set_comm(options, MPI_COMM_WORLD));
  return options;
}

void count_all(Index order, Index total) {
  constexpr Index k = 20;
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  Random random(rank);
  const Index mine = total / ranks;
  const std::vector<double> mild = field(random, mine, order, 0.1), steep = field(random, mine, order, 1e-9);

  const Options by_columns = collective(SCREE_SPLIT_COLUMNS);
  const scree_array wide = scree_columns_f64(mild.data(), order, mine);
  const scree_array ill = scree_columns_f64(steep.data(), order, mine);
  count("columns: 20 modes", [&] { const Pca pca(scree_pca_fit, &wide, k, 0, by_columns); });
  count("columns: all modes, condition 1e9", [&] { const Pca pca(scree_pca_fit, &ill, 0, 0, by_columns); });
  const Pca modes(scree_pca_fit, &wide, k, 0, by_columns);
  const Array scores = Array::output(order, k);
  count("columns: 20 scores of every snapshot",
        [&] { require(scree_pca_scores_with(modes, &wide, scores, by_columns)); });
  count("columns: 20 modes, a snapshot at a time", [&] {
    const Stream stream(scree_stream_create_with, mine, 0,
                        collective(SCREE_SPLIT_COLUMNS, {{SCREE_OPT_COMPONENTS, k}}));
    for (Index i = 0; i < order; ++i) {
      const scree_array snapshot = scree_strided(&mild[i], SCREE_F64, 1, mine, 1, order);
      require(scree_stream_add_with(stream, &snapshot, nullptr, nullptr, by_columns));
    }
    const Pca pca(scree_stream_pca, stream, k, 0, by_columns);
  });

  const Options by_rows = collective(SCREE_SPLIT_ROWS);
  const scree_array tall = scree_rows_f64(mild.data(), mine, order);
  const Array y(random.normal(mine, 1)), lambdas(geometric(1e-2, 1e4, 20));
  const Options folds = collective(SCREE_SPLIT_ROWS, {{SCREE_OPT_FOLD_COUNT, 5}});
  const Stream stream(order, 0);
  require(scree_stream_add(stream, &tall, nullptr, nullptr));
  count("rows: 20 components", [&] { const Pca pca(scree_pca_fit, &tall, k, 0, by_rows); });
  count("rows: ridge", [&] { const Ridge ridge(scree_ridge_fit, &tall, y, 1, by_rows); });
  count("rows: leave-one-out, 20 lambdas", [&] { const Ridge ridge(scree_ridge_cv, &tall, y, lambdas, by_rows); });
  count("rows: 5 folds, 20 lambdas", [&] { const Ridge ridge(scree_ridge_cv, &tall, y, lambdas, folds); });
  count("rows: 20 components of the ranks' streams", [&] { const Pca pca(scree_stream_pca, stream, k, 0, by_rows); });
}

}  // namespace
}  // namespace scree_test

int main(int argc, char **argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  scree_test::count_all(argc > 1 ? std::stoll(argv[1]) : 300, argc > 2 ? std::stoll(argv[2]) : 16000);
  return MPI_Finalize();
}
