#include "proof/faults.hpp"

#include "support/heap.hpp"

namespace scree_test {
namespace {

std::atomic<bool> process_exposed = false;
thread_local bool thread_exposed = false;
std::atomic<std::size_t> largest = 0;

bool is_exposed() { return thread_exposed || process_exposed; }

bool is_refused(std::size_t size) {
  for (std::size_t known = largest; is_exposed() && known < size;) largest.compare_exchange_weak(known, size);
  return allocation_fault.strikes();
}

}  // namespace

constinit Fault allocation_fault;

bool Fault::strikes() {
  if (!is_exposed() || first_ < 0) return false;
  const std::int64_t event = seen_++;
  return span_ == Span::once ? event == first_ : event >= first_;
}

std::size_t take_largest_allocation() { return largest.exchange(0); }

Exposure::Exposure(Reach reach) {
  set_allocation_veto(is_refused);
  thread_exposed = true;
  if (reach == Reach::process) process_exposed = true;
}

Exposure::~Exposure() { process_exposed = thread_exposed = false; }

}  // namespace scree_test
