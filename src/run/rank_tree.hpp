// Messages over a binomial tree of ranks, and the collective operations of a group that has only send and receive.
#pragma once

#include <scree/scree_group.h>

#include <cstddef>

#include "base/error.hpp"

namespace scree::core {

template <class Value>
std::span<std::byte> bytes_of(Value &value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

// A rank's subtree is [rank, rank + span): its children are rank + 1, + 2, + 4, ..., and its parent is rank - span.
// A message that fails does not hold up the rest, for which other ranks are waiting. `finish` throws for it.
class RankTree {
 public:
  explicit RankTree(const scree_group &group);

  // Calls `on_incoming` with each child's bytes in `incoming`, in the order of the ranks, then sends `bytes` up.
  template <class OnIncoming>
  void gather(std::span<std::byte> bytes, std::span<std::byte> incoming, OnIncoming on_incoming) {
    for (Index step = 1; step < span_ && group_.rank + step < group_.size; step *= 2) {
      if (receive(group_.rank + step, incoming)) on_incoming();
    }
    if (group_.rank > 0) send(group_.rank - span_, bytes);
  }

  void broadcast(std::span<std::byte> bytes);
  Index before(Index count);
  void finish() const;

 private:
  void send(Index to, std::span<const std::byte> bytes);
  bool receive(Index from, std::span<std::byte> bytes);
  bool note(std::int32_t code, const char *action, Index partner);

  const scree_group &group_;
  Index span_;
  const char *failed_action_ = nullptr;
  Index failed_partner_ = 0;
};

// Its functions report a failed message by throwing.
extern const scree_transport kTreeTransport;

}  // namespace scree::core
