// Part of scree.hpp: statuses as exceptions. SPDX-License-Identifier: BSD-3-Clause
#ifndef SCREE_CXX_ERROR_HPP
#define SCREE_CXX_ERROR_HPP

#include <scree/scree.h>

#include <stdexcept>
#include <string>

// The inline namespace keeps these symbols apart from the library's own in a static link. Its number rises whenever
// the layout of a class changes, so that code built against different releases can share a program.
namespace scree {
inline namespace cxx2 {

class Error : public std::runtime_error {
 public:
  Error(scree_status status, const std::string &message) : std::runtime_error(message), status_(status) {}
  [[nodiscard]] scree_status status() const noexcept { return status_; }
  [[nodiscard]] const char *name() const noexcept { return scree_status_name(status_); }

 private:
  scree_status status_;
};

// Throws the failure of any call of the C ABI.
inline void check(scree_status status) {
  if (status != SCREE_OK) throw Error(status, scree_last_error());
}

}  // namespace cxx2
}  // namespace scree

#endif
