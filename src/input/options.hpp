// The options of a call. scree.h lists them, and each call names those that it takes.
#pragma once

#include "input/option_table.hpp"
#include "input/sample.hpp"
#include "run/job.hpp"

namespace scree::core {

// A set of option keys.
using Keys = std::uint64_t;

template <class... Key>
constexpr Keys keys(Key... key) {
  return ((Keys{1} << key) | ...);
}

class Options {
 public:
  static constexpr int kLastKey = kOptionSpecs.size();

  void set_int(int key, Index value);
  void set_real(int key, double value);
  void set_array(int key, const scree_array *value);
  void unset(int key);

  bool has(int key) const { return (given_ & keys(key)) != 0; }
  Index integer(int key) const;
  bool flag(int key) const { return integer(key) != 0; }
  double number(int key) const { return numbers_[key]; }
  Values values(int key) const { return arrays_[key]; }
  std::span<const Index> folds() const { return folds_; }

  // An array option as a column; not given if the option is not.
  Table table(int key) const;

  // Refuses an option outside `taken`, unless it holds its default, which changes nothing.
  void allow_only(Keys taken, const char *call) const;

  // Whether the option is set to something other than its default.
  bool changes(int key) const;

  Threads threads() const { return {static_cast<int>(std::min<Index>(integer(SCREE_OPT_THREADS), kMostThreads))}; }
  bool splits_columns() const { return integer(SCREE_OPT_SPLIT) == SCREE_SPLIT_COLUMNS; }
  bool forced() const { return integer(SCREE_OPT_SOLVER) == SCREE_SOLVER_GESDD; }

  // A number that differs, but for chance, between two values of the option.
  double fingerprint(int key) const;

  static const char *name(int key);

  Callback callback;
  Link link;

 private:
  Keys given_ = 0;
  std::array<Index, kLastKey + 1> integers_{};
  std::array<double, kLastKey + 1> numbers_{};
  std::array<Vector, kLastKey + 1> arrays_;
  std::vector<Index> folds_;
};

// Checks column weights against x's count of columns, and returns the columns of positive weight unless that is all.
Picks columns_in_use(const Table &weights, Index columns);

// x, and y unless it is absent, with the options' weights, mask and split. A rank's share of a split side may be empty.
Sample sample_of(const scree_array *x, const char *x_name, std::optional<const scree_array *> y, const Options &options,
                 const Peers &peers);

}  // namespace scree::core
