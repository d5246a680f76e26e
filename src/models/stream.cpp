#include "models/stream.hpp"

#include "factor/summarize.hpp"
#include "lapack/svd.hpp"
#include "models/summary_io.hpp"

namespace scree::core {
namespace {

constexpr Index kBufferRows = 1024;

// Buffered rows are summarised later, when it is too late to refuse them, so they must be far from overflow.
constexpr double kTame = 1e100;

Partial empty_summary(Index features, Index targets) {
  require(features > 0, SCREE_ERROR_SHAPE, "features is ", features, ", but must be positive");
  require(targets >= 0, SCREE_ERROR_SHAPE, "targets is ", targets, ", but must not be negative");
  lapack::check_short_side(features, features);
  require(real(targets) * real(features) <= 0x1p31, SCREE_ERROR_TOO_LARGE, "targets is ", targets,
          ", but a stream holds at most 2^31 pairs of a feature and a target");
  return {features, targets, Form::triangular};
}

}  // namespace

Stream::Stream(Index features, Index targets) : summary_(empty_summary(features, targets)) {}

Stream::Stream(Record record, Threads /*unused*/) : summary_(summary_from(std::move(record))) {}

Record Stream::to_record() const { return core::to_record(summary({})); }

Partial Stream::summary(Threads threads) const {
  Partial total = summary_;
  if (waiting_ == 0) return total;
  const In<> rows = buffer_.row_range(0, waiting_);
  const Sample waiting(Table::of(rows.col_range(0, features()), "x"),
                       targets() > 0 ? Table::of(rows.col_range(features(), targets()), "y") : Table(),
                       Table::of(rows.col_range(summary_.columns(), 1), "weights"));
  Job job(threads);
  add_rows(total, waiting, job);
  total.epsilon = std::max(total.epsilon, waiting_epsilon_);
  return total;
}

bool Stream::try_to_buffer(const Sample &batch, const Job &job) {
  if (waiting_ + batch.rows() > kBufferRows || batch.heaviest() > kTame) return false;
  if (waiting_ + batch.rows() > buffer_.rows) {
    const Index height = std::min(kBufferRows, std::max(waiting_ + batch.rows(), 2 * buffer_.rows));
    Matrix<> larger(height, summary_.columns() + 1, Layout::rows);
    lapack::copy(buffer_.row_range(0, waiting_), larger.row_range(0, waiting_));
    buffer_ = std::move(larger);
  }
  const View<double> rows = buffer_.row_range(waiting_, batch.rows());
  const auto copy = [&](const Table &table, Index first) {
    const View<double> part = rows.col_range(first, table.cols());
    const In<> read = table.read(batch.all(), 0, part);
    bool tame = true;
    part.for_each([&](Index i, Index j) { tame &= std::abs(part(i, j) = read(i, j)) < kTame; });
    return tame;
  };
  if (!copy(batch.x, 0) || (targets() > 0 && !copy(batch.y, features()))) return false;
  rows.col_range(summary_.columns(), 1).fill([&](Index i, Index) { return batch.weight(batch.all()[i]); });
  job.finish();
  waiting_ += batch.rows();
  waiting_epsilon_ = std::max(waiting_epsilon_, batch.epsilon());
  return true;
}

void Stream::add(const scree_array *x, const scree_array *y, const scree_array *weights, Job &job) {
  const Table rows = Table::input(x, "x", Empty::no_rows);
  rows.require_cols(features(), "the stream");
  const Table outcomes = y != nullptr || targets() > 0 ? Table::input(y, "y", Empty::allowed) : Table();
  outcomes.require_cols(targets(), "the stream");
  const Sample batch(rows, targets() > 0 ? outcomes : Table(),
                     weights != nullptr ? Table::vector(weights, "weights", Empty::no_rows) : Table());
  if (batch.rows() == 0) return job.finish();
  if (try_to_buffer(batch, job)) return;

  Partial total = summary(job.threads);
  add_rows(total, batch, job);
  job.finish();
  summary_ = std::move(total);
  waiting_ = 0;
}

void Stream::merge(const Stream &other) {
  require(other.features() == features() && other.targets() == targets(), SCREE_ERROR_SHAPE, "from has ",
          other.features(), " features and ", other.targets(), " targets, but into has ", features(), " and ",
          targets());
  Partial total = summary({});
  total.merge(other.summary({}), {});
  summary_ = std::move(total);
  waiting_ = 0;
}

}  // namespace scree::core
