#include "run/peers.hpp"

#include <cstring>
#include <optional>

namespace scree::core {
namespace {

// A failure that the other ranks know of, or cannot be told of.
struct Settled : Error {
  using Error::Error;
};

template <class Value>
std::span<std::byte> bytes_of(Value &value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

}  // namespace

Peers::Peers(const scree_group *group) : group_(group) {
  require(group != nullptr, SCREE_ERROR_NULL, "group is NULL");
  if (group->size <= 0 && group->problem != nullptr) fail(SCREE_ERROR_RANKS, group->problem);
  require(group->rank >= 0 && group->rank < group->size, SCREE_ERROR_RANKS, "group has rank ", group->rank, " of ",
          group->size);
  require(group->send != nullptr && group->receive != nullptr, SCREE_ERROR_NULL, "group's send or receive is NULL");
}

// A rank's subtree is [rank, rank + span): its children are rank + 1, + 2, + 4, ..., and its parent is rank - span.
Index Peers::subtree_span() const {
  return is_root() ? static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(size()))) : rank() & -rank();
}

void Peers::send(Index to, std::span<const std::byte> bytes) const {
  if (group_->send(group_->context, static_cast<int>(to), bytes.data(), std::ssize(bytes)) != 0) {
    throw Settled(SCREE_ERROR_RANKS, "rank ", rank(), " could not send to rank ", to);
  }
}

void Peers::receive(Index from, std::span<std::byte> bytes) const {
  if (group_->receive(group_->context, static_cast<int>(from), bytes.data(), std::ssize(bytes)) != 0) {
    throw Settled(SCREE_ERROR_RANKS, "rank ", rank(), " could not receive from rank ", from);
  }
}

void Peers::broadcast(std::span<std::byte> bytes) const {
  if (!is_root()) receive(rank() - subtree_span(), bytes);
  for (Index step = subtree_span() / 2; step > 0; step /= 2) {
    if (rank() + step < size()) send(rank() + step, bytes);
  }
}

template <class OnIncoming>
void Peers::gather(std::span<std::byte> bytes, std::span<std::byte> incoming, OnIncoming on_incoming) const {
  for (Index step = 1; step < subtree_span() && rank() + step < size(); step *= 2) {
    receive(rank() + step, incoming);
    on_incoming();
  }
  if (!is_root()) send(rank() - subtree_span(), bytes);
}

template <class Value, class Combine>
Value Peers::combine(Value value, Combine with) const {
  Value incoming{};
  gather(bytes_of(value), bytes_of(incoming), [&] { value = with(value, incoming); });
  broadcast(bytes_of(value));
  return value;
}

void Peers::agree(const Failure *mine) const {
  if (!in_group()) return;
  const int failed = combine(mine != nullptr ? rank() : size(), std::ranges::min);
  if (failed == size()) return;
  const Failure first = combine(mine != nullptr ? *mine : Failure{}, [](const Failure &low, const Failure &high) {
    return low.status != SCREE_OK ? low : high;
  });
  throw Settled(first.status, "rank ", failed, ": ", first.message);
}

void Peers::together(const std::function<void()> &work) const {
  try {
    work();
  } catch (const Settled &) {
    throw;
  } catch (...) {
    const Failure mine = current_failure();
    agree(&mine);
    throw;
  }
  agree();
}

void Peers::reduce(std::span<std::byte> bytes, const Merge &merge) const {
  if (size() == 1) return;
  Bytes incoming(bytes.size());
  agree();
  // A rank whose merge fails still passes its messages on.
  std::optional<Failure> failure;
  gather(bytes, incoming, [&] {
    try {
      if (!failure) merge(bytes, incoming);
    } catch (...) {
      failure = current_failure();
    }
  });
  agree(failure ? &*failure : nullptr);
  broadcast(bytes);
}

void Peers::sum(std::span<double> values) const {
  reduce(std::as_writable_bytes(values), [&](std::span<std::byte>, std::span<const std::byte> from) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      double term = 0;
      std::memcpy(&term, &from[i * sizeof term], sizeof term);
      values[i] += term;
    }
  });
}

Index Peers::least(Index value) const {
  agree();
  return combine(value, std::ranges::min);
}

Index Peers::before(Index count) const {
  agree();
  std::array<Index, 32> before_child{};
  int children = 0;
  Index incoming = 0;
  gather(bytes_of(count), bytes_of(incoming), [&] {
    before_child[children++] = count;
    count += incoming;
  });
  Index mine = 0;
  if (!is_root()) receive(rank() - subtree_span(), bytes_of(mine));
  for (int child = 0; child < children; ++child) {
    Index theirs = mine + before_child[child];
    send(rank() + (Index{1} << child), bytes_of(theirs));
  }
  return mine;
}

void Peers::share(Bytes &bytes) const {
  bytes.resize(least(is_root() ? std::ssize(bytes) : std::numeric_limits<Index>::max()));
  agree();
  broadcast(bytes);
}

void Peers::share(std::span<double> values) const {
  agree();
  broadcast(std::as_writable_bytes(values));
}

}  // namespace scree::core
