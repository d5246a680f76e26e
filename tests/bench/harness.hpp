// What the compiled workers share: the request, its data, the clock and the reply. measure.py describes the protocol.
#ifndef SCREE_BENCH_HARNESS_HPP
#define SCREE_BENCH_HARNESS_HPP

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

class Request {
 public:
  explicit Request(std::span<char *> arguments) {
    for (const std::string argument : arguments) {
      const size_t equals = argument.find('=');
      values_[argument.substr(0, equals)] = argument.substr(equals + 1);
    }
  }
  [[nodiscard]] const std::string &text(const std::string &key) const {
    if (!values_.contains(key)) throw std::runtime_error("no argument " + key + "=; run.py starts this program");
    return values_.at(key);
  }
  [[nodiscard]] int64_t integer(const std::string &key) const { return std::stoll(text(key)); }
  [[nodiscard]] double real(const std::string &key) const { return std::stod(text(key)); }
  [[nodiscard]] bool row_major() const { return text("order") == "C"; }

  // The contents of the file that `key` names.
  template <class T>
  [[nodiscard]] std::vector<T> array(const std::string &key) const {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(text(key), std::ios::binary | std::ios::ate);
    const std::streamsize bytes = file.tellg();
    std::vector<T> values(static_cast<size_t>(bytes) / sizeof(T));
    file.seekg(0).read(reinterpret_cast<char *>(values.data()), bytes);
    return values;
  }

 private:
  std::map<std::string, std::string> values_;
};

struct Reply {
  double seconds = std::numeric_limits<double>::infinity();
  int64_t memory = 0;
  int64_t allocations = -1;
  std::string setting = "-";
  std::vector<double> answer;

  void print() const {
    std::cout.precision(17);
    std::cout << seconds << '\t' << memory << '\t' << allocations << '\t' << setting << '\t';
    for (const double value : answer) std::cout << value << ' ';
    std::cout << '\n';
  }
};

// The most bytes that were resident since the last reset.
inline int64_t peak_memory() {
  std::ifstream status("/proc/self/status");
  std::string word;
  int64_t kilobytes = 0;
  while (status >> word && word != "VmHWM:") continue;
  status >> kilobytes;
  return kilobytes * 1024;
}

// The best time of `job` within the budget, and the extra memory of its first run. Ranks agree on both through
// `greatest`, and so on the number of runs.
template <class Job, class Greatest = std::identity>
Reply measure(const Request &request, const Job &job, Greatest greatest = {}) {
  const auto time = [&](int64_t calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int64_t call = 0; call < calls; ++call) job();
    return double{greatest(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count())};
  };
  Reply reply;
  std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
  const double before = static_cast<double>(peak_memory());
  static_cast<void>(greatest(0.0));  // the ranks start together
  double spent = reply.seconds = time(1);
  reply.memory = static_cast<int64_t>(greatest(static_cast<double>(peak_memory()) - before));

  // Anything under two seconds runs at least twice, so that a cold start does not decide.
  const double budget = std::max(request.real("budget"), spent < 2 ? 1.001 * spent : 0);
  while (spent < budget) {
    const auto calls = static_cast<int64_t>(1e-3 / reply.seconds) + 1;  // a millisecond hides the clock's cost
    const double seconds = time(calls);
    reply.seconds = std::min(reply.seconds, seconds / static_cast<double>(calls));
    spent += seconds;
  }
  return reply;
}

// Calls worker(request, T{}) with the type of the request's results, and prints its reply.
template <class Worker>
int serve(int argc, char **argv, const Worker &worker) {
  try {
    const Request request(std::span(argv, static_cast<size_t>(argc)).subspan(1));
    (request.text("dtype") == "float64" ? worker(request, double{}) : worker(request, float{})).print();
    return 0;
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace bench

#endif
