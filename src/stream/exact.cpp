// An exact stream. Rows wait until they would take more room than their triangle, and then gather into blocks.
#include "lapack/svd.hpp"
#include "stream/stream.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

constexpr Index kBlockRows = 1024;

// Waiting rows are summarised later, when it is too late to refuse them. Even 2^53 of this size would not overflow.
constexpr double kGreatestHeld = 1e290;

struct SavedTotals {
  double rows;
  double weight;
  double divisor;
  double epsilon;
};

constexpr std::array kMoments{&Summary::mean, &Summary::mean_low, &Summary::magnitude, &Summary::squares,
                              &Summary::residual};

// Less `base`, which may be empty. False if a value is not finite, or is too great.
bool copy_to_wait(const Table &table, Range rows, Range cols, Values base, double greatest, View<double> into) {
  const Vector zeros(table.needs_origin() && base.empty() ? cols.count : 0);
  const In<> read = table.read(rows, cols, base.empty() ? zeros.data() : base.data(), into);
  const bool to_subtract = !table.needs_origin() && !base.empty();
  bool fits = true;
  into.for_each(
      [&](Index i, Index j) { fits &= std::abs(into(i, j) = read(i, j) - (to_subtract ? base[j] : 0)) < greatest; });
  return fits;
}

// Large integers wait as their differences from the first row, which a double holds as well as the spread needs.
Vector base_of(const Sample &batch) {
  Vector base(batch.features() + batch.targets());
  const Index row = batch.row_range()[0];
  for (Index j = 0; j < std::ssize(base); ++j) {
    const bool is_feature = j < batch.features();
    const Table &table = is_feature ? batch.x : batch.y;
    const double value =
        table.needs_origin() ? table(row, is_feature ? batch.column_range()[j] : j - batch.features()) : 0;
    if (std::abs(value) > 0x1p52) base[j] = value;
  }
  return std::ranges::all_of(base, [](double value) { return value == 0; }) ? Vector() : base;
}

}  // namespace

Index Stream::most_waiting() const {
  if (is_split()) return lapack::longest_short_side();
  return has_summary() ? kBlockRows : std::clamp(in_use(), kBlockRows, lapack::longest_short_side());
}

Sample Stream::waiting_rows() const {
  const In<> rows = record_[kRows].row_range(0, static_cast<Index>(tally().waiting));
  const In<> weights = rows.col_range(rows.cols - 1, 1);
  bool is_weighted = false;
  weights.for_each([&](Index i, Index) { is_weighted |= weights(i, 0) != 1; });
  const auto base = [&](Index first) { return record_.has(kBase) ? record_[kBase].data + first : nullptr; };
  Sample sample(Table::of(rows.col_range(0, in_use()), "x", base(0)),
                targets() > 0 ? Table::of(rows.col_range(in_use(), targets()), "y", base(in_use())) : Table(),
                is_weighted ? Table::of(weights, "weights") : Table());
  sample.epsilon = tally().epsilon;
  return sample;
}

// Of all the rows so far.
Summary Stream::summary(Job &job) const {
  lapack::check_short_side(in_use(), in_use(),
                           "the triangle of a stream that has more rows than it can hold, or values too large to hold");
  Summary total(in_use(), targets(), Form::triangular);
  if (has_summary()) {
    const auto saved = record_.scalars<SavedTotals>(kTotals);
    total.totals = {static_cast<Index>(saved.rows), saved.weight, saved.divisor,
                    static_cast<Index>(record_.scalars<double>(kMerges))};
    total.epsilon = saved.epsilon;
    for (int at = 0; at < std::ssize(kMoments); ++at)
      std::ranges::copy(record_.values(kMean + at), (total.*kMoments[at]).begin());
    lapack::copy(record_[kFactor], total.matrix.view());
  }
  add_rows(total, waiting_rows(), job);
  return total;
}

