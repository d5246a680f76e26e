// Results on their way between ranks. A type that travels lists its members in parts().
#pragma once

#include <optional>
#include <tuple>

#include "base/matrix.hpp"
#include "run/peers.hpp"

namespace scree::core {

// Appends values to its bytes or, if it was given bytes, reads them back in the same order.
class Packet {
 public:
  Packet() = default;
  explicit Packet(std::span<const std::byte> received) : unread_(received), reading_(true) {}

  template <class... Parts>
  void carry(Parts &...parts) {
    (carry_one(parts), ...);
  }

  Bytes bytes;

 private:
  void carry_raw(std::span<std::byte> raw);

  template <class Value>
  void carry_one(Value &value) {
    if constexpr (requires { value.parts(); }) {
      std::apply([this](auto &...parts) { this->carry(parts...); }, value.parts());
    } else {
      static_assert(std::is_trivially_copyable_v<Value>);
      carry_raw(std::as_writable_bytes(std::span(&value, 1)));
    }
  }

  template <class Number>
  void carry_one(std::vector<Number> &values) {
    std::size_t size = values.size();
    carry(size);
    values.resize(size);
    carry_raw(std::as_writable_bytes(std::span(values)));
  }

  // The layout is kept, and any padding is not.
  void carry_one(Matrix<> &matrix) {
    Index rows = matrix.rows;
    Index cols = matrix.cols;
    Layout layout = matrix.layout();
    carry(rows, cols, layout);
    if (reading_) matrix = Matrix<>::unset(rows, cols, layout);
    const View<double> lines = layout == Layout::rows ? matrix.view() : matrix.transposed();
    for (Index i = 0; i < lines.rows && lines.cols > 0; ++i) {
      carry_raw(std::as_writable_bytes(std::span(lines.at(i, 0), lines.cols)));
    }
  }

  template <class Value>
  void carry_one(std::optional<Value> &value) {
    bool present = value.has_value();
    carry(present);
    if (present && reading_) value.emplace();
    if (present) carry(*value);
  }

  std::span<const std::byte> unread_;
  bool reading_ = false;
};

// Gives every rank the root's values.
template <class... Parts>
void share(const Peers &peers, Parts &...parts) {
  if (peers.size() == 1) return;
  Packet packet;
  if (peers.is_root()) packet.carry(parts...);
  peers.share(packet.bytes);
  if (!peers.is_root()) Packet(packet.bytes).carry(parts...);
}

// LAPACK's signs, roundings and failures vary with the processor and the threads, so only the root calls `make`.
template <class Make>
auto on_root(const Peers &peers, Make make) {
  auto made = peers.is_root() ? make() : decltype(make())();
  share(peers, made);
  return made;
}

}  // namespace scree::core
