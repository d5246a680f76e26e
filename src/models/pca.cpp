#include "models/pca.hpp"

#include "models/row_map.hpp"

namespace scree::core {
namespace {

// Fields of a record, after the public ones.
constexpr int kMeanLow = 100;
constexpr int kScalars = 101;

Keep checked_keep(Index components, double variance, int rule) {
  require(components >= 0, SCREE_ERROR_VALUE, "components is ", components, ", but must not be negative");
  const Keep keep{components, rule, variance};
  if (rule != SCREE_RULE_VARIANCE || variance != 0) keep.check("variance");
  return keep;
}

}  // namespace

PcaRequest::PcaRequest(Index components, double variance, const Options &given)
    : keep(checked_keep(components, variance, static_cast<int>(given.integer(SCREE_OPT_RULE)))), options(given) {}

Pca::Pca(const Source &source, const PcaRequest &request, Job &job)
    : rows_(source.rows()),
      whiten_(request.options.flag(SCREE_OPT_WHITEN)),
      whole_curve_(request.options.flag(SCREE_OPT_CURVE)),
      threads_(job.threads) {
  require(request.keep.most <= std::min(rows_, source.features()), SCREE_ERROR_VALUE, "components is ",
          request.keep.most, ", but ", rows_, " rows of ", source.features(), " columns have at most ",
          std::min(rows_, source.features()));
  require(request.keep.rule != SCREE_RULE_MLE || rows_ >= source.features(), SCREE_ERROR_SHAPE,
          "SCREE_RULE_MLE needs at least as many rows as columns, but there are ", rows_, " and ", source.features());
  Decomposition found = decompose(source, request.options.preparation(), {request.keep, true, whole_curve_}, job);
  Frame &frame = found.frame;
  const double total = frame.total_squares();
  const Index rank = Leading{found.d, rows_, frame.features, frame.epsilon}.numerical_rank();

  d_ = ratio_ = Vector(found.kept);
  cumulative_.resize(whole_curve_ ? frame.directions() : found.kept);
  double sum = 0;
  double tail = 0;
  for (Index j = 0; j < std::ssize(found.d); ++j) {
    const double share = total > 0 ? std::min(square(found.d[j]) / total, 1.0) : 0;
    if (j < std::ssize(cumulative_)) cumulative_[j] = std::min(sum += share, 1.0);
    if (j < found.kept) {
      d_[j] = found.d[j] * frame.size;
      ratio_[j] = share;
    } else if (j < rank) {
      tail += share;
    }
  }
  rest_ = std::ssize(found.d) < frame.directions() ? std::max(1 - sum, 0.0) : tail;
  total_deviation_ = std::sqrt(total / frame.divisor) * frame.size;
  require(std::isfinite(total_deviation_) && (d_.empty() || std::isfinite(d_[0])), SCREE_ERROR_RANGE,
          "the singular values of x overflow");

  v_ = std::move(found.v);
  rank_ = std::min(rank, found.kept);
  route_ = found.route;
  divisor_ = frame.divisor;
  epsilon_ = frame.epsilon;
  to_z_ = {std::move(frame.mean), std::move(frame.mean_low), {}};
  scale_ = std::move(frame.scale);
  for (Vector *per_column : {&to_z_.origin, &to_z_.offset, &scale_}) per_column->resize(frame.features);
  derive();
}

void Pca::derive() {
  to_z_.unit.resize(features());
  std::ranges::transform(scale_, to_z_.unit.begin(), [](double scale) { return 1 / scale; });
  total_variance_ = square(total_deviation_);
  variance_ = per_deviation_ = Vector(kept());
  from_scores_ = {Vector(kept()), Vector(kept()), Vector(kept(), 1)};
  for (Index j = 0; j < kept(); ++j) {
    const double deviation = d_[j] / std::sqrt(divisor_);
    variance_[j] = square(deviation);
    per_deviation_[j] = j < rank_ ? 1 / std::max(deviation, kTiny) : 0;
    if (whiten_) from_scores_.unit[j] = deviation;
  }
  // Whitening magnifies the rounding in small components, so it leaves no room for a shortcut.
  double mean_squares = 0;
  for (Index i = 0; i < features(); ++i) mean_squares += square(to_z_.origin[i] * to_z_.unit[i] / total_deviation_);
  offset_ = whiten_ || !std::isfinite(mean_squares) ? kInfinity : std::sqrt(mean_squares);
  score_gain_ = whiten_ ? per_deviation_ : from_scores_.unit;
}

Pca Pca::truncated(Index components, double variance) const {
  const Keep keep = checked_keep(components, variance, SCREE_RULE_VARIANCE);
  require(components <= kept(), SCREE_ERROR_VALUE, "components is ", components, ", but the model has ", kept());
  Vector d(kept());
  std::ranges::transform(ratio_, d.begin(), [](double share) { return std::sqrt(share); });
  const Index count = keep.has_rule() || components > 0 ? keep.count({d, rows_, features(), epsilon_, rest_}) : kept();
  require(count <= kept(), SCREE_ERROR_VALUE, "variance is ", variance, ", but the model's ", kept(),
          " components explain only ", 1 - rest_);

  Pca cut = *this;
  cut.v_ = Matrix<>::copy_of(v_.col_range(0, count), Layout::rows);
  for (Index j = count; j < rank_; ++j) cut.rest_ += ratio_[j];
  cut.d_.resize(count);
  cut.ratio_.resize(count);
  if (!whole_curve_) cut.cumulative_.resize(count);
  cut.rank_ = std::min(rank_, count);
  cut.derive();
  return cut;
}

void Pca::scores(const scree_array *x, const scree_array *scores) const {
  RowMap{to_z_, v_, score_gain_, from_scores_.origin, threads_, offset_}.apply(x, "x", scores, "scores");
}

void Pca::reconstruct(const scree_array *scores, const scree_array *x) const {
  RowMap{from_scores_, v_.transposed(), scale_, to_z_.origin, threads_}.apply(scores, "scores", x, "x");
}

void Pca::distances(const scree_array *x, const scree_array *t2, const scree_array *q) const {
  const Table input = Table::input(x, "x", Empty::no_rows);
  input.require_cols(features(), "the model");
  const Table inside = Table::optional_output(t2, "t2", input.rows(), 1);
  const Table outside = Table::optional_output(q, "q", input.rows(), 1);
  require(inside.given() || outside.given(), SCREE_ERROR_NULL, "t2 and q are both NULL");
  require_separate({inside, outside}, {input});

  // Q comes from the residual itself: |z|^2 - |scores|^2 would cancel.
  const Matrix<> back =
      Matrix<>::of(outside.given() ? kept() : 0, features(), [&](Index j, Index i) { return -v_(i, j); }, Layout::rows);
  const auto sum_rows = [](const Table &out, Index first, In<> block, auto factor) {
    out.write(first, block.rows, [&](Index i, Index) {
      double sum = 0;
      for (Index j = 0; j < block.cols; ++j) sum += square(block(i, j) * factor(j));
      return sum;
    });
  };
  for_each_mapped(input, to_z_, v_, threads_, [&](Index first, View<double> z, In<> scores) {
    if (inside.given()) sum_rows(inside, first, scores, [&](Index j) { return per_deviation_[j]; });
    if (!outside.given()) return;
    lapack::multiply<double>(scores, back, z, {.accumulate = true});
    sum_rows(outside, first, z, [](Index) { return 1; });
  });
}

In<> Pca::field(int id) const {
  switch (id) {
    case SCREE_PCA_COMPONENTS: return v_.transposed();
    case SCREE_PCA_SINGULAR_VALUES: return as_column(d_);
    case SCREE_PCA_VARIANCE: return as_column(variance_);
    case SCREE_PCA_VARIANCE_RATIO: return as_column(ratio_);
    case SCREE_PCA_MEAN: return as_column(to_z_.origin);
    case SCREE_PCA_SCALE: return as_column(scale_);
    case SCREE_PCA_TOTAL_VARIANCE: return as_column({&total_variance_, 1});
    case SCREE_PCA_CUMULATIVE: return as_column(cumulative_);
    default: fail(SCREE_ERROR_VALUE, "field is ", id, ", which is not a SCREE_PCA_* constant");
  }
}

Record Pca::to_record() const {
  Record record(kKind);
  for (const int id : {SCREE_PCA_COMPONENTS, SCREE_PCA_SINGULAR_VALUES, SCREE_PCA_VARIANCE_RATIO, SCREE_PCA_MEAN,
                       SCREE_PCA_SCALE, SCREE_PCA_CUMULATIVE}) {
    record.lend(id, field(id));
  }
  record.lend(kMeanLow, as_column(to_z_.offset));
  record.put(kScalars, std::array{real(route_), real(rows_), real(rank_), divisor_, total_deviation_, rest_, epsilon_,
                                  whiten_ ? 1.0 : 0.0, whole_curve_ ? 1.0 : 0.0});
  return record;
}

Pca::Pca(Record record, Threads threads)
    : v_(record.take(SCREE_PCA_COMPONENTS, Record::kAny, Record::kAny).flipped()),
      d_(record.take_vector(SCREE_PCA_SINGULAR_VALUES, kept())),
      ratio_(record.take_vector(SCREE_PCA_VARIANCE_RATIO, kept())),
      cumulative_(record.take_vector(SCREE_PCA_CUMULATIVE, Record::kAny)),
      scale_(record.take_vector(SCREE_PCA_SCALE, features())),
      to_z_{record.take_vector(SCREE_PCA_MEAN, features()), record.take_vector(kMeanLow, features()), {}},
      threads_(threads) {
  const Vector scalars = record.take_vector(kScalars, 9);
  record.expect(features() > 0 && kept() <= features() && std::ssize(cumulative_) >= kept(), "its sizes do not fit");
  record.expect(is_whole(scalars[0], SCREE_ROUTE_GESDD, SCREE_ROUTE_KRYLOV) && is_whole(scalars[1], 1, 0x1p53) &&
                    is_whole(scalars[2], 0, real(kept())) && scalars[3] > 0 && std::ranges::min(scale_) > 0 &&
                    (ratio_.empty() || std::ranges::min(ratio_) >= 0),
                "a number is out of its range");
  route_ = static_cast<int>(scalars[0]);
  rows_ = static_cast<Index>(scalars[1]);
  rank_ = static_cast<Index>(scalars[2]);
  divisor_ = scalars[3];
  total_deviation_ = scalars[4];
  rest_ = scalars[5];
  epsilon_ = scalars[6];
  whiten_ = scalars[7] != 0;
  whole_curve_ = scalars[8] != 0;
  derive();
}

}  // namespace scree::core
