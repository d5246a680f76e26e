// One problem, fitted in each of the ways in which its numbers can reach Scree. Layouts, thread counts, batches and the
// ranks' shares are drawn from a seed, and the ranks' pieces of a result are put together again.
#pragma once

#include <cstdint>
#include <map>

#include "support/reference.hpp"

namespace scree_test {

enum class Way : std::uint8_t {
  whole,
  forced,         // with SCREE_SOLVER_GESDD
  stream,         // in batches, to two streams that are saved, loaded and merged
  split_rows,     // over ranks, of which some may have nothing
  split_columns,  // the same
  stream_of_split_rows,
  stream_of_split_columns
};

const char *name_of(Way way);
// Such a fit works on a square of the rows, so it is for few of them.
bool splits_columns(Way way);
bool is_stream(Way way);

struct Delivery {
  Way way = Way::whole;
  bool sparse = false;
  Index limit = 0;  // the directions that a stream keeps; 0 is all
  Index ranks = 1;  // of a way that has ranks
  std::uint64_t seed = 1;
};

// Keys for what is not a field of the model.
enum Extra : std::int32_t {
  route_taken = 100,
  mapped_rows,    // the scores or predictions of the probe's rows, in its type if that is float
  t2_of_rows,     // their T^2
  q_of_rows,      // their Q
  scores_in_situ  // scree_stream_scores of a limited stream
};

// Every field that a model has, by its number.
using Fields = std::map<std::int32_t, Matrix>;

Fields fields_of(const Pca &pca);
Fields fields_of(const Ridge &ridge);

// Each takes the problem's own settings and `more`. Rows and columns of zero weight go in as NaN, where their type has
// one. They throw std::logic_error if ranks differ in a bit of what they all hold.
Svd deliver_svd(const Matrix &a, const Delivery &how, Index k);
Fields deliver_pca(const Problem &problem, const Delivery &how, Index components = 0, double variance = 0,
                   const Settings &more = {}, const Matrix &probe = {});
Fields deliver_ridge(const Problem &problem, const Delivery &how, double lambda, const Settings &more = {},
                     const Matrix &probe = {});
// No lambdas means a search.
Fields deliver_cv(const Problem &problem, const Delivery &how, const Matrix &lambdas, const Settings &more = {});
// The flags of scree_select_columns.
Matrix deliver_selection(const Problem &problem, const Delivery &how, double min_variance);

}  // namespace scree_test
