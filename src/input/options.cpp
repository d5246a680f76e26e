#include "input/options.hpp"

namespace scree::core {
namespace {

constexpr Index kHuge = std::numeric_limits<Index>::max();

void check_key(int key) {
  require(key >= 1 && key <= Options::kLastKey, SCREE_ERROR_OPTION, "key is ", key,
          ", which is not a SCREE_OPT_* constant");
}

const OptionSpec &spec_for(int key, OptionType type) {
  check_key(key);
  const OptionSpec &spec = kOptionSpecs[key - 1];
  constexpr std::array kSetters{"scree_options_set_int", "scree_options_set_real", "scree_options_set_array"};
  require(spec.type == type, SCREE_ERROR_OPTION, spec.name, " is set with ", kSetters[static_cast<int>(spec.type)],
          ", not ", kSetters[static_cast<int>(type)]);
  return spec;
}

}  // namespace

const char *Options::name(int key) { return kOptionSpecs[key - 1].name; }

void Options::set_int(int key, Index value) {
  const OptionSpec &spec = spec_for(key, OptionType::integer);
  if (spec.most == kHuge) {
    require(value >= spec.least, SCREE_ERROR_OPTION, spec.name, " is ", value, ", but must be at least ", spec.least);
  }
  require(value >= spec.least && value <= spec.most, SCREE_ERROR_OPTION, spec.name, " is ", value,
          ", but must be from ", spec.least, " to ", spec.most);
  integers_[key] = value;
  given_ |= keys(key);
}

void Options::set_real(int key, double value) {
  const OptionSpec &spec = spec_for(key, OptionType::real);
  require(value > 0 && std::isfinite(value), SCREE_ERROR_OPTION, spec.name, " is ", value,
          ", but must be positive and finite");
  numbers_[key] = value;
  given_ |= keys(key);
}

void Options::set_array(int key, const scree_array *value) {
  const OptionSpec &spec = spec_for(key, OptionType::array);
  // A rank that has no rows or no columns has no entries for them either.
  const Table column = Table::vector(value, spec.name, key == SCREE_OPT_LAMBDAS ? Empty::refused : Empty::no_rows);
  if (key == SCREE_OPT_FOLDS) {
    require(!column.is_real(), SCREE_ERROR_TYPE, spec.name,
            " has a real type, but must have an integer one, such as SCREE_I32");
    std::vector<Index> ids(column.rows());
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): 8-bit entries are numbers
    column.visit([&](auto view) { view.for_each([&](Index i, Index) { ids[i] = static_cast<Index>(view(i, 0)); }); });
    folds_ = std::move(ids);
  } else {
    // Weights are checked by the fit, where every rank hears of a bad one.
    if (key != SCREE_OPT_WEIGHTS && key != SCREE_OPT_COLUMN_WEIGHTS) column.require_non_negative();
    arrays_[key] = column.to_vector();
  }
  given_ |= keys(key);
}

void Options::unset(int key) {
  check_key(key);
  given_ &= ~keys(key);
  arrays_[key] = Vector();
  if (key == SCREE_OPT_FOLDS) folds_ = std::vector<Index>();
}

Index Options::integer(int key) const { return has(key) ? integers_[key] : kOptionSpecs[key - 1].preset.value_or(0); }

Table Options::table(int key) const {
  return has(key) ? Table::of(as_column(values(key)), key == SCREE_OPT_WEIGHTS ? "weights" : name(key)) : Table();
}

bool Options::changes(int key) const {
  return has(key) &&
         (kOptionSpecs[key - 1].type != OptionType::integer || kOptionSpecs[key - 1].preset != integers_[key]);
}

void Options::allow_only(Keys taken, const char *call) const {
  require(link || !splits_columns(), SCREE_ERROR_OPTION, "SCREE_OPT_SPLIT has no effect without a communicator");
  for (Keys others = given_ & ~(taken | keys(SCREE_OPT_THREADS, SCREE_OPT_SPLIT)); others != 0; others &= others - 1) {
    const int key = std::countr_zero(others);
    // A call that does not take CENTER differs from both of its values in the caller's mind, so it is always refused.
    require(!changes(key) && key != SCREE_OPT_CENTER, SCREE_ERROR_OPTION, name(key), " has no effect on ", call);
  }
}

double Options::fingerprint(int key) const {
  if (!changes(key)) return 0;
  if (key == SCREE_OPT_FOLDS) return core::fingerprint(Vector(folds_.begin(), folds_.end()));
  if (kOptionSpecs[key - 1].type == OptionType::array) return core::fingerprint(values(key));
  return core::fingerprint(std::array{std::bit_cast<double>(integers_[key]), numbers_[key]});
}

Picks columns_in_use(const Table &weights, Index columns) {
  if (!weights.given()) return nullptr;
  require(weights.rows() == columns, SCREE_ERROR_SHAPE, weights.name(), " has ", weights.rows(),
          " weights, but there are ", columns, " columns");
  return positive_entries(weights);
}

Sample sample_of(const scree_array *x, const char *x_name, std::optional<const scree_array *> y, const Options &options,
                 const Peers &peers) {
  const Empty empty = !peers.in_group() ? Empty::refused : (options.splits_columns() ? Empty::allowed : Empty::no_rows);
  const Table data = Table::data(x, x_name, empty);
  const Table targets = y ? Table::input(*y, "y", peers.in_group() ? Empty::no_rows : Empty::refused) : Table();
  Sample sample(data, targets, options.table(SCREE_OPT_WEIGHTS));
  sample.column_picks = columns_in_use(options.table(SCREE_OPT_COLUMN_WEIGHTS), data.cols());
  if (peers.size() > 1) (options.splits_columns() ? sample.column_peers : sample.row_peers) = peers;
  return sample;
}

}  // namespace scree::core
