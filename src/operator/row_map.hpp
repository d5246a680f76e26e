// out = (transform(in) matrix) * gain + bias, row by row: scores, reconstructions and predictions are all this.
#pragma once

#include "input/panels.hpp"
#include "run/job.hpp"

namespace scree::core {

// Rows that a model is applied to: `cols` wide, and sparse if `may_be_sparse`.
Table rows_for_model(const scree_array *rows, const char *name, Index cols, bool may_be_sparse = true);

struct RowMap {
  Transform transform;
  In<> matrix;
  Values gain = {};
  Values bias = {};
  double offset = kInfinity;  // the norm of the means over that of the spread about them, where it is known
  bool fits_float = false;    // float products are accurate, and in range, for rows like those of the fit

  // Checks `out` and writes it. The products are summed over `column_peers`, who hold the other columns.
  void apply(const Table &in, const scree_array *out, const char *out_name, const Peers &column_peers, Job &job) const;

  // transform(in) matrix, row-major, summed in the same way.
  Matrix<> product(const Table &in, const Peers &column_peers, Job &job) const;

  // Calls use(first row, z, z matrix) for each block z of transform(in), from any thread. It may overwrite both blocks.
  // Where the columns are split, the product is still that of all of them.
  using Use = std::function<void(Index, View<double>, View<double>)>;
  void for_each_block(const Table &in, const Peers &column_peers, Job &job, const Use &use) const;
};

}  // namespace scree::core
