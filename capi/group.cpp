// The calls over a group of ranks: each is the ordinary call, with the group as one more option.
#include <scree/scree_group.h>

#include "boundary.hpp"

using namespace scree::core;  // NOLINT(google-build-using-namespace)

namespace {

template <class Pointee, class Call>
scree_status over_group(const scree_group *group, const scree_options *options, Pointee **out, Call call) {
  if (out != nullptr) *out = nullptr;
  std::optional<scree_options> linked;
  const scree_status status = guarded([&] {
    const Link link(group);
    try {
      linked.emplace(scree_options{options_or_defaults(options)}).value.link = link;
    } catch (...) {
      // The other ranks are in the call, and hear of this at its first step.
      Peers(link).together([] { throw; });
    }
  });
  return status != SCREE_OK ? status : call(&*linked);
}

}  // namespace

scree_status scree_options_set_group(scree_options *options, const scree_group *group) {
  return guarded([&] { given(options, "options").value.link = group != nullptr ? Link(group) : Link(); });
}

scree_status scree_group_pca_fit(const scree_group *group, const scree_array *x, int64_t components, double variance,
                                 const scree_options *options, scree_pca **out) {
  return over_group(group, options, out,
                    [&](const scree_options *linked) { return scree_pca_fit(x, components, variance, linked, out); });
}

scree_status scree_group_ridge_fit(const scree_group *group, const scree_array *x, const scree_array *y, double lambda,
                                   const scree_options *options, scree_ridge **out) {
  return over_group(group, options, out,
                    [&](const scree_options *linked) { return scree_ridge_fit(x, y, lambda, linked, out); });
}

scree_status scree_group_ridge_cv(const scree_group *group, const scree_array *x, const scree_array *y,
                                  const scree_array *lambdas, const scree_options *options, scree_ridge **out) {
  return over_group(group, options, out,
                    [&](const scree_options *linked) { return scree_ridge_cv(x, y, lambdas, linked, out); });
}

scree_status scree_group_stream_reduce(const scree_group *group, const scree_stream *stream, scree_stream **out) {
  return over_group(group, nullptr, out,
                    [&](const scree_options *linked) { return reduce_streams(linked, stream, out); });
}
