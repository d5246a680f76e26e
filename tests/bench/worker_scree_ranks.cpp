// Times a PCA fit in Scree with the rows or the columns split between MPI ranks.
#include <scree/scree_mpi.h>

#include "ranks.hpp"
#include "scree_calls.hpp"

namespace {

bench::Reply fit(const bench::Request &request, const bench::World &world) {
  const bool by_rows = request.text("variant") == "by-rows";
  const int64_t rows = request.integer("rows");
  const int64_t cols = request.integer("cols");
  const int64_t first = world.first(by_rows ? rows : cols);
  const int64_t end = world.first(by_rows ? rows : cols, 1);
  const std::vector<double> values =
      by_rows ? bench::block(request, first, end, 0, cols) : bench::block(request, 0, rows, first, end);
  const scree_array x = scree_rows_f64(values.data(), by_rows ? end - first : rows, by_rows ? cols : end - first);

  const auto options = bench::made<scree_options>(scree_options_create);
  bench::check(scree_mpi_options_set_comm(options.get(), MPI_COMM_WORLD));
  bench::check(scree_options_set_int(options.get(), SCREE_OPT_SPLIT, by_rows ? SCREE_SPLIT_ROWS : SCREE_SPLIT_COLUMNS));
  const int64_t k = request.integer("k");
  bench::Owned<scree_pca> model;
  bench::Reply reply = bench::measure_together(request, [&] {
    model.reset();
    model = bench::made<scree_pca>(scree_pca_fit, &x, k, 0, options.get());
  });
  reply.setting = scree_route_name(scree_pca_route(model.get()));
  reply.answer = bench::flattened(bench::singular_values(model.get()));
  return reply;
}

}  // namespace

int main(int argc, char **argv) { return bench::serve_together(argc, argv, fit); }
