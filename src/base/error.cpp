#include "base/error.hpp"

#include <new>
#include <stdexcept>
#include <system_error>

namespace scree::core {

template <class OnText, class OnPosition>
void Message::walk(OnText on_text, OnPosition on_position) const {
  const std::string_view text(text_.data(), length_);
  std::size_t done = 0;
  for (const Mark &mark : std::span(marks_).first(mark_count_)) {
    on_text(text.substr(done, mark.at - done));
    on_position(mark.from_zero);
    done = mark.at;
  }
  on_text(text.substr(done));
}

void Message::append(std::string_view text) { length_ += text.copy(&text_[length_], text_.size() - 1 - length_); }

void Message::append(Position position) { marks_.at(mark_count_++) = {length_, position.from_zero}; }

void Message::append(const Message &other) {
  other.walk([&](std::string_view text) { append(text); }, [&](Index at) { append(Position{at}); });
}

void Message::render(Index origin, Text &out) const {
  Message flat;
  walk([&](std::string_view text) { flat.append(text); }, [&](Index at) { flat.append(at + origin); });
  out = flat.text_;
}

Failure current_failure() noexcept {
  try {
    throw;
  } catch (const Error &error) {
    return error.failure;
  } catch (const std::bad_alloc &) {
    return Error(SCREE_ERROR_MEMORY, "out of memory").failure;
  } catch (const std::length_error &) {
    return Error(SCREE_ERROR_MEMORY, "out of memory: a size is past the address space").failure;
  } catch (const std::system_error &error) {
    return Error(SCREE_ERROR_MEMORY, "out of system resources: ", error.what()).failure;
  } catch (const std::exception &error) {
    return Error(SCREE_ERROR_INTERNAL, "unexpected exception: ", error.what()).failure;
  } catch (...) {
    return Error(SCREE_ERROR_INTERNAL, "unexpected exception").failure;
  }
}

}  // namespace scree::core