// To a stream of this shape that has the summary, and no waiting rows.
auto Stream::change_to(Summary summary) const -> Change {
  Record record = record_.lent([](int id) { return id == kShape || id == kColumnWeights; }).copy();
  const Tally now{real(summary.totals.rows), 0, summary.epsilon};
  record.put_scalars(kTally, now);
  record.put(kRows, Matrix<>(0, summary.columns() + 1, Layout::rows));
  if (summary.totals.rows == 0) return {now, std::move(record)};
  record.put_scalars(kTotals, SavedTotals{now.rows, summary.totals.weight, summary.totals.divisor, summary.epsilon});
  record.put_scalars(kMerges, real(summary.totals.merges));
  for (int at = 0; at < std::ssize(kMoments); ++at) record.put(kMean + at, std::move(summary.*kMoments[at]));
  record.put(kFactor, std::move(summary.matrix));
  return {now, std::move(record)};
}

auto Stream::try_to_hold(const Sample &batch) -> std::optional<Change> {
  Change change{tally()};
  const auto waiting = static_cast<Index>(change.tally.waiting);
  if (waiting + batch.rows() > most_waiting() || batch.heaviest() > kGreatestHeld) return std::nullopt;
  require(batch.rows() <= (Index{1} << 53) - rows(), SCREE_ERROR_TOO_LARGE, "there are more than 2^53 rows");
  if (waiting == 0 || waiting + batch.rows() > record_[kRows].rows) {
    change.replacement = with_room(waiting, std::clamp(waiting, batch.rows(), most_waiting() - waiting)).record_;
  }
  if (waiting == 0 && (batch.x.needs_origin() || batch.y.needs_origin())) {
    if (Vector base = base_of(batch); !base.empty()) change.replacement->put(kBase, std::move(base));
  }
  Record &record = change.replacement ? *change.replacement : record_;
  const View<double> into = record.edit(kRows).row_range(waiting, batch.rows());
  const Values base = record.values(kBase);
  const Index split = base.empty() ? 0 : in_use();
  const double greatest = kGreatestHeld / std::sqrt(std::max(batch.heaviest(), 1.0));
  const Range from = batch.row_range();
  if (!copy_to_wait(batch.x, from, batch.column_range(), base.first(split), greatest, into.col_range(0, in_use())) ||
      !copy_to_wait(batch.y, from, {0, targets()}, base.subspan(split), greatest,
                    into.col_range(in_use(), targets()))) {
    batch.x.require_finite(from, batch.column_range());
    batch.y.require_finite(from, {0, targets()});
    return std::nullopt;
  }
  into.col_range(into.cols - 1, 1).fill([&](Index i, Index) { return batch.weight(from[i]); });
  change.tally.rows += real(batch.rows());
  change.tally.waiting += real(batch.rows());
  return change;
}

auto Stream::add_exactly(const Sample &batch, Job &job) -> Change {
  if (std::optional<Change> held = try_to_hold(batch)) return std::move(*held);
  require(!is_split(), SCREE_ERROR_TOO_LARGE, "an exact stream of split columns holds at most ", most_waiting(),
          " rows, of values below 1e290; a limited one (SCREE_OPT_COMPONENTS) takes any");
  Summary total = summary(job);
  add_rows(total, batch, job);
  return change_to(std::move(total));
}

auto Stream::merge_exactly(const Stream &other, Job &job) -> Change {
  if (!other.has_summary()) return add_exactly(other.waiting_rows(), job);
  Summary total = summary(job);
  total.merge(other.summary(job), job.threads);
  return change_to(std::move(total));
}

Stream Stream::reduced(const Options &options, Job &job) const {
  column_peers({.call = "stream_reduce"}, options, job);
  require(limit() == 0, SCREE_ERROR_OPTION, "stream is limited, but only exact streams can be joined across ranks");
  return Stream(std::move(*change_to(merged(summary(job), job.peers, job.threads)).replacement));
}

