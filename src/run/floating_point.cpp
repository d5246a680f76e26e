#include "run/floating_point.hpp"

#include <cfenv>
#include <cstdint>
#include <optional>
#include <utility>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace scree::core {
namespace {

#ifdef __x86_64__

// fegetenv and fesetenv move the whole x87 environment, which takes about as long as scoring a row. Its registers are
// quick to read and seldom differ, so they are written only when they do. They matter because OpenBLAS's nrm2 is x87
// code.
constexpr std::uint32_t kFlagBits = 0x3f;

struct Environment {
  std::uint32_t sse;
  std::uint16_t x87_control;
  std::uint16_t x87_flags;
};

Environment current() {
  Environment now{_mm_getcsr(), 0, 0};
  asm volatile("fnstcw %0\n\tfnstsw %1" : "=m"(now.x87_control), "=m"(now.x87_flags));
  now.x87_flags &= kFlagBits;
  return now;
}

void install(const Environment &wanted, Environment now = current()) {
  if (wanted.x87_flags == 0 && std::exchange(now.x87_flags, 0) != 0) asm volatile("fnclex");
  const bool trap_is_pending = (now.x87_flags & ~now.x87_control) != 0;  // fldcw would set it off
  if (now.x87_flags != wanted.x87_flags || trap_is_pending) {
    std::fenv_t whole;
    std::fegetenv(&whole);
    whole.__control_word = wanted.x87_control;
    whole.__status_word = (whole.__status_word & ~kFlagBits) | wanted.x87_flags;
    std::fesetenv(&whole);
  } else if (now.x87_control != wanted.x87_control) {
    asm volatile("fldcw %0" : : "m"(wanted.x87_control));
  }
  if (now.sse != wanted.sse) _mm_setcsr(wanted.sse);
}

// The control words are those with which the System V ABI starts a process. Flags do no harm while traps are off.
void install_default(const Environment &host) {
  install({0x1f80 | (host.sse & kFlagBits), 0x37f, host.x87_flags}, host);
}

#else

using Environment = std::fenv_t;

Environment current() {
  Environment now;
  std::fegetenv(&now);
  return now;
}

void install(const Environment &wanted) { std::fesetenv(&wanted); }
void install_default(const Environment &) { std::fesetenv(FE_DFL_ENV); }

#endif

thread_local std::optional<Environment> set_aside;

}  // namespace

bool enter_default_floating_point() noexcept {
  if (set_aside) return false;
  install_default(set_aside.emplace(current()));
  return true;
}

bool leave_default_floating_point() noexcept {
  if (!set_aside) return false;
  install(*set_aside);
  set_aside.reset();
  return true;
}

}  // namespace scree::core
