#include <numeric>

#include "ridge/cv/folds.hpp"

namespace scree::core {
namespace {

// Each run of `count` consecutive rows is dealt to the folds in an order of its own. A row's fold then depends only on
// the seed and its place among all rows, so ranks agree with one process, and the folds' sizes differ by at most 1.
Groups deal(Range rows, Index offset, Index count, Index seed) {
  Groups groups(count);
  std::vector<Index> order(count);
  for (Index i = 0; i < rows.count; ++i) {
    const Index place = offset + i;
    if (i == 0 || place % count == 0) {
      Random random(Random(seed).bits() ^ Random(place / count).bits() * 3);
      std::iota(order.begin(), order.end(), 0);
      for (Index j = count - 1; j > 0; --j) std::swap(order[j], order[random.bits() % (j + 1)]);
    }
    groups[order[place % count]].push_back(rows[i]);
  }
  return groups;
}

Groups cut_into_runs(Range rows, Index offset, Index count, Index all_rows) {
  Groups groups(count);
  for (Index i = 0; i < rows.count; ++i) {
    groups[std::min(static_cast<Index>(real(offset + i) * real(count) / real(all_rows)), count - 1)].push_back(rows[i]);
  }
  return groups;
}

Groups group_by_id(const Sample &sample, std::span<const Index> ids) {
  require(std::ssize(ids) == sample.x.rows(), SCREE_ERROR_SHAPE, "SCREE_OPT_FOLDS has ", ids.size(), " ids, but x has ",
          sample.x.rows(), " rows");
  std::map<Index, std::vector<Index>> local;
  const Range rows = sample.row_range();
  for (Index i = 0; i < rows.count; ++i) local[ids[rows[i]]].push_back(rows[i]);
  return groups_of_all_ranks(std::move(local), sample.row_peers);
}

}  // namespace

Partition Partition::of(const Sample &sample, Index all_rows, const Options &options) {
  Partition made;
  made.forward = options.integer(SCREE_OPT_CV) == SCREE_CV_FORWARD;
  if (options.has(SCREE_OPT_FOLDS)) {
    made.folds = group_by_id(sample, options.folds());
    require(made.folds.size() >= 2, SCREE_ERROR_VALUE,
            "SCREE_OPT_FOLDS makes a single fold, but there must be at least 2");
    return made;
  }
  const Index count = options.has(SCREE_OPT_FOLD_COUNT) ? options.integer(SCREE_OPT_FOLD_COUNT) : 5;
  require(count <= all_rows, SCREE_ERROR_SHAPE, count, " folds need as many rows, but there are ", all_rows);
  const Index offset = sample.row_peers.before(sample.rows());
  made.folds = made.forward ? cut_into_runs(sample.row_range(), offset, count, all_rows)
                            : deal(sample.row_range(), offset, count, options.integer(SCREE_OPT_SEED));
  return made;
}

Partition Partition::of_single_rows(const Sample &sample, std::span<const Index> rows) {
  const Peers &peers = sample.row_peers;
  const Index offset = peers.before(std::ssize(rows));
  Partition made;
  made.folds.resize(peers.greatest(offset + std::ssize(rows)));
  if (made.folds.empty()) return made;
  for (Index i = 0; i < std::ssize(rows); ++i) made.folds[offset + i] = {rows[i]};
  const Range all = sample.row_range();
  for (Index i = 0; i < all.count; ++i) {
    if (!std::ranges::binary_search(rows, all[i])) made.always_training.push_back(all[i]);
  }
  made.has_always_training = true;
  return made;
}

}  // namespace scree::core
