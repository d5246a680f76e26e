// A triangular summary as a record, for a stream's file and for the reduction across ranks.
#pragma once

#include "factor/partial.hpp"
#include "io/record.hpp"

namespace scree::core {

Record to_record(const Partial &summary);
Partial summary_from(Record record);

// The merge of every rank's summary, the same to the bit on each.
Partial reduce(Partial summary, const Peers &peers, Threads threads);

}  // namespace scree::core
