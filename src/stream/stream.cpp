// What the two kinds of stream share: their shape, their checks and their saved form.
#include "stream/stream.hpp"

#include "summary/summarize.hpp"

namespace scree::core {
namespace {

// The sum of a few of a batch's entries: enough to tell the pieces of different streams apart.
double checksum_of(const Sample &batch) {
  double sum = 0;
  for (Index j = 0; j < std::min<Index>(batch.features(), 16); ++j)
    sum += batch.x(batch.row_range()[0], batch.column_range()[j]);
  batch.column_peers.sum({&sum, 1});
  return sum;
}

}  // namespace

Stream::Stream(Index features, Index targets, const Options &options, Job &job) : record_(kKind) {
  options.allow_only(keys(SCREE_OPT_COMPONENTS, SCREE_OPT_COLUMN_WEIGHTS), "making a stream");
  const Peers peers = options.splits_columns() && job.peers.size() > 1 ? job.peers : Peers();
  const Index limit = options.integer(SCREE_OPT_COMPONENTS);
  require(features >= (peers.in_group() ? 0 : 1), SCREE_ERROR_SHAPE, "features is ", features,
          ", but must be positive");
  require(targets >= 0, SCREE_ERROR_SHAPE, "targets is ", targets, ", but must not be negative");
  require(limit == 0 || targets == 0, SCREE_ERROR_OPTION, "targets is ", targets,
          ", but SCREE_OPT_COMPONENTS makes a limited stream, which is for PCA alone");
  require(real(features) <= 0x1p42, SCREE_ERROR_TOO_LARGE, "features is ", features, ", past the limit of 2^42");
  require(real(targets) * real(std::max<Index>(features, 1)) <= 0x1p31, SCREE_ERROR_TOO_LARGE, "targets is ", targets,
          ", but a stream holds at most 2^31 pairs of a feature and a target");
  require_agreement(job.peers, {.call = "stream_create", .columns = features, .targets = targets}, options);

  const Index used = range_of(columns_in_use(options.table(SCREE_OPT_COLUMN_WEIGHTS), features), features).count;
  std::array all{real(features), real(used)};
  peers.sum(all);
  require(all[0] > 0, SCREE_ERROR_SHAPE, "features is 0 on every rank");
  require(all[1] > 0, SCREE_ERROR_VALUE, "all ", static_cast<Index>(all[0]),
          " weights in SCREE_OPT_COLUMN_WEIGHTS are zero");
  record_.put_scalars(kShape, Shape{real(features), real(targets), std::min(real(limit), all[1]), real(used), all[1]});
  record_.put_scalars(kTally, Tally{});
  record_.put(kRows, Matrix<>(0, limit > 0 ? used : used + targets + 1, Layout::rows));
  if (options.has(SCREE_OPT_COLUMN_WEIGHTS))
    record_.put(kColumnWeights, column_of(options.values(SCREE_OPT_COLUMN_WEIGHTS)));
  if (peers.in_group()) record_.put_scalars(kPiece, Piece::of(peers, features, 0));
  if (limit == 0) return;
  record_.put(kRunningMeans, Matrix<>(used, 4));
  record_.put(kCoordinates, Matrix<>());
  record_.put(kStepShares, Matrix<>(0, 2));
}

Stream Stream::loaded(Record record) {
  if (record.has(kCross) || !record.has(kShape)) unpack_summary(record);
  record.checked(kShape, sizeof(Shape) / sizeof(double));
  record.checked(kTally, sizeof(Tally) / sizeof(double));
  const auto shape = record.scalars<Shape>(kShape);
  const auto tally = record.scalars<Tally>(kTally);
  const bool limited = shape.limit > 0;
  record.expect(is_whole(shape.features, 0, 0x1p42) && is_whole(shape.targets, 0, limited ? 0 : 0x1p31) &&
                    is_whole(shape.in_use, 0, shape.features) &&
                    is_whole(shape.all_in_use, std::max(shape.in_use, 1.0), 0x1p53) &&
                    is_whole(shape.limit, 0, shape.all_in_use) && is_whole(tally.rows, 0, 0x1p53) &&
                    is_whole(tally.waiting, 0, tally.rows) &&
                    is_whole(tally.directions, 0, std::min(shape.limit, tally.rows - tally.waiting)) &&
                    is_whole(tally.mean_slot, 0, 1) && tally.discarded >= 0 && tally.divisor >= 0 &&
                    (tally.epsilon == 0 || tally.epsilon == kEpsilon || tally.epsilon == kEpsilonOf<float>),
                "a number is out of its range");
  const auto [features, in_use, waiting, directions] =
      std::array{Index(shape.features), Index(shape.in_use), Index(tally.waiting), Index(tally.directions)};
  const In<> rows = record.checked(kRows, directions + waiting, limited ? in_use : in_use + Index(shape.targets) + 1);
  if (record.has(kPiece)) record.checked(kPiece, sizeof(Piece) / sizeof(double));
  if (record.has(kBase)) record.checked(kBase, in_use + Index(shape.targets));
  const Values column_weights =
      record.has(kColumnWeights) ? column(record.checked(kColumnWeights, features), 0) : Values();
  const auto is_positive = [](double weight) { return weight > 0; };
  const auto piece = record.scalars<Piece>(kPiece);
  record.expect(
      piece.fits(features) && piece.is_whole() != record.has(kPiece) &&
          (record.has(kPiece) || shape.all_in_use == shape.in_use) &&
          std::ranges::all_of(column_weights, [](double weight) { return weight >= 0; }) &&
          in_use == (record.has(kColumnWeights) ? std::ranges::count_if(column_weights, is_positive) : features),
      "its columns do not fit");
  const In<> factor = record[kFactor];
  const bool has_summary = record.has(kTotals);
  if (limited) {
    record.checked(kRunningMeans, in_use, 4);
    record.checked(kStepShares, waiting, 2);
    record.checked(kCoordinates, Index(tally.rows) - waiting, directions);
    record.expect(!has_summary && (tally.rows > 0) == (tally.weight > 0) &&
                      tally.directions + tally.waiting >= std::min(tally.rows, shape.limit),
                  "its rows do not fit");
  } else {
    record.expect(std::ranges::all_of(column(rows, rows.cols - 1), is_positive) && has_summary == record.has(kFactor) &&
                      tally.rows == tally.waiting + (has_summary ? record.values(kTotals)[0] : 0) &&
                      (!has_summary || (factor.rows == in_use && factor.cols == rows.cols - 1 && !record.has(kPiece))),
                  "its rows do not fit");
  }
  Record fields = record.lent([&](int id) {
    return id != kPackedTriangle && id != kCross &&
           (id <= (limited ? kStepShares : kPiece) || id == kBase || id == kFactor);
  });
  return Stream(std::move(fields)).copy();
}

Stream Stream::with_room(Index used, Index room) const {
  Stream made(record_.lent([](int id) { return id != kRows && id != kStepShares; }).copy());
  const In<> rows = record_[kRows];
  Matrix<> larger = Matrix<>::unset(used + room, rows.cols, Layout::rows);
  lapack::copy(rows.row_range(0, used), larger.row_range(0, used));
  made.record_.put(kRows, std::move(larger));
  if (limit() == 0) return made;
  const In<> shares = record_[kStepShares];
  made.record_.put(kStepShares,
                   Matrix<>::of(used + room, 2, [&](Index i, Index j) { return i < shares.rows ? shares(i, j) : 0; }));
  return made;
}

Stream Stream::copy() const { return with_room(tally().height(), 0); }

void Stream::with_saved(const std::function<void(const Record &)> &use) const {
  const Tally now = tally();
  Record saved = record_.lent([](int id) { return id != kFactor; });
  saved.lend(kRows, record_[kRows].row_range(0, now.height()));
  if (limit() > 0) {
    saved.lend(kStepShares, record_[kStepShares].row_range(0, static_cast<Index>(now.waiting)));
    // The other slot may hold what a refused batch left.
    const In<> means = record_[kRunningMeans];
    saved.put(kRunningMeans, Matrix<>::of(means.rows, means.cols, [&](Index j, Index at) {
                return now.rows > 0 && at / 2 == Index(now.mean_slot) ? means(j, at) : 0;
              }));
  }
  if (has_summary()) {
    const In<> factor = record_[kFactor];
    Vector triangle;
    triangle.reserve(factor.rows * (factor.rows + 1) / 2);
    for (Index j = 0; j < factor.rows; ++j) triangle.insert(triangle.end(), factor.at(0, j), factor.at(j + 1, j));
    saved.put(kPackedTriangle, std::move(triangle));
    saved.lend(kCross, factor.col_range(factor.rows, targets()));
  }
  use(saved);
}

Picks Stream::picks() const {
  return in_use() == features() ? nullptr : positive_entries(Table::of(record_[kColumnWeights], "column weights"));
}

Preparation Stream::preparation(const Options &options) const {
  const Table asked = options.table(SCREE_OPT_COLUMN_WEIGHTS);
  if (asked.given() && limit() == 0 && !record_.has(kColumnWeights))
    return {options, columns_in_use(asked, features()), features()};
  require(
      !asked.given() || std::ranges::equal(options.values(SCREE_OPT_COLUMN_WEIGHTS), record_.values(kColumnWeights)),
      SCREE_ERROR_OPTION, "SCREE_OPT_COLUMN_WEIGHTS differs from the column weights that the stream was made with");
  Preparation made(options, picks(), features());
  made.column_weights = record_.values(kColumnWeights);
  return made;
}

// The pieces of one stream have had the same batches, and streams of split rows have the same column weights.
Peers Stream::column_peers(const Terms &terms, const Options &options, const Job &job) const {
  auto piece = record_.scalars<Piece>(kPiece);
  if (job.peers.size() > 1) piece.mark = is_split() ? tally().history : fingerprint(record_.values(kColumnWeights));
  Terms all = terms;
  std::tie(all.columns, all.targets) = std::pair(features(), targets());
  piece.mark = fingerprint(std::array{piece.mark, real(limit())});
  return piece.peers(features(), "stream", all, options, job.peers);
}

auto Stream::add(const scree_array *x, const scree_array *y, const scree_array *weights, const Options &options,
                 Job &job) -> Change {
  options.allow_only(0, "adding to a stream");
  const Table rows = Table::data(x, "x", is_split() ? Empty::allowed : Empty::no_rows);
  rows.require_cols(features(), "the stream");
  const Table outcomes = y != nullptr || targets() > 0 ? Table::input(y, "y", Empty::allowed) : Table();
  outcomes.require_cols(targets(), "the stream");
  Sample batch(rows, targets() > 0 ? outcomes : Table(),
               weights != nullptr ? Table::vector(weights, "weights", Empty::no_rows) : Table());
  batch.column_picks = picks();
  if (is_split()) batch.column_peers = job.peers;
  column_peers(terms_of({.call = "stream_add"}, batch), options, job);
  if (batch.rows() == 0) return {tally()};

  Change change = limit() > 0 ? add_limited(batch, job) : add_exactly(batch, job);
  change.tally.epsilon = std::max(change.tally.epsilon, batch.epsilon);
  change.tally.history = fingerprint(std::array{tally().history, real(batch.rows()), checksum_of(batch)});
  return change;
}

auto Stream::merge(const Stream &other, const Options &options, Job &job) -> Change {
  options.allow_only(0, "merging streams");
  require(other.features() == features() && other.targets() == targets(), SCREE_ERROR_SHAPE, "from has ",
          other.features(), " features and ", other.targets(), " targets, but into has ", features(), " and ",
          targets());
  const Peers peers = column_peers({.call = "stream_merge"}, options, job);
  other.column_peers({.call = "stream_merge"}, options, job);
  require((other.limit() > 0) == (limit() > 0) && other.limit() >= limit(), SCREE_ERROR_OPTION, "from has the limit ",
          other.limit(), " and into has ", limit(),
          ", but both must be exact (0), or from must keep at least as many directions");
  require(std::ranges::equal(other.record_.values(kColumnWeights), record_.values(kColumnWeights)), SCREE_ERROR_OPTION,
          "from and into were made with different SCREE_OPT_COLUMN_WEIGHTS");
  if (other.rows() == 0) return {tally()};

  Change change = limit() > 0 ? merge_limited(other, peers, job) : merge_exactly(other, job);
  change.tally.epsilon = std::max(change.tally.epsilon, other.tally().epsilon);
  change.tally.history = fingerprint(std::array{tally().history, other.tally().history});
  return change;
}

void Stream::commit(Change change) noexcept {
  if (change.replacement) record_ = std::move(*change.replacement);
  std::memcpy(record_.edit(kTally).data, &change.tally, sizeof change.tally);
}

Pca Stream::fit_pca(const PcaRequest &request, Job &job) const {
  request.options.allow_only(PcaRequest::kOptions, "this fit of a stream");
  if (limit() > 0) return fit_limited(request, job);
  return core::fit_pca(*operator_for(request.terms(), request.options, job), request, job);
}

}  // namespace scree::core
