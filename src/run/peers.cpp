#include "run/peers.hpp"

#include <optional>

#include "run/rank_tree.hpp"

namespace scree::core {
namespace {

constexpr Index kLowest = std::numeric_limits<Index>::min();

// A failure that every rank knows of.
struct Settled : Error {
  using Error::Error;
};

enum class Kind : std::uint8_t { end, sum, greatest, least, share, reduce, before };
constexpr std::array kKindNames{"the end of its work", "a sum",   "a maximum",    "a minimum",
                                "a broadcast",         "a merge", "a running sum"};

// A step's kind and the count of what it passes, as one number.
constexpr Index kKinds = kKindNames.size();
Index signature_of(Kind kind, Index count) { return count * kKinds + static_cast<Index>(kind); }

// The bits of doubles, read as integers, fall as negative numbers rise. This turns them round, and is its own inverse.
Index in_order(Index bits) { return bits < 0 ? bits ^ ~kLowest : bits; }

void check_group(const scree_group &group) {
  if (group.size <= 0 && group.problem != nullptr) fail(SCREE_ERROR_RANKS, group.problem);
  require(group.rank >= 0 && group.rank < group.size, SCREE_ERROR_RANKS, "group has rank ", group.rank, " of ",
          group.size);
  require(group.send != nullptr && group.receive != nullptr, SCREE_ERROR_NULL, "group's send or receive is NULL");
}

}  // namespace

// One rank's part in one step. After a failure within the step, of the transport too, the rank still makes the step's
// other calls, since the others are in them. It throws in `finish`, and they hear of it at the next roll call.
class Peers::Step {
 public:
  explicit Step(const Peers &peers) : transport_(peers.link_.transport_), group_(peers.link_.group_) {}

  template <class Work>
  void attempt(Work work) {
    try {
      work();
    } catch (...) {
      if (!failure_) failure_ = current_failure();
    }
  }

  // Returns the greatest `value`. Throws on every rank if any has failed so far, or is at another step.
  Index roll_call(Kind kind, Index count = 0, Index value = 0) {
    const Index mine = signature_of(kind, count);
    // The greatest complement is that of the least number.
    std::array answers{~Index{failure_ ? group_.rank : group_.size}, mine, ~mine, value};
    greatest(answers);
    if (~answers[0] < group_.size) throw_failure_of(~answers[0]);
    if (answers[1] != ~answers[2]) throw_out_of_step(mine);
    return answers[3];
  }

  void broadcast(std::span<std::byte> bytes) { call("a broadcast", transport_.broadcast, bytes); }
  void sum(std::span<double> values) { call("a sum", transport_.sum, values); }
  void greatest(std::span<Index> values) { call("a maximum", transport_.greatest, values); }
  void before(Index &count) {
    attempt([&] { check("a running sum", transport_.before(&group_, &count)); });
  }

  bool failed() const { return failure_.has_value(); }
  void finish() const {
    if (failure_) fail(failure_->status, failure_->message);
  }

 private:
  template <class Operation, class Value>
  void call(const char *name, Operation operation, std::span<Value> values) {
    if (group_.size > 1) attempt([&] { check(name, operation(&group_, values.data(), std::ssize(values))); });
  }

  static void check(const char *name, std::int32_t code) {
    require(code == 0, SCREE_ERROR_RANKS, name, " over the ranks failed with the transport's error ", code);
  }

  // The culprit's bits travel as a maximum, which needs no root. With their top bit flipped, zeros lose to any others.
  [[noreturn]] void throw_failure_of(Index culprit) {
    std::array<Index, sizeof(Failure) / sizeof(Index)> words{};
    if (group_.rank == culprit && failure_) std::ranges::copy(bytes_of(*failure_), bytes_of(words).begin());
    for (Index &word : words) word ^= kLowest;
    greatest(words);
    for (Index &word : words) word ^= kLowest;
    const auto theirs = std::bit_cast<Failure>(words);
    if (theirs.status == SCREE_OK) throw Settled(SCREE_ERROR_RANKS, "rank ", culprit, " failed and cannot be reached");
    throw Settled(theirs.status, "rank ", culprit, ": ", theirs.message);
  }

