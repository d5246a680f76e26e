// Work in a forked child, for tests that change or endanger their process.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <functional>

namespace scree_test {

// The child's wait status, which is 0 where `work` returned true. A child that hangs is ended by an alarm.
inline int in_child(const std::function<bool()> &work) {
  constexpr unsigned patience_seconds = 120;
  const pid_t child = fork();
  if (child == 0) {
    // Boost.Test's handlers would carry on with the suite in the child.
    for (const int number : {SIGALRM, SIGSEGV, SIGABRT}) static_cast<void>(std::signal(number, SIG_DFL));
    alarm(patience_seconds);
    try {
      _exit(work() ? 0 : 1);
    } catch (const std::exception &) {
      _exit(2);
    }
  }
  int status = -1;
  if (child > 0) waitpid(child, &status, 0);
  return status;
}

}  // namespace scree_test