std::unique_ptr<Operator> Stream::operator_for(Terms terms, const Options &options, Job &job) const {
  require(limit() == 0, SCREE_ERROR_OPTION, "stream is limited, which is for PCA alone");
  terms.rows = rows();
  const Peers peers = column_peers(terms, options, job);
  const auto require_rows = [](Index count) {
    require(count > 0, SCREE_ERROR_SHAPE, "stream is empty: it has no rows of positive weight");
  };
  Preparation prepared = preparation(options);
  // The stream has left out the columns that its own weights mask, but not those that only this fit's do.
  const Picks later_mask = record_.has(kColumnWeights) ? nullptr : prepared.picks;
  if (peers.in_group() || (!has_summary() && job.peers.size() == 1)) {
    require_rows(rows());
    Sample sample = waiting_rows();
    sample.column_picks = later_mask;
    sample.column_peers = peers;
    return operator_of(sample, std::move(prepared));
  }
  Summary total = summary(job);
  require(prepared.used().count > 0, SCREE_ERROR_VALUE, "all ", features(),
          " weights in SCREE_OPT_COLUMN_WEIGHTS are zero");
  total = merged(later_mask ? total.with_features(*later_mask, job.threads) : std::move(total), job.peers, job.threads);
  require_rows(total.totals.rows);
  return operator_of(total, std::move(prepared), job.threads);
}

// Checks a saved summary and unpacks its triangle. A file of version 1 has nothing else.
void Stream::unpack_summary(Record &record) {
  const In<> cross = record.checked(kCross, Record::kAny, Record::kAny);
  const Index features = cross.rows;
  const Index columns = features + cross.cols;
  record.expect(features > 0 && features <= Index{1} << 20, "its count of columns is out of range");
  const In<> triangle = record.checked(kPackedTriangle, features * (features + 1) / 2);
  record.checked(kTotals, sizeof(SavedTotals) / sizeof(double));
  for (const int id : {kMean, kMeanLow, kMagnitude, kSquares}) record.checked(id, columns);
  record.checked(kResidual, cross.cols);
  const In<> factor =
      record.put(kFactor, Matrix<>::of(features, columns, [&](Index i, Index j) {
                   return j >= features ? cross(i, j - features) : (i <= j ? triangle(j * (j + 1) / 2 + i, 0) : 0);
                 }));

  const auto totals = record.scalars<SavedTotals>(kTotals);
  record.expect(is_whole(totals.rows, 0, 0x1p53) && (totals.rows > 0 ? totals.weight > 0 : totals.weight == 0) &&
                    totals.divisor >= 0 &&
                    (totals.epsilon == 0 || totals.epsilon == kEpsilon || totals.epsilon == kEpsilonOf<float>) &&
                    (!record.has(kMerges) || is_whole(record.checked(kMerges, 1)(0, 0), 0, 0x1p53)) &&
                    std::ranges::all_of(record.values(kMagnitude),
                                        [](double value) { return value > 0 && value == power_of_two(value); }),
                "a number is out of its range");
  // The factorisations rely on each column's stated length.
  Vector lengths(columns);
  add_squares(factor, lengths);
  for (Index j = 0; j < columns; ++j) {
    const double residual = j < features ? 0 : record.values(kResidual)[j - features];
    const double squares = record.values(kSquares)[j];
    record.expect(residual >= 0 && std::abs(lengths[j] + residual - squares) <= 1e-3 * squares + kTiny &&
                      squares >= 0 && squares < 1e100,
                  "its factor does not match its sums of squares");
  }
  if (record.has(kShape)) return;
  record.put_scalars(kShape, Shape{real(features), real(cross.cols), 0, real(features), real(features)});
  record.put_scalars(kTally, Tally{totals.rows, 0, totals.epsilon});
  record.put(kRows, Matrix<>(0, columns + 1));
}

}  // namespace scree::core
