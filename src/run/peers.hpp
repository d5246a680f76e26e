// Collective steps over a binomial tree of ranks. Alone, each is a no-op.
//
// No rank is ever left waiting: every step first asks whether any rank has failed, and a rank that throws answers
// exactly one such question, in `together`.
#pragma once

#include <scree/scree_group.h>

#include <cstddef>
#include <functional>

#include "base/error.hpp"

namespace scree::core {

using Bytes = std::vector<std::byte>;

class Peers {
 public:
  using Merge = std::function<void(std::span<std::byte> into, std::span<const std::byte> from)>;

  Peers() = default;
  explicit Peers(const scree_group *group);

  bool in_group() const { return group_ != nullptr; }
  bool is_root() const { return rank() == 0; }

  // Runs `work` on every rank. If it throws on any, all throw the failure of the lowest such rank.
  void together(const std::function<void()> &work) const;

  // Merges equally long bytes in the order of the ranks, and gives every rank the same result.
  void reduce(std::span<std::byte> bytes, const Merge &merge) const;
  void sum(std::span<double> values) const;
  Index least(Index value) const;

  // The sum of `count` over the ranks before this one.
  Index before(Index count) const;

  // Gives every rank the root's value.
  void share(Bytes &bytes) const;
  void share(std::span<double> values) const;

 private:
  int rank() const { return in_group() ? group_->rank : 0; }
  int size() const { return in_group() ? group_->size : 1; }
  Index subtree_span() const;

  void send(Index to, std::span<const std::byte> bytes) const;
  void receive(Index from, std::span<std::byte> bytes) const;
  void broadcast(std::span<std::byte> bytes) const;
  template <class OnIncoming>
  void gather(std::span<std::byte> bytes, std::span<std::byte> incoming, OnIncoming on_incoming) const;
  template <class Value, class Combine>
  Value combine(Value value, Combine with) const;

  // Throws on every rank if any rank passes a failure.
  void agree(const Failure *mine = nullptr) const;

  const scree_group *group_ = nullptr;
};

}  // namespace scree::core
