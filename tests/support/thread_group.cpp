#include "support/thread_group.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

namespace scree_test {
namespace {

constexpr std::chrono::seconds patience{60};

struct Offer {
  int to = -1;
  const void *bytes = nullptr;
  std::int64_t size = 0;
};

struct Exchange {
  explicit Exchange(int size) : changed(size), offers(size) {}

  std::mutex mutex;
  std::vector<std::condition_variable> changed;  // one for each rank, so that a message wakes only its two ends
  std::vector<Offer> offers;                     // one for each sender
  const char *fault = nullptr;

  void fail(const char *cause) {
    fault = cause;
    for (std::condition_variable &each : changed) each.notify_one();
  }

  // False once any rank has met a fault, so that all of them come back.
  bool wait(int rank, std::unique_lock<std::mutex> &lock, const auto &ready) {
    if (!changed[rank].wait_for(lock, patience, [&] { return fault != nullptr || ready(); }))
      fail("the ranks deadlocked");
    return fault == nullptr;
  }
};

struct Endpoint {
  Exchange *exchange;
  int rank;
};

std::int32_t send(void *context, std::int32_t to, const void *bytes, std::int64_t size) {
  const Endpoint &self = *static_cast<Endpoint *>(context);
  std::unique_lock lock(self.exchange->mutex);
  Offer &offer = self.exchange->offers[self.rank];
  offer = {to, bytes, size};
  self.exchange->changed[to].notify_one();
  return self.exchange->wait(self.rank, lock, [&] { return offer.to < 0; }) ? 0 : 1;
}

std::int32_t receive(void *context, std::int32_t from, void *bytes, std::int64_t size) {
  const Endpoint &self = *static_cast<Endpoint *>(context);
  std::unique_lock lock(self.exchange->mutex);
  Offer &offer = self.exchange->offers[from];
  if (!self.exchange->wait(self.rank, lock, [&] { return offer.to == self.rank; })) return 1;
  if (offer.size != size) self.exchange->fail("the two sides of a message gave different sizes");
  if (offer.size == size && size > 0) std::memcpy(bytes, offer.bytes, size);
  offer.to = -1;
  self.exchange->changed[from].notify_one();
  return offer.size == size ? 0 : 1;
}

}  // namespace

void run_ranks(int size, const std::function<void(const scree_group *)> &work) {
  Exchange exchange(size);
  std::vector<std::exception_ptr> errors(size);
  std::vector<std::thread> threads;
  threads.reserve(size);
  for (int rank = 0; rank < size; ++rank) {
    threads.emplace_back([&, rank] {
      Endpoint endpoint{&exchange, rank};
      const scree_group group{rank, size, send, receive, &endpoint, nullptr};
      try {
        work(&group);
      } catch (...) {
        errors[rank] = std::current_exception();
      }
    });
  }
  for (std::thread &thread : threads) thread.join();
  if (exchange.fault != nullptr) throw std::logic_error(exchange.fault);
  for (const std::exception_ptr &error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace scree_test
