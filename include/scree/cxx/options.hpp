// Part of scree.hpp: the options of a call, and the way they reach the C ABI. SPDX-License-Identifier: BSD-3-Clause
#ifndef SCREE_CXX_OPTIONS_HPP
#define SCREE_CXX_OPTIONS_HPP

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <scree/cxx/arrays.hpp>
#include <type_traits>

namespace scree {
inline namespace cxx2 {

// What is left unset keeps the library's default.
struct Options {
  // A member for each SCREE_OPT_* key, in lower case and in the keys' order. The braces let a designated initialiser
  // leave members out without a warning.
#define SCREE_CXX_OPTION(key, Type, name) Type name{};
#include <scree/cxx/option_table.inc>
#undef SCREE_CXX_OPTION

  // Gets the fraction done, and returns true to cancel. What it throws cancels the job and reaches the caller.
  std::function<bool(double)> progress{};

  // Makes the call collective. communicator() of scree_mpi.hpp gives its value, so that this header needs no MPI.
  std::function<scree_status(scree_options *)> comm{};
};

namespace detail {

// The C handle of one call's options. It stays null, and allocates nothing, when no option is set.
class NativeOptions {
 public:
  explicit NativeOptions(const Options &options) : options_(&options) {}
  NativeOptions(const NativeOptions &) = delete;
  NativeOptions &operator=(const NativeOptions &) = delete;
  ~NativeOptions() {
    if (handle_ != nullptr) scree_options_free(handle_);
  }

  // Sets every option that the library accepts, and keeps the first refusal.
  void fill() {
    if (options_->comm) check(options_->comm(created()));
#define SCREE_CXX_OPTION(key, Type, name) \
  if (options_->name) keep_failure(set(key, *options_->name));
#include <scree/cxx/option_table.inc>
#undef SCREE_CXX_OPTION
    if (options_->progress) keep_failure(scree_options_set_progress(created(), report, this));
  }

  [[nodiscard]] const scree_options *handle() const { return handle_; }

  // A refused option, or what the progress callback threw.
  [[nodiscard]] const std::exception_ptr &failure() const { return failure_; }

 private:
  scree_options *created() {
    if (handle_ == nullptr) check(scree_options_create(&handle_));
    return handle_;
  }

  scree_status set(int32_t key, bool value) { return scree_options_set_int(created(), key, value ? 1 : 0); }
  scree_status set(int32_t key, int64_t value) { return scree_options_set_int(created(), key, value); }
  scree_status set(int32_t key, double value) { return scree_options_set_real(created(), key, value); }
  scree_status set(int32_t key, const View &value) { return scree_options_set_array(created(), key, &value); }

  void keep_failure(scree_status status) {
    if (status != SCREE_OK && !failure_) failure_ = std::make_exception_ptr(Error(status, scree_last_error()));
  }

  static int32_t report(double fraction, void *user) noexcept {
    auto *self = static_cast<NativeOptions *>(user);
    try {
      return self->options_->progress(fraction) ? 1 : 0;
    } catch (...) {
      self->failure_ = std::current_exception();
      return 1;
    }
  }

  const Options *options_;
  scree_options *handle_ = nullptr;
  std::exception_ptr failure_;
};

// Marks the place of the options among the arguments of a C function.
constexpr const scree_options *kOptionsHere = nullptr;

template <class Parameter>
Parameter with_handle(Parameter argument, [[maybe_unused]] const NativeOptions &native) {
  if constexpr (std::is_same_v<Parameter, const scree_options *>) {
    return native.handle();
  } else {
    return argument;
  }
}

// Calls a C function that takes options, and throws its failure.
template <class... Parameters, class... Arguments>
void call(const Options &options, scree_status (*function)(Parameters...), Arguments... arguments) {
  NativeOptions native(options);
  native.fill();
  if (native.failure()) {
    // A rank that stayed away would leave the others waiting for ever. Null arguments make them all fail.
    if (options.comm) function(with_handle(Parameters{}, native)...);
    std::rethrow_exception(native.failure());
  }
  const scree_status status = function(with_handle<Parameters>(arguments, native)...);
  if (native.failure()) std::rethrow_exception(native.failure());
  check(status);
}

}  // namespace detail
}  // namespace cxx2
}  // namespace scree

#endif
