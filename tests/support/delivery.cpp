#include "support/delivery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/random.hpp"
#include "support/thread_group.hpp"

namespace scree_test {
namespace {

bool splits_rows(Way way) { return way == Way::split_rows || way == Way::stream_of_split_rows; }

struct Range {
  Index first;
  Index end;

  [[nodiscard]] Matrix rows_of(const Matrix &a) const {
    return a.empty() ? a : a.block(first, 0, end - first, a.cols());
  }
  [[nodiscard]] Matrix cols_of(const Matrix &a) const { return a.block(0, first, a.rows(), end - first); }
};

// Consecutive ranges of any size, 0 included, that cover `all`.
std::vector<Range> cut(Range all, Index count, Random &random) {
  std::vector<Index> cuts{all.first, all.end};
  while (std::ssize(cuts) <= count) cuts.push_back(all.first + random.below(all.end - all.first + 1));
  std::ranges::sort(cuts);
  std::vector<Range> ranges;
  for (Index at = 0; at < count; ++at) ranges.push_back({cuts[at], cuts[at + 1]});
  return ranges;
}

Matrix poisoned(Matrix a, const Matrix &row_weights, const Matrix &column_weights) {
  const bool has_nan = a.type() == SCREE_F64 || a.type() == SCREE_F32;
  for (Index at = 0; at < a.size(); ++at) {
    const bool unread = (!row_weights.empty() && row_weights[at / a.cols()] == 0) ||
                        (!column_weights.empty() && column_weights[at % a.cols()] == 0);
    if (unread) a[at] = has_nan ? std::numeric_limits<Real>::quiet_NaN() : 99;
  }
  return a;
}

Settings without(Settings settings, std::initializer_list<std::int32_t> keys) {
  std::erase_if(settings, [&](const Setting &setting) { return std::ranges::count(keys, setting.first) > 0; });
  return settings;
}

// One process's part in a fit.
struct Caller {
  const Problem &problem;  // poisoned
  const Delivery &how;
  Range rows;
  Range columns;
  Random random;
  Random in_step;  // the same on every rank
  const scree_group *group;

  Array held(const Matrix &a) { return {a, all_layouts.at(random.below(all_layouts.size()))}; }

  Array features(const Matrix &all) {
    if (!how.sparse) return held(columns.cols_of(all));
    const auto either = [&](std::int32_t a, std::int32_t b) { return random.below(2) == 0 ? a : b; };
    return {columns.cols_of(all), SparseForm{.kind = either(SCREE_CSR, SCREE_CSC),
                                             .origin = random.below(2),
                                             .offset_type = either(SCREE_I32, SCREE_I64),
                                             .index_type = either(SCREE_I32, SCREE_I64),
                                             .untidy = random.below(3) == 0}};
  }

  Array x() { return features(rows.rows_of(problem.x)); }
  Array y() { return held(rows.rows_of(problem.y)); }

  // The settings with this caller's part of each array.
  Options options(Settings settings, bool collective) {
    for (auto &[key, value] : settings) {
      if (key == SCREE_OPT_WEIGHTS || key == SCREE_OPT_FOLDS) value = rows.rows_of(std::get<Matrix>(value));
      if (key == SCREE_OPT_COLUMN_WEIGHTS || key == SCREE_OPT_PENALTY) value = columns.rows_of(std::get<Matrix>(value));
    }
    settings.emplace_back(SCREE_OPT_THREADS, 1 + random.below(3));
    if (splits_columns(how.way)) settings.emplace_back(SCREE_OPT_SPLIT, SCREE_SPLIT_COLUMNS);
    return Options(settings, collective ? group : nullptr);
  }

  Options options_of_fit(const Settings &more) {
    Settings settings = problem.settings() + more;
    if (how.way == Way::forced) settings.emplace_back(SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD);
    if (is_stream(how.way)) settings = without(settings, {SCREE_OPT_WEIGHTS, SCREE_OPT_COLUMN_WEIGHTS});
    return options(settings, true);
  }

  // Of a call that is collective only where columns are split.
  Options options_of_use(const Settings &settings = {}) { return options(settings, splits_columns(how.way)); }

