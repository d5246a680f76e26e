// Options.
#include "boundary.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

const Options &scree::core::options_or_defaults(const scree_options *options) {
  static const Options defaults;
  return options != nullptr ? options->value : defaults;
}

scree_status scree_options_create(scree_options **out) {
  return create(out, [] { return scree_options{}; });
}

scree_status scree_options_set_int(scree_options *options, int32_t key, int64_t value) {
  return guarded([&] { given(options, "options").value.set_int(key, value); });
}

scree_status scree_options_set_real(scree_options *options, int32_t key, double value) {
  return guarded([&] { given(options, "options").value.set_real(key, value); });
}

scree_status scree_options_set_array(scree_options *options, int32_t key, const scree_array *value) {
  return guarded([&] { given(options, "options").value.set_array(key, value); });
}

scree_status scree_options_unset(scree_options *options, int32_t key) {
  return guarded([&] { given(options, "options").value.unset(key); });
}

scree_status scree_options_set_progress(scree_options *options, scree_progress callback, void *user) {
  return guarded([&] { given(options, "options").value.callback = {callback, user}; });
}

void scree_options_free(scree_options *options) { delete options; }
