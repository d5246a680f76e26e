// A limited stream: an incremental SVD with an exact running mean.
//
// By Welford's update, a new row x adds to the centred cross products those of one row,
// sqrt(w W / (W + w)) (x - the mean so far). The stream stacks these under what it kept before, as the rows of M. When
// enough wait, M becomes u^T M for its r leading left vectors u. That only ever takes away, so each squared singular
// value is short by at most the sum of the squares that were dropped.
#include "factor/vectors.hpp"
#include "stream/stream.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

Totals totals_of(const Stream::Tally &tally) { return {static_cast<Index>(tally.rows), tally.weight, tally.divisor}; }

void set_totals(Stream::Tally &tally, const Totals &totals) {
  std::tie(tally.rows, tally.weight, tally.divisor) = std::tuple(real(totals.rows), totals.weight, totals.divisor);
}

// Joins a mean with another that is `difference` away and has `share` of the weight, and sets `step` to root times
// that. Means are a high and a low column. Returns whether all is finite.
template <class Difference>
bool move_mean(In<> from, Difference difference, double share, double root, View<double> to, double *step) {
  double zero_or_nan = 0;
#pragma omp simd reduction(+ : zero_or_nan)
  for (Index j = 0; j < from.rows; ++j) {
    const double high = from.data[j];
    const double low = from.data[j + from.col_stride];
    const double change = difference(j, high) - low;
    step[j] = root * change;
    two_sum(high, low + share * change, to.data[j], to.data[j + to.col_stride]);
    zero_or_nan += step[j] * 0;
  }
  return zero_or_nan == 0;
}

}  // namespace

// M as an operator, with the standardisation of the rows that it stands for.
struct Stream::Sketch {
  Standardization standardization;
  std::unique_ptr<Operator> z;
};

auto Stream::sketch(const Tally &now, const Options &options, const Peers &peers, Job &job) const -> Sketch {
  Sample sample(Table::of(record_[kRows].row_range(0, now.height()), "x"));
  sample.column_peers = peers;
  Summary summary = summarize(sample, Form::norms, job);
  const In<> mean = record_[kRunningMeans].col_range(2 * static_cast<Index>(now.mean_slot), 2);
  for (Index j = 0; j < summary.features; ++j) {
    const double norm = length_of(std::sqrt(summary.squares[j]) * summary.magnitude[j],
                                  std::sqrt(real(sample.rows())) * summary.mean[j]);
    summary.magnitude[j] = power_of_two(norm);
    summary.squares[j] = square(norm / summary.magnitude[j]);
    std::tie(summary.mean[j], summary.mean_low[j]) = std::pair(mean(j, 0), mean(j, 1));
  }
  summary.totals = totals_of(now);
  summary.epsilon = now.epsilon;

  const Preparation prepared = preparation(options);
  Standardization standardization(summary, prepared, peers);
  summary = {};
  standardization.discarded = square(now.discarded / standardization.size);
  standardization.total_squares += standardization.discarded;
  standardization.directions = std::min(standardization.directions, limit());
  // M is centred already.
  Vector high = std::exchange(standardization.mean, Vector(in_use()));
  Vector low = std::exchange(standardization.mean_low, Vector(in_use()));
  std::unique_ptr<Operator> z = operator_of(sample, prepared, &standardization);
  standardization.mean = std::move(high);
  standardization.mean_low = std::move(low);
  return {std::move(standardization), std::move(z)};
}

// Given a row for each row of M, gives one for each row that went in: the same combination of them as x - mean is of
// M's.
Matrix<> Stream::coordinates(const Tally &now, In<> of_rows) const {
  const In<> earlier = record_[kCoordinates];
  const In<> shares = record_[kStepShares];
  const auto waiting = static_cast<Index>(now.waiting);
  Matrix<> found = Matrix<>::unset(earlier.rows + waiting, of_rows.cols, Layout::rows);
  Vector of_later(of_rows.cols);
  for (Index i = waiting - 1; i >= 0; --i) {
    for (Index k = 0; k < found.cols; ++k) {
      found(earlier.rows + i, k) = shares(i, 0) * of_rows(earlier.cols + i, k) + of_later[k];
      of_later[k] += shares(i, 1) * of_rows(earlier.cols + i, k);
    }
  }
  const View<double> compressed = found.row_range(0, earlier.rows);
  compressed.fill([&](Index, Index k) { return of_later[k]; });
  lapack::multiply<double>(earlier, of_rows.row_range(0, earlier.cols), compressed, {.accumulate = true});
  return found;
}