  // A limited stream keeps its rows' order, so it is not merged.
  Stream streamed() {
    Settings made;
    if (!problem.column_weights.empty()) made.emplace_back(SCREE_OPT_COLUMN_WEIGHTS, problem.column_weights);
    if (how.limit > 0) made.emplace_back(SCREE_OPT_COMPONENTS, how.limit);
    Stream first(columns.end - columns.first, problem.y.cols(), options_of_use(made));
    const Stream second(scree_stream_copy, first);
    const Index batches =
        in_step.below(5) == 0 ? std::min<Index>(problem.x.rows(), group == nullptr ? 200 : 20) : 1 + in_step.below(5);
    Index until_checkpoint = in_step.below(batches);
    for (const Range &batch : cut(rows, batches, in_step)) {
      require(scree_stream_add_with(how.limit > 0 || in_step.below(2) == 0 ? first : second,
                                    features(batch.rows_of(problem.x)), unless_empty(held(batch.rows_of(problem.y))),
                                    unless_empty(batch.rows_of(problem.weights)), options_of_use()));
      if (until_checkpoint-- == 0) first = reloaded(first);
    }
    if (how.limit == 0) require(scree_stream_merge_with(first, second, options_of_use()));
    return first;
  }
};

// The fields of which each rank holds its own rows, and those of which it holds its own columns.
struct Spread {
  std::vector<std::int32_t> stacked;
  std::vector<std::int32_t> side_by_side;
};

bool same_numbers(const Matrix &a, const Matrix &b) {
  bool same = a.rows() == b.rows() && a.cols() == b.cols();
  for (Index at = 0; same && at < a.size(); ++at) same = a[at] == b[at] || (std::isnan(a[at]) && std::isnan(b[at]));
  return same;
}

// With split rows, each rank maps the probe by itself, in a layout of its own.
Fields joined(const std::vector<Fields> &pieces, const Spread &spread, bool split_rows) {
  Fields whole = pieces[0];
  for (std::size_t rank = 1; rank < pieces.size(); ++rank) {
    for (auto &[field, values] : whole) {
      const std::string place = "field " + std::to_string(field) + " of rank " + std::to_string(rank);
      if (!pieces[rank].contains(field)) throw std::logic_error(place + " is missing");
      const Matrix &piece = pieces[rank].at(field);
      if (std::ranges::count(spread.stacked, field) > 0) {
        values = above(values, piece);
      } else if (std::ranges::count(spread.side_by_side, field) > 0) {
        values = beside(values, piece);
      } else if (!same_numbers(values, piece) && !(split_rows && field >= mapped_rows)) {
        throw std::logic_error(place + " differs from that of rank 0");
      }
    }
  }
  return whole;
}

Fields deliver(Problem problem, const Delivery &how, const Spread &by_rows, const Spread &by_columns,
               const std::function<Fields(Caller &)> &fit) {
  problem.x = poisoned(problem.x, problem.weights, problem.column_weights);
  problem.y = poisoned(problem.y, problem.weights, {});
  const Range rows{0, problem.x.rows()};
  const Range columns{0, problem.x.cols()};
  const bool split_rows = splits_rows(how.way);
  Random random(how.seed);
  if (!split_rows && !splits_columns(how.way)) {
    Caller alone{problem, how, rows, columns, random, Random(~how.seed), nullptr};
    return fit(alone);
  }
  const std::vector<Range> shares = cut(split_rows ? rows : columns, how.ranks, random);
  std::vector<Fields> pieces(shares.size());
  run_ranks(static_cast<int>(shares.size()), [&](const scree_group *group) {
    const Range mine = shares[group->rank];
    Caller rank{
        problem,           how,  split_rows ? mine : rows, split_rows ? columns : mine, Random(how.seed + group->rank),
        Random(~how.seed), group};
    pieces[group->rank] = fit(rank);
  });
  return joined(pieces, split_rows ? by_rows : by_columns, split_rows);
}

template <class Get, class Model>
Fields all_fields(Get get, const Model &model, std::int32_t route) {
  Fields fields{{route_taken, scalar(route)}};
  for (std::int32_t field = 1; field <= SCREE_RIDGE_CENTERED; ++field) {
    scree_array view{};
    const scree_status status = get(model, field, &view);
    if (status == SCREE_ERROR_VALUE) continue;
    require(status);
    fields[field] = Matrix(view);
  }
  return fields;
}

Array output_like(const Matrix &input, Index rows, Index cols) {
  return Array::output(rows, cols, input.type() == SCREE_F32 ? SCREE_F32 : SCREE_F64);
}

Fields with_scores(Caller &caller, const Pca &pca, const Matrix &probe) {
  Fields fields = fields_of(pca);
  if (probe.empty()) return fields;
  const Array x = caller.features(poisoned(probe, {}, caller.problem.column_weights));
  const Array scores = output_like(probe, probe.rows(), pca.count());
  const Array t2 = output_like(probe, probe.rows(), 1);
  const Array q = output_like(probe, probe.rows(), 1);
  require(scree_pca_scores_with(pca, x, scores, caller.options_of_use()));
  require(scree_pca_distances_with(pca, x, t2, q, caller.options_of_use()));
  fields.insert({{mapped_rows, scores.values()}, {t2_of_rows, t2.values()}, {q_of_rows, q.values()}});
  return fields;
}

Fields deliver_regression(const Problem &problem, const Delivery &how, const Matrix &probe,
                          const std::function<Ridge(Caller &)> &fit) {
  const Spread by_rows{{SCREE_RIDGE_LEVERAGE, SCREE_RIDGE_LOO_RESIDUALS, SCREE_RIDGE_CV_PREDICTIONS}, {}};
  return deliver(problem, how, by_rows, {{SCREE_RIDGE_COEF, SCREE_RIDGE_COEF_SE}, {}}, [&](Caller &caller) {
    const Ridge ridge = fit(caller);
    Fields fields = fields_of(ridge);
    if (probe.empty()) return fields;
    const Array y = output_like(probe, probe.rows(), problem.y.cols());
    const Array x = caller.features(poisoned(probe, {}, problem.column_weights));
    require(scree_ridge_predict_with(ridge, x, y, caller.options_of_use()));
    fields[mapped_rows] = y.values();
    return fields;
  });
}

}  // namespace

const char *name_of(Way way) {
  return std::array{
      "whole", "forced", "stream", "split rows", "split columns", "stream of split rows", "stream of split columns"}
      .at(static_cast<std::size_t>(way));
}

bool splits_columns(Way way) { return way == Way::split_columns || way == Way::stream_of_split_columns; }

bool is_stream(Way way) {
  return way == Way::stream || way == Way::stream_of_split_rows || way == Way::stream_of_split_columns;
}

Fields fields_of(const Pca &pca) { return all_fields(scree_pca_get, pca, scree_pca_route(pca)); }
Fields fields_of(const Ridge &ridge) { return all_fields(scree_ridge_get, ridge, scree_ridge_route(ridge)); }

Svd deliver_svd(const Matrix &a, const Delivery &how, Index k) {
  enum Part : std::int32_t { u, s, vt };
  Fields parts = deliver({.x = a}, how, {{u}, {}}, {{}, {vt}}, [&](Caller &caller) {
    const Array x = caller.x();
    const std::array outputs{output_like(a, x->rows, k), output_like(a, k, 1), output_like(a, k, x->cols)};
    require(scree_svd(x, caller.options_of_fit({}), outputs[u], outputs[s], outputs[vt]));
    return Fields{{u, outputs[u].values()}, {s, outputs[s].values()}, {vt, outputs[vt].values()}};
  });
  return {.u = parts[u], .s = parts[s], .vt = parts[vt]};
}

Fields deliver_pca(const Problem &problem, const Delivery &how, Index components, double variance, const Settings &more,
                   const Matrix &probe) {
  Problem features = problem;
  features.y = {};
  return deliver(features, how, {}, {{SCREE_PCA_MEAN, SCREE_PCA_SCALE}, {SCREE_PCA_COMPONENTS}}, [&](Caller &caller) {
    const Options options = caller.options_of_fit(more);
    if (!is_stream(how.way))
      return with_scores(caller, Pca(scree_pca_fit, caller.x(), components, variance, options), probe);
    const Stream stream = caller.streamed();
    const Pca pca(scree_stream_pca, stream, components, variance, options);
    Fields fields = with_scores(caller, pca, probe);
    if (how.limit > 0 && pca.count() > 0) fields[scores_in_situ] = stream.scores(pca);
    return fields;
  });
}

Fields deliver_ridge(const Problem &problem, const Delivery &how, double lambda, const Settings &more,
                     const Matrix &probe) {
  return deliver_regression(problem, how, probe, [&](Caller &caller) {
    const Options options = caller.options_of_fit(more);
    if (is_stream(how.way)) return Ridge(scree_stream_ridge, caller.streamed(), lambda, options);
    const Array x = caller.x();
    return Ridge(scree_ridge_fit, x, caller.y(), lambda, options);
  });
}

Fields deliver_cv(const Problem &problem, const Delivery &how, const Matrix &lambdas, const Settings &more) {
  const Array grid(lambdas);
  return deliver_regression(problem, how, {}, [&](Caller &caller) {
    const Options options = caller.options_of_fit(more);
    if (is_stream(how.way)) return Ridge(scree_stream_ridge_cv, caller.streamed(), unless_empty(grid), options);
    const Array x = caller.x();
    return Ridge(scree_ridge_cv, x, caller.y(), unless_empty(grid), options);
  });
}

Matrix deliver_selection(const Problem &problem, const Delivery &how, double min_variance) {
  constexpr std::int32_t flags = 0;
  return deliver(problem, how, {}, {{flags}, {}}, [&](Caller &caller) {
    const Array x = caller.x();
    const Array keep = Array::output(x->cols, 1, SCREE_I32);
    require(scree_select_columns(x, min_variance, caller.options(problem.settings(), true), keep));
    return Fields{{flags, keep.values()}};
  })[flags];
}

}  // namespace scree_test
