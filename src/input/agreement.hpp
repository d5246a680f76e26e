// Whether the ranks of a collective call were given arguments that belong together.
#pragma once

#include "input/options.hpp"

namespace scree::core {

// What must be the same on every rank, besides the options. Each call fills in its own.
struct Terms {
  std::string_view call;
  Index rows = 0;     // compared where columns are split
  Index columns = 0;  // compared where rows are
  Index targets = 0;
  Index components = 0;
  double threshold = 0;
  double lambda = 0;
  Values lambdas = {};
  double y = 0;       // a fingerprint, compared where columns are split
  double object = 0;  // the mark of a model or stream
};

void require_agreement(const Peers &peers, const Terms &terms, const Options &options);

// With those that a sample gives.
Terms terms_of(Terms terms, const Sample &sample);

// Which of the split columns a model or a stream holds. All zeros for one that is whole.
struct Piece {
  double first = 0;
  double total = 0;
  double mark = 0;  // what the pieces of one whole share

  static Piece of(const Peers &column_peers, Index columns, double mark);

  bool is_whole() const { return total == 0; }

  // Whether a loaded piece can have this many columns.
  bool fits(Index columns) const;

  // The ranks that hold the other pieces, after checking that they are the job's. `terms` has the rest of the call.
  Peers peers(Index columns, const char *name, Terms terms, const Options &options, const Peers &all) const;
};

}  // namespace scree::core
