// Makes chosen allocations or LAPACK calls fail, but only inside the calls of Scree that are wrapped in `exposed`.
#pragma once

#include <scree/scree.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace scree_test {

// Counts the events of one kind, and says which of them fail.
class Fault {
 public:
  enum class Span : std::uint8_t { once, from_then_on };

  // Events count from 0.
  void plan(std::int64_t event, Span span) {
    seen_ = 0;
    first_ = event;
    span_ = span;
  }
  void clear() { plan(-1, Span::once); }
  [[nodiscard]] bool happened() const { return first_ >= 0 && seen_ > first_; }

  // Counts an event. True if it is to fail.
  bool strikes();

 private:
  std::atomic<std::int64_t> seen_ = 0;
  std::int64_t first_ = -1;
  Span span_ = Span::once;
};

// Of operator new, in all its forms.
extern Fault allocation_fault;
// The largest size that an exposed call has asked for since the last time this was read.
std::size_t take_largest_allocation();

// While one lives, faults strike its own thread and, for Reach::process, the threads that Scree starts too.
class Exposure {
 public:
  enum class Reach : std::uint8_t { thread, process };

  explicit Exposure(Reach reach);
  ~Exposure();
  Exposure(const Exposure &) = delete;
  Exposure &operator=(const Exposure &) = delete;
};

template <auto function, Exposure::Reach reach, class... Parameters>
constexpr auto exposing(scree_status (* /*signature*/)(Parameters...)) {
  return +[](Parameters... arguments) {
    const Exposure exposure(reach);
    return function(arguments...);
  };
}

// A function of the C ABI with the same signature, open to faults.
template <auto function, Exposure::Reach reach = Exposure::Reach::process>
inline constexpr auto exposed = exposing<function, reach>(function);

}  // namespace scree_test
