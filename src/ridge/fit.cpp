#include "ridge/fit.hpp"

#include "io/packet.hpp"
#include "lapack/svd.hpp"
#include "ridge/cross_validation.hpp"
#include "ridge/spectral_fields.hpp"
#include "ridge/statistics.hpp"

namespace scree::core {
namespace {

bool wants_trust(const Options &options) {
  return options.flag(SCREE_OPT_STATISTICS) || options.flag(SCREE_OPT_LEVERAGE);
}

// Also checks the options against the data's shape.
Needs needs_of(const Traits &traits, const Options &options, double least_lambda) {
  const Index components = options.integer(SCREE_OPT_COMPONENTS);
  const Index directions = std::min(traits.rows, traits.cols);
  require(components <= directions, SCREE_ERROR_VALUE, "SCREE_OPT_COMPONENTS is ", components, ", but ", traits.rows,
          " rows of ", traits.cols, " columns have at most ", directions);
  lapack::check_short_side(
      traits.order(), std::max(traits.rows, traits.cols),
      "ridge with its whole spectrum, which lambda = 0, cross-validation, a path and the options for "
      "statistics, leverage, components, df and lambdas all need");
  const bool anywhere = options.flag(SCREE_OPT_CHOOSE_COMPONENTS);
  return {.plain_gesdd = options.forced(),
          .regression = Regression{.components = anywhere && components == 0 ? directions : components,
                                   .cut_anywhere = anywhere,
                                   .residuals = wants_trust(options),
                                   .least_lambda = options.flag(SCREE_OPT_STATISTICS) ? 0 : least_lambda}};
}

struct Line {
  Matrix<> coef;
  Vector intercept;
};

// From coefficients of z whose columns cycle through the targets.
Line in_caller_units(Matrix<> beta, Operator &z, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const auto target_column = [&](Index k) { return standardization.features + k % standardization.targets(); };
  Vector sizes(beta.cols);
  for (Index k = 0; k < beta.cols; ++k) sizes[k] = standardization.size_of(target_column(k));
  for (Index j = 0; j < beta.rows; ++j) {
    const double divisor = standardization.divisor[j];
    const bool varies = standardization.norm[j] > 0;
    const View<double> row = beta.row_range(j, 1);
    row.fill([&](Index, Index k) { return varies ? row(0, k) * sizes[k] / divisor : 0; });
  }
  // The intercept is a difference of terms that grow with the offsets, so the means' two parts stay apart until last.
  Vector intercept(beta.cols);
  for (const Values mean : {Values(standardization.mean), Values(standardization.mean_low)}) {
    const Matrix<> fitted =
        lapack::product(as_column(mean.first(beta.rows)).transposed(), beta, job.threads, Layout::rows);
    for (Index k = 0; k < beta.cols; ++k)
      intercept[k] += (z.peers(Side::columns).is_root() ? mean[target_column(k)] : 0) - fitted(0, k);
  }
  z.peers(Side::columns).sum(intercept);
  require(all_finite(as_column(intercept)), SCREE_ERROR_RANGE, "the coefficients overflow");
  return {with_all_rows(std::move(beta), z.preparation.used(), z.preparation.all_columns), std::move(intercept)};
}

// The fields that every model has.
void put_line(Record &record, Matrix<> beta, Tunings tunings, int route, Operator &z, Job &job) {
  const Standardization &standardization = z.standardization(job);
  const auto [features, all] = std::pair(z.preparation.used(), z.preparation.all_columns);
  Line line = in_caller_units(std::move(beta), z, job);
  record.put(SCREE_RIDGE_COEF, std::move(line.coef));
  const auto mean = [&](Index j, Index part) {
    return part == 0 ? standardization.mean[j] : standardization.mean_low[j];
  };
  record.put(Ridge::kMeans, with_all_rows(Matrix<>::of(features.count, 2, mean), features, all));
  record.put(Ridge::kTargetMean, Vector(standardization.mean.begin() + features.count, standardization.mean.end()));
  if (features.count < all)
    record.put(Ridge::kInUse, with_all_rows(column_of(Vector(features.count, 1)), features, all));
  record.put(SCREE_RIDGE_LAMBDA,
             Matrix<>::of(std::ssize(tunings), 1, [&](Index k, Index) { return tunings[k].lambda; }));
  const In<> scalars =
      record.put(Ridge::kRoute, Vector{real(route), real(standardization.rows), standardization.centered ? 1.0 : 0.0});
  const std::array<int, 3> ids{Ridge::kRoute, SCREE_RIDGE_ROWS, SCREE_RIDGE_CENTERED};
  for (Index at = 0; at < scalars.rows; ++at) record.lend(ids[at], scalars.row_range(at, 1));
  if (const Peers peers = z.peers(Side::columns); peers.in_group()) {
    const std::array marks{fingerprint(line.intercept), fingerprint(record.values(SCREE_RIDGE_LAMBDA)),
                           standardization.total_squares};
    record.put_scalars(Ridge::kPiece, Piece::of(peers, all, fingerprint(marks)));
  }
  record.put(SCREE_RIDGE_INTERCEPT, std::move(line.intercept));
}

// A field with a row for each of this rank's rows of x. With split columns that is every row, and the same on each
// rank.
template <class Write>
void put_row_field(Record &record, int id, const Sample &sample, double unused, Write write) {
  Matrix<> field = Matrix<>::of(sample.x.rows(), sample.targets(), [&](Index, Index) { return unused; });
  write(field.view());
  share(sample.column_peers, field);
  record.put(id, std::move(field));
}

// Finishes a model from its spectrum. `leave_one_out` is made if it is needed and not there.
Ridge model_of(Record record, const RidgeSpectrum &spectrum, Tunings tunings, const RidgeData &data, const Needs &needs,
               std::optional<LeaveOneOut> &leave_one_out, const Options &options, Job &job) {
  const bool statistics = options.flag(SCREE_OPT_STATISTICS);
  if (statistics) put_statistics(record, spectrum, tunings, job);
  if (options.flag(SCREE_OPT_LEVERAGE)) {
    if (!leave_one_out) leave_one_out.emplace(*data.rows, spectrum, needs, job);
    put_row_field(record, SCREE_RIDGE_LEVERAGE, *data.rows, 0,
                  [&](View<double> out) { leave_one_out->write_leverages(tunings, out); });
    if (needs.regression->components == 0) {
      put_row_field(record, SCREE_RIDGE_LOO_RESIDUALS, *data.rows, 0,
                    [&](View<double> out) { leave_one_out->write_residuals(tunings, out); });
    }
  }
  put_spectral_fields(record, spectrum, tunings, statistics ? spectrum.filter.rank() : spectrum.known_values());
  put_line(record, spectrum.coefficients(tunings, job), tunings, spectrum.svd.route, spectrum.z, job);
  return Ridge::of(std::move(record), job.threads);
}

// The fit at one lambda that needs no spectrum, if it keeps the promise.
std::optional<Ridge> plain_model(const RidgeData &data, double lambda, const Options &options, Job &job) {
  Operator &z = data.z;
  const std::vector<Tuning> tunings(data.targets, {lambda});
  Record record(Ridge::kKind);
  if (z.traits.order() > lapack::longest_short_side()) {
    if (lambda == 0) return std::nullopt;
    put_line(record, solve_iteratively(z, lambda, job), tunings, SCREE_ROUTE_KRYLOV, z, job);
    return Ridge::of(std::move(record), job.threads);
  }
  std::optional<DirectSolution> solution = solve_directly(z, lambda, options.flag(SCREE_OPT_SPECTRUM), job);
  if (!solution) return std::nullopt;
  put_line(record, std::move(solution->beta), tunings, SCREE_ROUTE_GRAM, z, job);
  if (!options.flag(SCREE_OPT_SPECTRUM)) return Ridge::of(std::move(record), job.threads);
  Record pending = pending_fields(std::move(solution->gram), z.traits, z.standardization(job));
  if (job.peers.size() == 1) return Ridge::of(std::move(record), job.threads, std::move(pending));

  // Later, each rank would round the spectrum in its own way.
  std::optional<Record> spectral;
  if (job.peers.is_root()) spectral = resolve_pending(pending, record.values(SCREE_RIDGE_LAMBDA), job);
  for (const int id : {SCREE_RIDGE_DF, SCREE_RIDGE_SHRINKAGE, SCREE_RIDGE_SINGULAR_VALUES}) {
    record.put(id, on_root(job.peers, [&] { return Matrix<>::copy_of((*spectral)[id]); }));
  }
  return Ridge::of(std::move(record), job.threads);
}

}  // namespace

void check_lambda(double lambda) {
  require(lambda >= 0 && std::isfinite(lambda), SCREE_ERROR_VALUE, "lambda is ", lambda,
          ", but must be finite and not negative");
}

Vector lambda_grid(const scree_array *lambdas) {
  const Table grid = Table::vector(lambdas, "lambdas");
  grid.require_non_negative();
  return grid.to_vector();
}

Ridge fit_ridge(const RidgeData &data, double lambda, const Options &options, Job &job) {
  const bool by_df = options.has(SCREE_OPT_DF);
  const bool per_target = options.has(SCREE_OPT_LAMBDAS);
  require(!by_df || !per_target, SCREE_ERROR_OPTION, "SCREE_OPT_DF and SCREE_OPT_LAMBDAS both set lambda");
  require(lambda == 0 || (!by_df && !per_target), SCREE_ERROR_OPTION, "lambda is ", lambda, ", but ",
          Options::name(by_df ? SCREE_OPT_DF : SCREE_OPT_LAMBDAS), " sets it: pass 0");
  const Index components = options.integer(SCREE_OPT_COMPONENTS);
  const bool is_plain = !by_df && !per_target && components == 0 && !wants_trust(options) && !options.forced();
  if (is_plain) {
    if (std::optional<Ridge> model = plain_model(data, lambda, options, job)) return std::move(*model);
  } else {
    options.allow_only(~keys(SCREE_OPT_SPECTRUM), "a fit that needs its spectrum");
  }

  std::vector<Tuning> tunings(data.targets, {lambda, components});
  if (per_target) {
    options.table(SCREE_OPT_LAMBDAS).require_rows(data.targets, "a row of y");
    for (Index k = 0; k < data.targets; ++k) tunings[k].lambda = options.values(SCREE_OPT_LAMBDAS)[k];
  }
  Needs needs = needs_of(data.z.traits, options, std::ranges::min(tunings, {}, &Tuning::lambda).lambda);
  needs.regression->gram_has_failed = is_plain;
  const RidgeSpectrum spectrum(data.z, needs, job);
  if (by_df)
    std::ranges::fill(tunings,
                      Tuning{lambda_for_df(spectrum.filter, options.number(SCREE_OPT_DF), components), components});
  std::optional<LeaveOneOut> leave_one_out;
  return model_of(Record(Ridge::kKind), spectrum, tunings, data, needs, leave_one_out, options, job);
}

Ridge fit_ridge_cv(const RidgeData &data, Values grid, const Options &options, Job &job) {
  Needs needs = needs_of(data.z.traits, options, grid.empty() ? 0 : std::ranges::min(grid));
  CrossValidation validation(data, needs, std::ssize(grid), options, job);
  const RidgeSpectrum &spectrum = validation.spectrum();
  Record record(Ridge::kKind);
  const std::vector<Tuning> tunings = choose_tunings(record, spectrum, grid, validation.validator(), options, job);
  if (options.flag(SCREE_OPT_CV_PREDICTIONS)) {
    put_row_field(record, SCREE_RIDGE_CV_PREDICTIONS, *data.rows, kNaN, [&](View<double> out) {
      validation.validator().write_residuals(tunings, out);
      out.fill([&](Index i, Index k) { return std::isnan(out(i, k)) ? kNaN : data.rows->y(i, k) - out(i, k); });
    });
  }
  return model_of(std::move(record), spectrum, tunings, data, needs, validation.leave_one_out, options, job);
}

void fit_ridge_path(const RidgeData &data, Values grid, const Options &options, const Table &coef,
                    const Table &intercept, const Table &df, Job &job) {
  const RidgeSpectrum spectrum(data.z, needs_of(data.z.traits, options, std::ranges::min(grid)), job);
  std::vector<Tuning> tunings;
  for (const double lambda : grid)
    tunings.insert(tunings.end(), data.targets, {lambda, options.integer(SCREE_OPT_COMPONENTS)});
  const Line line = in_caller_units(spectrum.coefficients(tunings, job), data.z, job);
  coef.write(0, line.coef.rows, In<>(line.coef));
  if (intercept.given())
    intercept.write(0, data.targets, [&](Index k, Index l) { return line.intercept[l * data.targets + k]; });
  if (df.given()) df.write(0, df.rows(), [&](Index l, Index) { return spectrum.filter.df(tunings[l * data.targets]); });
}

}  // namespace scree::core
