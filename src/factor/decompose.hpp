// The ladder of routes: each is tried in the order of its cost, until one passes its error test.
#pragma once

#include "factor/partial.hpp"
#include "factor/spectrum.hpp"

namespace scree::core {

// Where a fit's data is: rows in memory, a triangular summary (a stream), or both (this rank's rows, and the summary
// of all ranks). A summary is always used in place of the rows for factoring.
struct Source {
  const Sample *sample = nullptr;
  const Partial *summary = nullptr;
  bool forced = false;  // gesdd on a copy

  Index rows() const { return summary != nullptr ? summary->mass.rows : sample->rows(); }
  Index features() const { return summary != nullptr ? summary->features : sample->features(); }
  Index targets() const { return summary != nullptr ? summary->targets() : sample->targets(); }
};

struct Decomposition {
  Frame frame;
  Vector d;  // of z / frame.size; as in Spectrum
  Index kept = 0;
  Matrix<> v;  // features x kept, row-major, with the signs of the convention
  int route = 0;
};

// What scree_svd needs besides.
struct LeftSide {
  const Table *u = nullptr;  // where the left vectors go
  bool own_type = false;     // plain gesdd runs in float on float input
};

Decomposition decompose(const Source &source, const Preparation &preparation, const Wanted &wanted, Job &job,
                        LeftSide left = {});

}  // namespace scree::core
