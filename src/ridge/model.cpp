#include "ridge/model.hpp"

#include "ridge/spectral_fields.hpp"

namespace scree::core {
namespace {

// The name of each public field, from the first, and what a fit needs to have it.
constexpr const char *kSpectrum =
    "the whole spectrum, which a fit does without if SCREE_OPT_SPECTRUM is 0 or it iterates";
constexpr std::array<std::pair<const char *, const char *>, SCREE_RIDGE_CENTERED> kPublicFields{{
    {"COEF", ""},
    {"INTERCEPT", ""},
    {"LAMBDA", ""},
    {"DF", kSpectrum},
    {"SHRINKAGE", kSpectrum},
    {"SINGULAR_VALUES", kSpectrum},
    {"AT_EDGE", "a fit with cross-validation"},
    {"CV_LAMBDAS", "a fit with cross-validation"},
    {"CV_ERROR", "a fit with cross-validation"},
    {"RESIDUAL_VARIANCE", "a fit with SCREE_OPT_STATISTICS"},
    {"R2", "a fit with SCREE_OPT_STATISTICS"},
    {"COEF_SE", "a fit with SCREE_OPT_STATISTICS"},
    {"INTERCEPT_SE", "a fit with SCREE_OPT_STATISTICS"},
    {"LEVERAGE", "a fit with SCREE_OPT_LEVERAGE"},
    {"LOO_RESIDUALS",
     "a fit with SCREE_OPT_LEVERAGE and without SCREE_OPT_COMPONENTS, as the components change with each row"},
    {"CV_SE", "a fit with cross-validation by leave-one-out or folds"},
    {"CV_PREDICTIONS", "a fit with SCREE_OPT_CV_PREDICTIONS"},
    {"RESIDUAL_DF", "a fit with SCREE_OPT_STATISTICS, by release 1.1 or later"},
    {"COMPONENTS", "a fit with SCREE_OPT_CHOOSE_COMPONENTS"},
    {"CV_COMPONENTS", "a fit with SCREE_OPT_CHOOSE_COMPONENTS"},
    {"ROWS", "a fit by release 1.1 or later"},
    {"CENTERED", "a fit by release 1.1 or later"},
}};

bool is_saved(int id) { return id < Ridge::kOnes; }
bool is_pending(int id) { return id >= kFirstPendingField; }

// Each group of optional fields is whole or absent. Undefined statistics are NaN or Inf.
void check_optional_fields(const Record &record, Index columns, Index targets) {
  const auto rows_of = [&](int id, Index rows, Index cols) {
    return record.checked(id, rows, cols, Record::Entries::any).rows;
  };
  const auto check_if_there = [&](int id, Index rows, Index cols) {
    return record.has(id) ? rows_of(id, rows, cols) : 0;
  };
  const Index directions = check_if_there(SCREE_RIDGE_SINGULAR_VALUES, Record::kAny, 1);
  if (directions > 0 || record.has(SCREE_RIDGE_DF) || record.has(SCREE_RIDGE_SHRINKAGE) || record.has(Ridge::kToU)) {
    record.checked(SCREE_RIDGE_SHRINKAGE, rows_of(SCREE_RIDGE_SINGULAR_VALUES, Record::kAny, 1), targets);
    record.checked(SCREE_RIDGE_DF, targets);
  }
  const Index tried = check_if_there(SCREE_RIDGE_CV_LAMBDAS, Record::kAny, 1);
  if (record.has(SCREE_RIDGE_CV_LAMBDAS)) {
    rows_of(SCREE_RIDGE_CV_ERROR, tried, targets);
    rows_of(SCREE_RIDGE_AT_EDGE, targets, 1);
  }
  if (record.has(Ridge::kToU)) {
    rows_of(Ridge::kToU, columns, Record::kAny);
    record.expect(record[Ridge::kToU].cols <= directions, "it has too many directions");
    rows_of(Ridge::kNoise, targets, 2);
    rows_of(SCREE_RIDGE_COEF_SE, columns, targets);
    for (const int id : {SCREE_RIDGE_RESIDUAL_VARIANCE, SCREE_RIDGE_R2, SCREE_RIDGE_INTERCEPT_SE})
      rows_of(id, targets, 1);
  }
  check_if_there(SCREE_RIDGE_LOO_RESIDUALS, check_if_there(SCREE_RIDGE_LEVERAGE, Record::kAny, targets), targets);
  check_if_there(SCREE_RIDGE_CV_SE, tried, targets);
  check_if_there(SCREE_RIDGE_CV_COMPONENTS, tried, 1);
  check_if_there(SCREE_RIDGE_CV_PREDICTIONS, Record::kAny, targets);
  for (const int id : {SCREE_RIDGE_RESIDUAL_DF, SCREE_RIDGE_COMPONENTS}) check_if_there(id, targets, 1);
  for (const int id : {SCREE_RIDGE_ROWS, SCREE_RIDGE_CENTERED}) check_if_there(id, 1, 1);
  check_if_there(Ridge::kInUse, columns, 1);
  check_if_there(Ridge::kPiece, sizeof(Piece) / sizeof(double), 1);
}

}  // namespace

Ridge Ridge::of(Record saved, Threads threads, std::optional<Record> pending) {
  const In<> coef = saved[SCREE_RIDGE_COEF];
  saved.put(kOnes, Vector(std::max(coef.rows, coef.cols), 1));
  saved.put(kThreads, Vector{real(threads.limit)});
  Ridge model(std::move(saved));
  if (pending) {
    model.deferred_ = std::make_unique<Deferred>();
    model.deferred_->fields = std::make_shared<const Record>(std::move(*pending));
  }
  return model;
}

Ridge Ridge::loaded(Record record) {
  const In<> coef = record.checked(SCREE_RIDGE_COEF, Record::kAny, Record::kAny);
  for (const int id : std::array<int, 3>{SCREE_RIDGE_INTERCEPT, SCREE_RIDGE_LAMBDA, kTargetMean})
    record.checked(id, coef.cols);
  record.checked(kMeans, coef.rows, 2);
  record.expect(is_whole(record.checked(kRoute, 1)(0, 0), SCREE_ROUTE_GESDD, SCREE_ROUTE_KRYLOV),
                "its route is unknown");
  check_optional_fields(record, coef.rows, coef.cols);
  record.expect(coef.cols > 0 && record.scalars<Piece>(kPiece).fits(coef.rows), "it has no coefficients");
  // The products want these row by row.
  Record fields = record.lent(is_saved);
  for (const int id : std::array<int, 2>{SCREE_RIDGE_COEF, kToU}) {
    if (fields.has(id)) fields.put(id, Matrix<>::copy_of(record[id], Layout::rows));
  }
  return of(fields.copy(), {});
}

Ridge Ridge::copy() const {
  std::optional<Record> pending;
  if (record_.has(kFirstPendingField)) pending = record_.lent(is_pending).copy();
  return of(record_.lent(is_saved).copy(), threads(), std::move(pending));
}

void Ridge::with_image(const std::function<void(const Record &)> &use) const {
  if (!deferred_) return use(record_);
  std::unique_lock lock(deferred_->mutex);
  const std::shared_ptr<const Record> later = deferred_->fields;
  lock.unlock();
  Record all = record_.lent([](int) { return true; });
  for (const auto &[id, entries] : later->fields()) all.lend(id, entries);
  use(all);
}

// With the saved fields, the spectral ones among them. No lock is held, so the job's callback may use this model.
void Ridge::with_resolved(Job &job, const std::function<void(const Record &)> &use) const {
  with_image([&](const Record &all) {
    Record saved = all.lent(is_saved);
    if (!all.has(kFirstPendingField)) return use(saved);
    const Record spectral = resolve_pending(all, record_.values(SCREE_RIDGE_LAMBDA), job);
    for (const auto &[id, entries] : spectral.fields()) saved.lend(id, entries);
    use(saved);
  });
}

void Ridge::with_saved(const std::function<void(const Record &)> &use) const {
  spectral_fields();
  Job job(threads());
  with_resolved(job, use);
}

Ridge Ridge::with_spectrum(Job &job) const {
  std::optional<Record> fields;
  with_resolved(job, [&](const Record &saved) { fields = saved.copy(); });
  return of(std::move(*fields), threads());
}

const Record &Ridge::spectral_fields() const {
  if (!deferred_) return record_;
  const std::lock_guard lock(deferred_->mutex);
  if (deferred_->fields->has(kFirstPendingField)) {
    Job job(threads());
    deferred_->fields =
        std::make_shared<const Record>(resolve_pending(*deferred_->fields, record_.values(SCREE_RIDGE_LAMBDA), job));
  }
  return *deferred_->fields;
}

// Rows are taken about the means, so that a large offset in x costs no digits.
Transform Ridge::centring() const {
  const In<> means = record_[kMeans];
  return {column(means, 0), column(means, 1), record_.values(record_.has(kInUse) ? kInUse : kOnes).first(means.rows)};
}

Peers Ridge::column_peers(const Table &x, std::string_view call, const Options &options, const Job &job) const {
  options.allow_only(0, "a fitted model");
  if (!job.peers.in_group() && !record_.has(kPiece)) return {};
  const Terms terms{.call = call, .rows = x.rows(), .targets = record_[SCREE_RIDGE_COEF].cols};
  return record_.scalars<Piece>(kPiece).peers(x.cols(), "ridge", terms, options, job.peers);
}

// Coefficients may cancel in any degree, so the products are always in double.
void Ridge::predict(const scree_array *x, const scree_array *y, const Options &options, Job &job) const {
  const In<> coef = record_[SCREE_RIDGE_COEF];
  const Table rows = rows_for_model(x, "x", coef.rows);
  const RowMap map{centring(), coef, record_.values(kOnes), record_.values(kTargetMean)};
  map.apply(rows, y, "y", column_peers(rows, "ridge_predict", options, job), job);
}

// se^2 = s^2 (1 / sum(w) + sum((u shrinkage)^2)), where u is the row in the coordinates of the left singular vectors.
void Ridge::predict_se(const scree_array *x, const scree_array *se, const Options &options, Job &job) const {
  require(record_.has(kToU), SCREE_ERROR_VALUE, "standard errors need a fit with SCREE_OPT_STATISTICS");
  const In<> to_u = record_[kToU];
  const In<> noise = record_[kNoise];
  const Table rows = rows_for_model(x, "x", to_u.rows);
  const Table output = Table::output(se, "se", rows.rows(), noise.rows);
  require_separate({output}, {rows});
  require(all_finite(noise), SCREE_ERROR_VALUE, "standard errors are undefined: the fit leaves no degree of freedom");

  const In<> shrinkage = record_[SCREE_RIDGE_SHRINKAGE];
  const Matrix<> weights =
      Matrix<>::of(to_u.cols, noise.rows, [&](Index j, Index k) { return square(shrinkage(j, k)); }, Layout::rows);
  const auto write = [&](Index first, In<>, View<double> u) {
    u.fill([&](Index i, Index j) { return square(u(i, j)); });
    const Matrix<> sums = lapack::product(u, weights, kOneThread, Layout::rows);
    output.write(first, u.rows, [&](Index i, Index k) { return noise(k, 0) * std::sqrt(noise(k, 1) + sums(i, k)); });
  };
  RowMap{centring(), to_u}.for_each_block(rows, column_peers(rows, "ridge_predict_se", options, job), job, write);
}

In<> Ridge::field(int id) const {
  require(id >= SCREE_RIDGE_COEF && id <= SCREE_RIDGE_CENTERED, SCREE_ERROR_VALUE, "field is ", id,
          ", which is not a SCREE_RIDGE_* constant");
  const auto [name, needs] = kPublicFields[id - SCREE_RIDGE_COEF];
  const bool is_spectral = id >= SCREE_RIDGE_DF && id <= SCREE_RIDGE_SINGULAR_VALUES;
  const Record &fields = is_spectral ? spectral_fields() : record_;
  require(fields.has(id), SCREE_ERROR_VALUE, "SCREE_RIDGE_", name, " needs ",
          is_spectral && fields.has(kFirstPendingField) ? "scree_ridge_with_spectrum, as an image cannot compute it"
                                                        : needs);
  return fields[id];
}

}  // namespace scree::core
