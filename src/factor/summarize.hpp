// One pass over a sample, in blocks that are shared between threads.
#pragma once

#include "factor/partial.hpp"
#include "run/job.hpp"

namespace scree::core {

// The threads of a pass in which each worker holds a matrix of its own. Where those would outweigh the data, there is
// one worker, and the BLAS gets the threads.
struct Crew {
  Crew(Threads threads, double flops, double entries_each, double entries_of_data);

  int workers;
  Threads blas;
};

// The rows of a block for products that are `width` wide.
Index product_height(Index width, Index item_size);

// Products are formed in T. The triangular form needs double.
template <class T = double>
Partial summarize(const Sample &sample, Form form, Job &job);

// The triangular form, by Cholesky where that is as good, else by QR. `gram` is the sample's, if it is at hand.
Partial triangular_summary(const Sample &sample, Job &job, const Partial *gram = nullptr);

// The same, merged into `total`.
void add_rows(Partial &total, const Sample &sample, Job &job);

// Gives nothing if a shortcut, such as products in float, overflows where the plain way may not.
template <class Attempt>
auto unless_overflow(Attempt attempt) -> decltype(attempt()) {
  try {
    return attempt();
  } catch (const Error &error) {
    if (error.failure.status != SCREE_ERROR_RANGE) throw;
    return {};
  }
}

// What route(T{}) gives with products in float, if the sample allows them and that is something; else in double.
template <class Route>
auto in_float_or_double(const Sample &sample, Route route) {
  decltype(route(double{})) found;
  if (sample.fits_float()) found = unless_overflow([&] { return route(float{}); });
  if (!found) found = route(double{});
  return found;
}

}  // namespace scree::core