Stream Stream::compressed(Tally &now, const Peers &peers, Job &job) const {
  // With split rows, this rank's stream is its own.
  const Override own_peers(job.peers, peers);
  const auto [standardization, z] = sketch(now, Options(), peers, job);
  const Needs needs{.rule = {.most = standardization.directions}, .left = true, .whole_curve = true, .span_only = true};
  Factorization found = factorize(*z, needs, job);
  add_vectors(found, Side::rows, *z, job);

  Stream made(record_.lent([](int id) { return id != kCoordinates; }));
  made.record_.put(kCoordinates, coordinates(now, *found.u));
  made = made.with_room(0, found.kept + most_waiting(now));
  lapack::multiply<double>(found.u->transposed(), record_[kRows].row_range(0, now.height()),
                           made.record_.edit(kRows).row_range(0, found.kept), {.threads = job.threads});
  now.discarded = std::sqrt(found.rest + found.resolution) * standardization.size;
  now.directions = real(found.kept);
  now.waiting = 0;
  return made;
}

// Compressing takes time for each earlier row too, so where those outnumber the columns it is done less often.
Index Stream::most_waiting(const Tally &now) const {
  const double compressed_rows = now.rows - now.waiting;
  return std::max({limit(), kBlock, static_cast<Index>(compressed_rows * shape().limit / (4 * shape().all_in_use))});
}

// The new mean goes to `new_slot`.
void Stream::append(const Sample &batch, Index row, Tally &now, Index new_slot) {
  const Range rows = batch.row_range().part(row, 1);
  const Range cols = batch.column_range();
  const View<double> means = record_.edit(kRunningMeans);
  const View<double> new_mean = means.col_range(2 * new_slot, 2);
  if (now.rows == 0) new_mean.fill([&](Index j, Index part) { return part == 0 ? batch.x(rows[0], cols[j]) : 0; });
  const In<> mean = now.rows == 0 ? new_mean : means.col_range(2 * static_cast<Index>(now.mean_slot), 2);

  const Totals before = totals_of(now);
  const Totals added{1, batch.weight(rows[0])};
  const Totals after = before.joined(added);
  const double root = std::sqrt(before.step_weight(added));
  const View<double> step = record_.edit(kRows).row_range(now.height(), 1);
  const double *const x = batch.x.read(rows, cols, mean.data, step).data;
  const double unless_subtracted = batch.x.needs_origin() ? 0 : 1;
  const auto difference = [=](Index j, double high) { return x[j] - high * unless_subtracted; };
  if (!move_mean(mean, difference, added.weight / after.weight, root, new_mean, step.data)) batch.fail_on(rows);

  const View<double> shares = record_.edit(kStepShares).row_range(static_cast<Index>(now.waiting), 1);
  shares(0, 0) = root / added.weight;
  shares(0, 1) = now.rows > 0 ? -root / before.weight : 0;
  set_totals(now, after);
  now.epsilon = std::max(now.epsilon, batch.epsilon);
  now.mean_slot = real(new_slot);
  ++now.waiting;
}

auto Stream::add_limited(const Sample &batch, Job &job) -> Change {
  Tally now = tally();
  const Index new_slot = 1 - static_cast<Index>(now.mean_slot);
  std::optional<Stream> next;
  for (Index row = 0; row < batch.rows(); ++row) {
    const Job::Section section(job, 1, real(batch.rows() - row - 1));
    const Stream &current = next ? *next : *this;
    const Index room = most_waiting(now) - static_cast<Index>(now.waiting);
    if (room <= 0) {
      next = current.compressed(now, batch.column_peers, job);
    } else if (now.height() == current.record_[kRows].rows) {
      next = current.with_room(now.height(), std::min(room, std::max(now.height(), kBlock)));
    }
    (next ? *next : *this).append(batch, row, now, new_slot);
  }
  return {now, next ? std::optional(std::move(next->record_)) : std::nullopt};
}

