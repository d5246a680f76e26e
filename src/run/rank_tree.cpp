#include "run/rank_tree.hpp"

#include <functional>

#include "run/floating_point.hpp"

namespace scree::core {
namespace {

// Values go up in pieces that fit on the stack, since an allocation could fail on one rank alone.
constexpr Index kPiece = 1024;

template <class Value, class Combine>
void combine_on_root(RankTree &tree, Value *values, Index count, Combine combine) {
  std::array<Value, kPiece> buffer{};
  for (Index first = 0; first < count; first += kPiece) {
    const std::span mine(values + first, std::min(kPiece, count - first));
    const std::span incoming = std::span(buffer).first(mine.size());
    tree.gather(std::as_writable_bytes(mine), std::as_writable_bytes(incoming),
                [&] { std::ranges::transform(mine, incoming, mine.begin(), combine); });
  }
}

template <class Work>
std::int32_t on_tree(const scree_group *group, Work work) {
  RankTree tree(*group);
  work(tree);
  tree.finish();
  return 0;
}

std::int32_t broadcast(const scree_group *group, void *bytes, Index size) {
  return on_tree(group, [&](RankTree &tree) { tree.broadcast(std::span(static_cast<std::byte *>(bytes), size)); });
}

std::int32_t sum(const scree_group *group, double *values, Index count) {
  return on_tree(group, [&](RankTree &tree) { combine_on_root(tree, values, count, std::plus()); });
}

std::int32_t greatest(const scree_group *group, Index *values, Index count) {
  return on_tree(group, [&](RankTree &tree) {
    combine_on_root(tree, values, count, std::ranges::max);
    tree.broadcast(std::as_writable_bytes(std::span(values, count)));
  });
}

std::int32_t before(const scree_group *group, Index *count) {
  return on_tree(group, [&](RankTree &tree) { *count = tree.before(*count); });
}

}  // namespace

const scree_transport kTreeTransport{.open = [](void *, scree_group *) {},
                                     .broadcast = broadcast,
                                     .sum = sum,
                                     .greatest = greatest,
                                     .before = before,
                                     .context = nullptr};

RankTree::RankTree(const scree_group &group)
    : group_(group),
      span_(group.rank > 0 ? group.rank & -group.rank : Index{std::bit_ceil(static_cast<std::uint32_t>(group.size))}) {}

void RankTree::broadcast(std::span<std::byte> bytes) {
  if (group_.rank > 0) receive(group_.rank - span_, bytes);
  for (Index step = span_ / 2; step > 0; step /= 2) {
    if (group_.rank + step < group_.size) send(group_.rank + step, bytes);
  }
}

// The subtrees' totals go up, and what lies before each subtree comes down.
Index RankTree::before(Index count) {
  std::array<Index, 32> before_child{};
  int children = 0;
  Index incoming = 0;
  gather(bytes_of(count), bytes_of(incoming), [&] {
    before_child[children++] = count;
    count += incoming;
  });
  Index mine = 0;
  if (group_.rank > 0) receive(group_.rank - span_, bytes_of(mine));
  for (Index step = 1, child = 0; step < span_ && group_.rank + step < group_.size; step *= 2, ++child) {
    Index theirs = mine + before_child[child];
    send(group_.rank + step, bytes_of(theirs));
  }
  return mine;
}

void RankTree::finish() const {
  if (failed_action_ != nullptr) fail(SCREE_ERROR_RANKS, "rank ", group_.rank, failed_action_, failed_partner_);
}

void RankTree::send(Index to, std::span<const std::byte> bytes) {
  note(call_host(group_.send, group_.context, static_cast<int>(to), bytes.data(), std::ssize(bytes)),
       " could not send to rank ", to);
}

bool RankTree::receive(Index from, std::span<std::byte> bytes) {
  return note(call_host(group_.receive, group_.context, static_cast<int>(from), bytes.data(), std::ssize(bytes)),
              " could not receive from rank ", from);
}

bool RankTree::note(std::int32_t code, const char *action, Index partner) {
  if (code != 0 && failed_action_ == nullptr) {
    failed_action_ = action;
    failed_partner_ = partner;
  }
  return code == 0;
}

}  // namespace scree::core
