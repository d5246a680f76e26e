// One pass over a sample, in blocks that are shared between threads.
#pragma once

#include "input/panels.hpp"
#include "run/job.hpp"
#include "summary/summary.hpp"

namespace scree::core {

// The threads of a pass in which each worker holds a matrix of its own. Where those would outweigh the data, there is
// one worker, and the BLAS gets the threads.
struct Workers {
  Workers(Threads threads, double flops, double entries_each, double entries_of_data);

  int count;
  Threads blas;
};

// Of this rank's rows. Products are formed in T; the triangular form needs double.
template <class T = double>
Summary summarize(const Sample &sample, Form form, Job &job);

// Whether rows are better summarised by Gram and Cholesky than by QR.
bool cholesky_pays(Index rows, Index features);

// The triangular form, by Cholesky where that is as good, else by QR. `gram` is the sample's, if it is at hand.
Summary triangular_summary(const Sample &sample, Job &job, const Summary *gram = nullptr);

// The same, merged into `total`.
void add_rows(Summary &total, const Sample &sample, Job &job);

// The merge of every rank's summary, the same to the bit on each.
Summary merged(Summary summary, const Peers &peers, Threads threads);

// Gives nothing if a shortcut, such as products in float, overflows where the plain way may not.
template <class Attempt>
auto unless_overflow(Attempt attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const Error &error) {
    if (error.failure.status != SCREE_ERROR_RANGE) throw;
    return std::nullopt;
  }
}

}  // namespace scree::core
