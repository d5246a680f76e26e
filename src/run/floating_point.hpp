// Scree computes in the default floating-point environment, and the host's code runs in the host's. LAPACK divides by
// zero and overflows on purpose, and the error bounds assume rounding to nearest and gradual underflow.
#pragma once

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "Scree cannot be compiled with fast-math, which removes its tests for NaN and its compensated sums."
#endif

namespace scree::core {

// Sets this thread's traps, flags, rounding and flush-to-zero aside. Returns false if that was already done.
bool enter_default_floating_point() noexcept;

// Puts them back. Returns false if they were not set aside.
bool leave_default_floating_point() noexcept;

// For the length of a call, or of a worker's part of it.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() : entered_(enter_default_floating_point()) {}
  ~DefaultFloatingPoint() {
    if (entered_) leave_default_floating_point();
  }
  DefaultFloatingPoint(const DefaultFloatingPoint &) = delete;
  DefaultFloatingPoint &operator=(const DefaultFloatingPoint &) = delete;

 private:
  bool entered_;
};

// For the length of a callback. What the callback changes stays changed for the host.
class HostFloatingPoint {
 public:
  HostFloatingPoint() : left_(leave_default_floating_point()) {}
  ~HostFloatingPoint() {
    if (left_) enter_default_floating_point();
  }
  HostFloatingPoint(const HostFloatingPoint &) = delete;
  HostFloatingPoint &operator=(const HostFloatingPoint &) = delete;

 private:
  bool left_;
};

// Calls a function of the host's.
template <class Function, class... Arguments>
auto call_host(Function function, Arguments... arguments) {
  const HostFloatingPoint host;
  return function(arguments...);
}

}  // namespace scree::core
