// The options of a call. Adding one takes a key in scree.h, a row in options.cpp, and a place in each call's list.
#pragma once

#include <optional>

#include "data/table.hpp"
#include "factor/frame.hpp"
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
  static constexpr int kLastKey = SCREE_OPT_LEVERAGE;

  void set_int(int key, Index value);
  void set_real(int key, double value);
  void set_array(int key, const scree_array *value);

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
  Job job(Peers peers = {}) const { return Job(threads(), callback, peers); }
  bool forced() const { return integer(SCREE_OPT_SOLVER) == SCREE_SOLVER_GESDD; }
  Preparation preparation() const {
    return {flag(SCREE_OPT_CENTER), flag(SCREE_OPT_SCALE), {}, values(SCREE_OPT_PENALTY)};
  }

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

// The same for a list of numbers.
double fingerprint(Values values);

// The caller's rows with the options' weights. A fit on one process needs at least one of positive weight.
Sample weighted_sample(const Table &x, const Table &y, const Options &options, bool may_be_empty = false);

}  // namespace scree::core
