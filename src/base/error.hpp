// The one exception of the core. It allocates nothing, so it can report a failed allocation and travel between ranks.
#pragma once

#include <scree/scree.h>

#include <array>
#include <charconv>
#include <exception>
#include <string_view>
#include <type_traits>

#include "base/numbers.hpp"

namespace scree::core {

// A row, column or entry, which each language counts from its own origin.
struct Position {
  Index from_zero;
};

class Message {
 public:
  using Text = std::array<char, 4608>;  // room for the longest path

  void append(std::string_view text);
  void append(Position position);
  void append(const Message &other);

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void append(Number number) {
    std::array<char, 32> digits{};
    append(std::string_view(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr));
  }

  // Writes the text, NUL-terminated, with positions counted from `origin`.
  void render(Index origin, Text &out) const;

 private:
  struct Mark {
    std::size_t at;
    Index from_zero;
  };

  template <class OnText, class OnPosition>
  void walk(OnText on_text, OnPosition on_position) const;

  Text text_{};
  std::size_t length_ = 0;
  std::array<Mark, 4> marks_{};
  std::size_t mark_count_ = 0;
};

struct Failure {
  scree_status status = SCREE_OK;
  Message message;
};

struct Error : std::exception {
  template <class... Parts>
  explicit Error(scree_status status, const Parts &...parts) : failure{status, {}} {
    (failure.message.append(parts), ...);
  }

  Failure failure;
};

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(scree_status status, const Parts &...parts) {
  throw Error(status, parts...);
}

template <class... Parts>
void require(bool condition, scree_status status, const Parts &...parts) {
  if (!condition) fail(status, parts...);
}

// The status and message of the exception that is being handled.
Failure current_failure() noexcept;

}  // namespace scree::core
