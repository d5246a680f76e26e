// out = (transform(in) matrix) * gain + bias, row by row: scores, reconstructions and predictions are all this.
#pragma once

#include "data/panels.hpp"
#include "run/job.hpp"

namespace scree::core {

struct RowMap {
  const Transform &transform;
  In<> matrix;
  Values gain;
  Values bias;
  Threads threads;
  double offset = kInfinity;  // the norm of the means over that of the spread about them, where it is known

  // Checks the arguments' shapes against the matrix, and writes `out`.
  void apply(const scree_array *in, const char *in_name, const scree_array *out, const char *out_name) const;
};

// Calls use(first row, z, z matrix) for each block z of transform(in), from any thread. It may overwrite both blocks.
void for_each_mapped(const Table &in, const Transform &transform, In<> matrix, Threads threads,
                     const std::function<void(Index, View<double>, View<double>)> &use);

}  // namespace scree::core