// The two streams' rows and the step between their means are stacked, and compressed together.
auto Stream::merge_limited(const Stream &other, const Peers &peers, Job &job) const -> Change {
  const Tally mine = tally();
  const Tally theirs = other.tally();
  const Index split = mine.height();
  const Index height = split + theirs.height() + 1;
  Stream both = with_room(split, height - split);
  const View<double> rows = both.record_.edit(kRows);
  lapack::copy(other.record_[kRows].row_range(0, theirs.height()), rows.row_range(split, theirs.height()));

  Tally now = mine;
  set_totals(now, totals_of(mine).joined(totals_of(theirs)));
  const double root = std::sqrt(totals_of(mine).step_weight(totals_of(theirs)));
  const In<> their_mean = other.record_[kRunningMeans].col_range(2 * static_cast<Index>(theirs.mean_slot), 2);
  const View<double> mean = both.record_.edit(kRunningMeans).col_range(2 * static_cast<Index>(now.mean_slot), 2);
  if (mine.rows == 0) lapack::copy(their_mean, mean);
  const auto difference = [&](Index j, double high) { return (their_mean(j, 0) - high) + their_mean(j, 1); };
  if (!move_mean(mean, difference, theirs.weight / now.weight, root, mean, rows.at(height - 1, 0))) fail_on_spread();

  const Index boundary = this->rows();
  Matrix<> stacked(boundary + other.rows(), height, Layout::rows);
  lapack::copy(coordinates(mine, identity(split)), stacked.block(0, 0, boundary, split));
  lapack::copy(other.coordinates(theirs, identity(theirs.height())),
               stacked.block(boundary, split, other.rows(), theirs.height()));
  stacked.col_range(height - 1, 1).fill([&](Index i, Index) {
    return i < boundary ? -root / mine.weight : root / theirs.weight;
  });
  both.record_.put(kCoordinates, std::move(stacked));
  now.directions = real(height);
  now.waiting = 0;
  now.discarded = length_of(mine.discarded, theirs.discarded);
  now.epsilon = std::max(mine.epsilon, theirs.epsilon);
  Stream made = both.compressed(now, peers, job);
  return {now, std::move(made.record_)};
}

Pca Stream::fit_limited(const PcaRequest &request, Job &job) const {
  const Options &options = request.options;
  const Peers peers = column_peers(request.terms(), options, job);
  require(
      peers.in_group() || job.peers.size() == 1, SCREE_ERROR_OPTION,
      "stream is limited, so a communicator needs SCREE_SPLIT_COLUMNS: only exact streams can be joined across ranks");
  const Keys same_as_default = options.flag(SCREE_OPT_CENTER) ? keys(SCREE_OPT_CENTER) : 0;
  options.allow_only(keys(SCREE_OPT_WHITEN, SCREE_OPT_CURVE, SCREE_OPT_COLUMN_WEIGHTS) | same_as_default,
                     "a limited stream, which is centred and unscaled and has only its leading values");
  require(rows() > 0, SCREE_ERROR_SHAPE, "stream is empty: it has no rows of positive weight");
  require(request.rule.most <= limit(), SCREE_ERROR_VALUE, "components is ", request.rule.most,
          ", but the stream keeps ", limit());

  const auto [standardization, z] = sketch(tally(), options, peers, job);
  Components components = components_of(*z, request, job);
  Matrix<> scores = z->times(Side::columns, *components.svd.v, Precision::full, job);
  for (double &score : scores.flat()) score *= standardization.size;
  Record fields = pca_fields(std::move(components), *z, standardization, options);
  fields.put(SCREE_PCA_DISCARDED, Vector{square(tally().discarded)});
  fields.put(Pca::kStreamScores, std::move(scores));
  fields.put(Pca::kStreamMark, Vector{tally().history});
  return Pca::of(std::move(fields), job.threads);
}

void Stream::scores(const Pca &pca, const scree_array *scores) const {
  require(limit() > 0, SCREE_ERROR_OPTION,
          "stream is exact, but only a limited one (SCREE_OPT_COMPONENTS) keeps its rows' scores");
  const Matrix<> of_rows = pca.stream_scores(tally().history, tally().height());
  const Table output = Table::output(scores, "scores", rows(), of_rows.cols);
  require_separate({output}, {});
  output.write(0, rows(), In<>(coordinates(tally(), of_rows).view()));
}

}  // namespace scree::core
