// One call's threads, progress and peers, and the loop that shares blocks between threads.
#pragma once

#include <scree/scree.h>

#include <functional>
#include <memory>
#include <utility>

#include "base/numbers.hpp"
#include "run/peers.hpp"
#include "run/threads.hpp"

namespace scree::core {

struct Callback {
  scree_progress function = nullptr;
  void *user = nullptr;
};

// Gives a job other threads or other peers while it lives.
template <class T>
class Override {
 public:
  Override(T &member, std::type_identity_t<T> value) : member_(member), outer_(std::exchange(member, value)) {}
  Override(const Override &) = delete;
  Override &operator=(const Override &) = delete;
  ~Override() { member_ = outer_; }

 private:
  T &member_;
  T outer_;
};

class Job {
 public:
  explicit Job(Threads limit, Callback callback = {}, Peers group = {})
      : threads(limit), peers(group), callback_(callback) {}

  // Progress is counted in flops. plan() says how much work remains from now on, step() what the next run() costs, and
  // spent() reports work that was done outside run(), such as one LAPACK call.
  void plan(double cost) { planned_ = cost; }
  void step(double cost) { step_ = cost; }
  void spent(double cost);

  // While it lives, plans cover only a part of what remains: work of this cost, before that which comes after.
  class Section {
   public:
    Section(Job &job, double cost, double after)
        : job_(job),
          outer_end_(
              std::exchange(job.end_, job.done_ + (job.end_ - job.done_) * (after > 0 ? cost / (cost + after) : 1))) {}
    Section(const Section &) = delete;
    Section &operator=(const Section &) = delete;
    ~Section() { job_.done_ = std::exchange(job_.end_, outer_end_); }

   private:
    Job &job_;
    double outer_end_;
  };

  // Calls body(worker, block) for every block. Each worker has a fixed run of blocks, in order, however many threads
  // really run, so the same count of workers gives the same bits. The first failure in that order is the one thrown.
  void run(int workers, Index blocks, const std::function<void(int, Index)> &body);

  // The same with a state for each worker, made on its own thread. Returns the states, in order.
  template <class Make, class Body>
  auto run_with(int workers, Index blocks, Make make, Body body) {
    using State = decltype(make());
    std::vector<std::unique_ptr<State>> states(std::min<Index>(workers, blocks));
    const auto step = [&](int worker, Index block) {
      if (!states[worker]) states[worker] = std::make_unique<State>(make());
      body(*states[worker], block);
    };
    run(workers, blocks, std::cref(step));
    return states;
  }

  // The last report, and the last chance to cancel.
  void finish() const { report(1); }

  Threads threads;
  Peers peers;

 private:
  // Takes `cost` from the plan, and returns how far that work moves the fraction.
  double take(double cost);
  void advance_to(double fraction);
  void report(double fraction) const;

  Callback callback_;
  double done_ = 0;
  double planned_ = 0;
  double step_ = 0;
  double end_ = 1;  // of the current section
};

}  // namespace scree::core
