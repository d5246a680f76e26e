#include "io/packet.hpp"

namespace scree::core {

void Packet::carry_raw(std::span<std::byte> raw) {
  if (reading_) {
    std::ranges::copy(unread_.first(raw.size()), raw.begin());
    unread_ = unread_.subspan(raw.size());
  } else {
    bytes.insert(bytes.end(), raw.begin(), raw.end());
  }
}

}  // namespace scree::core
