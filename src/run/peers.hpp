// The steps that the ranks of a call take together. Alone, each is a no-op.
//
// No rank is ever left waiting. Every step begins with a roll call, one reduction of four numbers, which asks whether
// any rank has failed and whether all are at the same step. A rank that throws answers exactly one roll call, in
// `together`. So every step must be taken inside `together`, on the caller's thread.
#pragma once

#include <scree/scree_group.h>

#include <cstddef>
#include <functional>

#include "base/error.hpp"

namespace scree::core {

using Bytes = std::vector<std::byte>;

// The way to the other ranks, as options hold it. Making and copying one involves no other rank.
class Link {
 public:
  Link() = default;
  explicit Link(const scree_group *group);

  explicit operator bool() const { return transport_.open != nullptr; }

 private:
  friend class Peers;

  scree_transport transport_{};
  scree_group group_{.rank = 0, .size = 1, .send = nullptr, .receive = nullptr, .context = nullptr, .problem = nullptr};
};

class Peers {
 public:
  using Merge = std::function<void(std::span<std::byte> into, std::span<const std::byte> from)>;

  Peers() = default;
  // Collective, unless the link is empty. It allocates nothing.
  explicit Peers(const Link &link);

  bool in_group() const { return static_cast<bool>(link_); }
  bool is_root() const { return rank() == 0; }
  int rank() const { return link_.group_.rank; }
  int size() const { return link_.group_.size; }

  // Runs `work` on every rank. If it throws on any, all throw the failure of the lowest such rank. Calls may nest.
  template <class Work>
  void together(const Work &work) const {
    if (in_group()) {
      run_together(std::cref(work));
    } else {
      work();
    }
  }

  // Each of these gives every rank the same bits. The comments count collective calls, the roll call included.
  void sum(std::span<double> values) const;       // 3
  void greatest(std::span<double> values) const;  // 2; a NaN is greater than any number
  Index least(Index value) const;                 // 1
  Index greatest(Index value) const { return -least(-value); }

  // Gives every rank the root's value.
  void share(Bytes &bytes) const;              // 3
  void share(std::span<double> values) const;  // 2

  // Merges equally long bytes up a binomial tree, in the order of the ranks, and shares the result.
  void reduce(std::span<std::byte> bytes, const Merge &merge) const;  // 3, and log2(size) rounds of messages

  // The sum of `count` over the ranks before this one.
  Index before(Index count) const;  // 2

 private:
  class Step;

  void run_together(const std::function<void()> &work) const;

  Link link_;
};

}  // namespace scree::core
