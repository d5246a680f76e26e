#include "ridge/fit.hpp"

#include "factor/plan.hpp"
#include "io/packet.hpp"
#include "lapack/svd.hpp"
#include "ridge/cv/leave_one_out.hpp"
#include "ridge/cv/search.hpp"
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
  const auto mean_of = [&](Index j) {
    return static_cast<long double>(standardization.mean[j]) + standardization.mean_low[j];
  };
  Vector sizes(beta.cols);
  // The intercept is a difference of terms that grow with the offsets.
  std::vector<long double> sums(beta.cols);
  for (Index k = 0; k < beta.cols; ++k) {
    sizes[k] = standardization.size_of(target_column(k));
    if (z.peers(Side::columns).is_root()) sums[k] = mean_of(target_column(k));
  }
  beta.for_each([&](Index j, Index k) {
    beta(j, k) = standardization.norm[j] > 0 ? beta(j, k) * sizes[k] / standardization.divisor[j] : 0;
    sums[k] -= mean_of(j) * beta(j, k);
  });
  Vector intercept(sums.begin(), sums.end());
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
  std::optional<DirectSolution> solution = solve_directly(z, lambda, job);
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

Index cv_method(const RidgeData &data, const Options &options) {
  const bool has_ids = options.has(SCREE_OPT_FOLDS);
  const bool chooses_components = options.flag(SCREE_OPT_CHOOSE_COMPONENTS);
  const bool has_folds = has_ids || options.has(SCREE_OPT_FOLD_COUNT) || chooses_components;
  const Index preset = data.rows == nullptr ? SCREE_CV_GCV : (has_folds ? SCREE_CV_FOLDS : SCREE_CV_LOO);
  const Index method = options.has(SCREE_OPT_CV) ? options.integer(SCREE_OPT_CV) : preset;
  require(data.rows != nullptr || method == SCREE_CV_GCV, SCREE_ERROR_OPTION, "SCREE_OPT_CV is ", method,
          ", but a stream keeps no rows to hold out: use SCREE_CV_GCV");
  if (method == SCREE_CV_LOO || method == SCREE_CV_GCV) options.allow_only(~kFoldOptions, "leave-one-out or GCV");
  if (method == SCREE_CV_GCV) options.allow_only(~kHeldOutOptions, "GCV, which holds no rows out");
  if (method == SCREE_CV_FORWARD) options.allow_only(~keys(SCREE_OPT_SEED), "forward folds");
  if (has_ids) options.allow_only(~keys(SCREE_OPT_FOLD_COUNT, SCREE_OPT_SEED), "folds that SCREE_OPT_FOLDS gives");
  require(method != SCREE_CV_LOO || !(options.has(SCREE_OPT_COMPONENTS) || chooses_components), SCREE_ERROR_OPTION,
          Options::name(chooses_components ? SCREE_OPT_CHOOSE_COMPONENTS : SCREE_OPT_COMPONENTS),
          " has no exact leave-one-out, as the components change with each row: use GCV or folds");
  require(data.z.traits.rows >= 2, SCREE_ERROR_SHAPE,
          "cross-validation needs at least 2 rows of positive weight, but there is ", data.z.traits.rows);
  return method;
}

// Roughly what follows the factorisation, for the progress that is reported.
double validation_cost(const RidgeData &data, Index method, Index folds, Index tunings) {
  const Traits &traits = data.z.traits;
  const double per_row = 2 * real(traits.order()) * real(tunings > 0 ? tunings : 60) * real(data.targets + 1);
  if (method == SCREE_CV_GCV) return 0;
  if (folds == 0) return real(traits.rows) * per_row + (traits.is_tall() ? 2 * traits.gram_cost : 0);
  return real(folds) *
         (eigen_cost(traits.order(), true) + std::min(real(traits.rows / folds), real(traits.order())) * per_row);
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
  const Traits &traits = data.z.traits;
  const Index method = cv_method(data, options);
  Needs needs = needs_of(traits, options, grid.empty() ? 0 : std::ranges::min(grid));
  needs.regression->residuals = true;

  std::optional<Folds> folds;
  if (method == SCREE_CV_FOLDS || method == SCREE_CV_FORWARD) {
    Partition partition = Partition::of(*data.rows, traits.rows, options);
    const bool is_leave_one_out = method == SCREE_CV_FOLDS && std::ssize(partition.folds) == traits.rows &&
                                  !data.z.preparation.scale && needs.regression->components == 0;
    if (!is_leave_one_out) folds.emplace(*data.rows, traits, data.z.preparation, needs, std::move(partition), job);
    if (folds) needs.regression->residuals = wants_trust(options);
  }
  std::optional<Job::Section> factoring(std::in_place, job, traits.gram_cost + eigen_cost(traits.order(), true),
                                        validation_cost(data, method, folds ? folds->tested() : 0, std::ssize(grid)));
  const std::unique_ptr<Operator> from_folds = folds ? folds->merged_operator() : nullptr;
  const RidgeSpectrum spectrum(from_folds ? *from_folds : data.z, needs, job);
  factoring.reset();

  std::optional<LeaveOneOut> leave_one_out;
  Validator validator{[&](CvSums &sums, Tunings tunings, Values) { sums = gcv_sums(spectrum, tunings); }, 0,
                      spectrum.standardization.weight};
  if (folds) {
    validator = {[&](CvSums &sums, Tunings tunings, Values joint) { folds->add_sums(sums, spectrum, tunings, joint); },
                 folds->tested(), folds->tested_weight()};
  } else if (method != SCREE_CV_GCV) {
    leave_one_out.emplace(*data.rows, spectrum, needs, job);
    validator.add_sums = [&](CvSums &sums, Tunings tunings, Values joint) {
      leave_one_out->add_sums(sums, tunings, joint);
    };
    validator.folds = traits.rows;
  }
  Record record(Ridge::kKind);
  const std::vector<Tuning> tunings = choose_tunings(record, spectrum, grid, validator, options, job);
  if (options.flag(SCREE_OPT_CV_PREDICTIONS)) {
    put_row_field(record, SCREE_RIDGE_CV_PREDICTIONS, *data.rows, kNaN, [&](View<double> out) {
      folds ? folds->write_residuals(spectrum, tunings, out) : leave_one_out->write_residuals(tunings, out);
      out.fill([&](Index i, Index k) { return std::isnan(out(i, k)) ? kNaN : data.rows->y(i, k) - out(i, k); });
    });
  }
  return model_of(std::move(record), spectrum, tunings, data, needs, leave_one_out, options, job);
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
