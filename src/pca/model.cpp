#include "pca/model.hpp"

#include "base/error_model.hpp"
#include "select/rank.hpp"

namespace scree::core {
namespace {

// Products of three such numbers are still normal floats.
bool is_moderate(double value) { return value > 1e-12 && value < 1e12; }

}  // namespace

Pca Pca::of(Record saved, Threads threads) {
  Pca model(std::move(saved));
  model.derive(threads);
  return model;
}

Record Pca::saved() const {
  return record_.lent([](int id) {
    return id < kUnit && id != SCREE_PCA_VARIANCE && id != SCREE_PCA_TOTAL_VARIANCE && id != SCREE_PCA_ROWS;
  });
}

Pca Pca::loaded(Record record) {
  const In<> components = record.checked(SCREE_PCA_COMPONENTS, Record::kAny, Record::kAny);
  const Index kept = components.rows;
  const Index columns = components.cols;
  for (const int id : {SCREE_PCA_SINGULAR_VALUES, SCREE_PCA_VARIANCE_RATIO}) record.checked(id, kept);
  for (const int id : std::array<int, 3>{SCREE_PCA_MEAN, SCREE_PCA_SCALE, kMeanLow}) record.checked(id, columns);
  record.checked(kScalars, sizeof(Scalars) / sizeof(double));
  for (const auto &[id, rows] : std::array<std::pair<int, Index>, 4>{{{SCREE_PCA_DISCARDED, 1},
                                                                      {kColumnWeights, columns},
                                                                      {kIsData, kept},
                                                                      {kPiece, sizeof(Piece) / sizeof(double)}}}) {
    if (record.has(id))
      record.checked(id, rows, 1, id == SCREE_PCA_DISCARDED ? Record::Entries::any : Record::Entries::finite);
  }
  if (record.has(kStreamMark)) {
    record.checked(kStreamMark, 1);
    record.checked(kStreamScores, Record::kAny, kept);
  }
  const auto piece = record.scalars<Piece>(kPiece);
  record.expect(piece.fits(columns) && real(kept) <= std::max(real(columns), piece.total) &&
                    record.checked(SCREE_PCA_CUMULATIVE, Record::kAny).rows >= kept,
                "its sizes do not fit");
  const auto read = record.scalars<Scalars>(kScalars);
  const auto all_of = [&](int id, auto holds) { return std::ranges::all_of(record.values(id), holds); };
  const auto not_negative = [](double value) { return value >= 0; };
  record.expect(is_whole(read.route, SCREE_ROUTE_GESDD, SCREE_ROUTE_KRYLOV) && is_whole(read.rows, 1, 0x1p53) &&
                    is_whole(read.rank, 0, real(kept)) && read.divisor > 0 &&
                    all_of(SCREE_PCA_SCALE, [](double scale) { return scale > 0; }) &&
                    all_of(SCREE_PCA_VARIANCE_RATIO, not_negative) && all_of(kColumnWeights, not_negative),
                "a number is out of its range");
  return of(std::move(record), {});
}

bool Pca::is_data(Index component) const {
  return record_.has(kIsData) ? record_.values(kIsData)[component] != 0 : real(component) < scalars().rank;
}

void Pca::derive(Threads threads) {
  const Scalars given = scalars();
  const auto [columns, kept] = std::pair(components().rows, components().cols);
  Derived found{square(given.total_deviation), real(threads.limit), 0, is_moderate(given.total_deviation) ? 1.0 : 0.0,
                1};

  const View<double> each = record_.hold(Matrix<>(kept, 5));
  const Values d = record_.values(SCREE_PCA_SINGULAR_VALUES);
  for (Index j = 0; j < kept; ++j) {
    const double deviation = d[j] / std::sqrt(given.divisor);
    each(j, 0) = square(deviation);
    each(j, 1) = is_data(j) ? 1 / std::max(deviation, kTiny) : 0;
    each(j, 2) = given.whiten != 0 ? each(j, 1) : 1;
    each(j, 3) = given.whiten != 0 ? deviation : 1;
    found.cancellation = std::max(found.cancellation, given.total_deviation * each(j, 1));
  }
  const std::array<int, 5> ids{SCREE_PCA_VARIANCE, kPerDeviation, kScoreGain, kScoreUnit, kZeros};
  for (Index at = 0; at < each.cols; ++at) record_.lend(ids[at], each.col_range(at, 1));

  const auto [mean, scale, weights] =
      std::array{record_.values(SCREE_PCA_MEAN), record_.values(SCREE_PCA_SCALE), record_.values(kColumnWeights)};
  Vector unit(columns);
  for (Index i = 0; i < columns; ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    unit[i] = weight / scale[i];
    // A masked column may hold NaN, so x is then never multiplied as it is.
    found.offset += weight > 0 ? weight * square(mean[i] / scale[i] / given.total_deviation) : kInfinity;
    if (weight > 0 && !(is_moderate(weight) && is_moderate(scale[i]) && std::abs(mean[i]) < 1e24)) found.fits_float = 0;
  }
  record_.put(kUnit, std::move(unit));
  // Whitening magnifies the rounding in small components, so it leaves no room for that shortcut either.
  found.offset = given.whiten != 0 || !std::isfinite(found.offset) ? kInfinity : std::sqrt(found.offset);

  record_.put_scalars(kDerived, found);
  record_.lend(SCREE_PCA_TOTAL_VARIANCE, record_[kDerived].row_range(0, 1));
  record_.lend(SCREE_PCA_ROWS, record_[kScalars].row_range(1, 1));
  static constexpr double kNothing = 0;
  if (!record_.has(SCREE_PCA_DISCARDED)) record_.lend(SCREE_PCA_DISCARDED, as_column({&kNothing, 1}));
}

Pca Pca::truncated(Index components, double variance) const {
  const RankRule rule = checked_rule(components, variance, SCREE_RULE_VARIANCE);
  const Values ratio = record_.values(SCREE_PCA_VARIANCE_RATIO);
  require(components <= std::ssize(ratio), SCREE_ERROR_VALUE, "components is ", components, ", but the model has ",
          ratio.size());
  std::vector<Index> kept;
  Vector d;
  for (Index j = 0; j < std::ssize(ratio); ++j) {
    if (rule.has_rule() && !is_data(j)) continue;
    kept.push_back(j);
    d.push_back(std::sqrt(ratio[j]));
  }
  Scalars cut = scalars();
  const Index all = std::ssize(kept);
  const Index count = rule.count({d, all, all, 0, cut.epsilon, cut.rest}, all);
  require(count <= all, SCREE_ERROR_VALUE, "variance is ", variance, ", but the model's ", ratio.size(),
          " components explain only ", 1 - cut.rest);
  for (Index j = count; j < all; ++j) cut.rest += is_data(kept[j]) ? ratio[kept[j]] : 0;
  kept.resize(count);
  cut.rank = real(std::ranges::count_if(kept, [&](Index j) { return is_data(j); }));

  Record fields = saved();
  fields.put_scalars(kScalars, cut);
  for (const int id :
       std::array<int, 4>{SCREE_PCA_COMPONENTS, SCREE_PCA_SINGULAR_VALUES, SCREE_PCA_VARIANCE_RATIO, kIsData}) {
    if (fields.has(id)) fields.put(id, columns_of(fields[id].transposed(), kept, Layout::rows).flipped());
  }
  if (fields.has(kStreamMark)) fields.put(kStreamScores, columns_of(fields[kStreamScores], kept));
  if (cut.whole_curve == 0) fields.put(SCREE_PCA_CUMULATIVE, running_shares(fields.values(SCREE_PCA_VARIANCE_RATIO)));
  return of(fields.copy(), threads());
}

Peers Pca::column_peers(const Table &x, std::string_view call, const Options &options, const Job &job) const {
  options.allow_only(0, "a fitted model");
  if (!job.peers.in_group() && !record_.has(kPiece)) return {};
  return record_.scalars<Piece>(kPiece).peers(
      x.cols(), "pca", {.call = call, .rows = x.rows(), .components = components().cols}, options, job.peers);
}

void Pca::scores(const scree_array *x, const scree_array *scores, const Options &options, Job &job) const {
  const Table rows = rows_for_model(x, "x", components().rows);
  const Derived known = derived();
  const double growth = known.cancellation * (known.offset <= kMildOffset<float> ? 1 + known.offset : 1);
  const RowMap map{
      to_z(),
      components(),
      record_.values(kScoreGain),
      record_.values(kZeros),
      known.offset,
      known.fits_float != 0 && growth <= (scalars().whiten != 0 ? kMostWhitenedCancellation : kMostFloatCancellation)};
  map.apply(rows, scores, "scores", column_peers(rows, "pca_scores", options, job), job);
}

void Pca::reconstruct(const scree_array *scores, const scree_array *x, Job &job) const {
  const Values zeros = record_.values(kZeros);
  const RowMap map{{zeros, zeros, record_.values(kScoreUnit)},
                   components().transposed(),
                   record_.values(SCREE_PCA_SCALE),
                   record_.values(SCREE_PCA_MEAN),
                   kInfinity,
                   derived().fits_float != 0};
  map.apply(rows_for_model(scores, "scores", components().cols, false), x, "x", {}, job);
}

void Pca::distances(const scree_array *x, const scree_array *t2, const scree_array *q, const Options &options,
                    Job &job) const {
  const In<> v = components();
  const Table rows = rows_for_model(x, "x", v.rows);
  const Table inside = Table::optional_output(t2, "t2", rows.rows(), 1);
  const Table outside = Table::optional_output(q, "q", rows.rows(), 1);
  require(inside.given() || outside.given(), SCREE_ERROR_NULL, "t2 and q are both NULL");
  require_separate({inside, outside}, {rows});
  const Peers peers = column_peers(rows, outside.given() ? "pca_distances with q" : "pca_distances", options, job);

  const auto sum_of_squares = [](In<> block, Index row, Values factors) {
    double sum = 0;
    for (Index j = 0; j < block.cols; ++j) sum += square(block(row, j) * factors[j]);
    return sum;
  };
  const auto write_t2 = [&, per_deviation = record_.values(kPerDeviation)](Index first, In<> scores) {
    inside.write(first, scores.rows, [&](Index i, Index) { return sum_of_squares(scores, i, per_deviation); });
  };
  const RowMap map{to_z(), v};
  if (!outside.given() && rows.sparse() != nullptr) return write_t2(0, map.product(rows, peers, job));

  // Q comes from the residual itself: |z|^2 - |scores|^2 would cancel. The transform has multiplied by the weights.
  const Values weights = record_.values(kColumnWeights);
  Vector per_root(v.rows, 1);
  std::ranges::transform(weights, per_root.begin(),
                         [](double weight) { return weight > 0 ? 1 / std::sqrt(weight) : 0; });
  const Matrix<> back = Matrix<>::of(
      outside.given() ? v.cols : 0, v.rows,
      [&](Index j, Index i) { return -v(i, j) * (weights.empty() ? 1 : weights[i]); }, Layout::rows);
  Vector squares(outside.given() ? rows.rows() : 0);
  map.for_each_block(rows, peers, job, [&](Index first, View<double> z, In<> scores) {
    if (inside.given()) write_t2(first, scores);
    if (!outside.given()) return;
    lapack::multiply<double>(scores, back, z, {.accumulate = true});
    for (Index i = 0; i < scores.rows; ++i) squares[first + i] = sum_of_squares(z, i, per_root);
  });
  peers.sum(squares);
  if (outside.given()) outside.write(0, rows.rows(), as_column(squares));
}

Matrix<> Pca::stream_scores(double mark, Index rows) const {
  require(record_.has(kStreamMark) && record_.values(kStreamMark)[0] == mark && record_[kStreamScores].rows == rows,
          SCREE_ERROR_VALUE, "pca was not fitted to this stream as it is now");
  Matrix<> scores = Matrix<>::copy_of(record_[kStreamScores]);
  scale_columns(scores, record_.values(kScoreGain));
  return scores;
}

In<> Pca::field(int id) const {
  require(id >= SCREE_PCA_COMPONENTS && id <= SCREE_PCA_ROWS, SCREE_ERROR_VALUE, "field is ", id,
          ", which is not a SCREE_PCA_* constant");
  return record_[id];
}

}  // namespace scree::core