  [[noreturn]] void throw_out_of_step(Index mine) {
    Index first = mine;
    broadcast(bytes_of(first));
    attempt([&] {
      require(mine == first, SCREE_ERROR_RANKS, "its call or arguments differ from those on rank 0: it is at ",
              kKindNames.at(mine % kKinds), " of size ", mine / kKinds, ", and rank 0 at ",
              kKindNames.at(first % kKinds), " of size ", first / kKinds);
    });
    std::array culprit{~Index{failure_ ? group_.rank : group_.size}};
    greatest(culprit);
    throw_failure_of(~culprit[0]);
  }

  const scree_transport &transport_;
  const scree_group &group_;
  std::optional<Failure> failure_;
};

Link::Link(const scree_group *group) {
  require(group != nullptr, SCREE_ERROR_NULL, "group is NULL");
  if (group->rank != SCREE_RANK_OF_TRANSPORT) {
    check_group(*group);
    group_ = *group;
    transport_ = kTreeTransport;
    return;
  }
  require(group->context != nullptr, SCREE_ERROR_NULL, "transport is NULL");
  transport_ = *static_cast<const scree_transport *>(group->context);
  require(transport_.open != nullptr && transport_.broadcast != nullptr && transport_.sum != nullptr &&
              transport_.greatest != nullptr && transport_.before != nullptr,
          SCREE_ERROR_NULL, "one of transport's functions is NULL");
}

Peers::Peers(const Link &link) : link_(link) {
  if (!in_group()) return;
  link_.transport_.open(link_.transport_.context, &link_.group_);
  check_group(link_.group_);
}

void Peers::run_together(const std::function<void()> &work) const {
  Step end(*this);
  try {
    work();
  } catch (const Settled &) {
    throw;
  } catch (...) {
    end.attempt([] { throw; });
  }
  end.roll_call(Kind::end);
  end.finish();
}

// An all-reduce may round differently on each rank; a reduction and a broadcast cannot.
void Peers::sum(std::span<double> values) const {
  if (size() == 1) return;
  Step step(*this);
  step.roll_call(Kind::sum, std::ssize(values));
  step.sum(values);
  step.broadcast(std::as_writable_bytes(values));
  step.finish();
}

void Peers::greatest(std::span<double> values) const {
  if (size() == 1) return;
  std::vector<Index> keys(values.size());
  std::ranges::transform(values, keys.begin(), [](double value) {
    return in_order(std::bit_cast<Index>(std::isnan(value) ? std::abs(value) : value));
  });
  Step step(*this);
  step.roll_call(Kind::greatest, std::ssize(values));
  step.greatest(keys);
  step.finish();
  std::ranges::transform(keys, values.begin(), [](Index key) { return std::bit_cast<double>(in_order(key)); });
}

Index Peers::least(Index value) const {
  if (size() == 1) return value;
  Step step(*this);
  const Index result = ~step.roll_call(Kind::least, 1, ~value);
  step.finish();
  return result;
}

void Peers::share(Bytes &bytes) const {
  if (size() == 1) return;
  bytes.resize(least(is_root() ? std::ssize(bytes) : std::numeric_limits<Index>::max()));
  Step step(*this);
  step.roll_call(Kind::share, std::ssize(bytes));
  step.broadcast(bytes);
  step.finish();
}

void Peers::share(std::span<double> values) const {
  if (size() == 1) return;
  Step step(*this);
  step.roll_call(Kind::share, std::ssize(std::as_bytes(values)));
  step.broadcast(std::as_writable_bytes(values));
  step.finish();
}

// A merge is a factorisation, which can fail and uses threads, so it is no operation for the transport's reductions.
void Peers::reduce(std::span<std::byte> bytes, const Merge &merge) const {
  if (size() == 1) return;
  Bytes incoming(bytes.size());
  Step step(*this);
  step.roll_call(Kind::reduce, std::ssize(bytes));
  step.attempt([&] {
    RankTree tree(link_.group_);
    tree.gather(bytes, incoming, [&] {
      if (!step.failed()) step.attempt([&] { merge(bytes, incoming); });
    });
    tree.finish();
  });
  step.roll_call(Kind::share, std::ssize(bytes));
  step.broadcast(bytes);
  step.finish();
}

Index Peers::before(Index count) const {
  if (size() == 1) return 0;
  Step step(*this);
  step.roll_call(Kind::before, 1);
  step.before(count);
  step.finish();
  return count;
}

}  // namespace scree::core
