// Scree's C ABI for the workers. They do without scree.hpp so that one build of them runs on any release.
#ifndef SCREE_BENCH_SCREE_CALLS_HPP
#define SCREE_BENCH_SCREE_CALLS_HPP

#include <scree/scree.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace bench {

inline void check(scree_status status) {
  if (status != SCREE_OK) throw std::runtime_error(scree_last_error());
}

struct Free {
  void operator()(scree_options *options) const { scree_options_free(options); }
  void operator()(scree_pca *pca) const { scree_pca_free(pca); }
  void operator()(scree_ridge *ridge) const { scree_ridge_free(ridge); }
  void operator()(scree_stream *stream) const { scree_stream_free(stream); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Free>;

// Owns what `create(arguments..., &out)` makes.
template <class Object, class Create, class... Arguments>
Owned<Object> made(Create *create, Arguments... arguments) {
  Object *out = nullptr;
  check(create(arguments..., &out));
  return Owned<Object>(out);
}

// Row after row.
inline std::vector<double> flattened(const scree_array &array) {
  std::vector<double> values;
  for (int64_t i = 0; i < array.rows; ++i) {
    for (int64_t j = 0; j < array.cols; ++j) values.push_back(scree_at(&array, i, j));
  }
  return values;
}

inline scree_array singular_values(const scree_pca *pca) {
  scree_array view{};
  check(scree_pca_get(pca, SCREE_PCA_SINGULAR_VALUES, &view));
  return view;
}

}  // namespace bench

#endif
