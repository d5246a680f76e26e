#include "models/options.hpp"

namespace scree::core {
namespace {

enum class Type : std::uint8_t { integer, real, array };

struct Spec {
  const char *name;
  Type type = Type::integer;
  Index least = 0;
  Index most = 1;
  std::optional<Index> preset = 0;  // none where leaving the option out differs from every value
};

constexpr Index kHuge = std::numeric_limits<Index>::max();

// In the order of the keys, from 1.
constexpr std::array<Spec, Options::kLastKey> kSpecs{{
    {.name = "SCREE_OPT_CENTER", .preset = 1},
    {.name = "SCREE_OPT_SCALE"},
    {.name = "SCREE_OPT_WHITEN"},
    {.name = "SCREE_OPT_WEIGHTS", .type = Type::array},
    {.name = "SCREE_OPT_SOLVER", .most = SCREE_SOLVER_GESDD},
    {.name = "SCREE_OPT_THREADS", .most = std::numeric_limits<int>::max()},
    {.name = "SCREE_OPT_CV", .most = SCREE_CV_FOLDS, .preset = std::nullopt},
    {.name = "SCREE_OPT_FOLDS", .type = Type::array},
    {.name = "SCREE_OPT_PER_TARGET"},
    {.name = "SCREE_OPT_COMPONENTS", .least = 1, .most = kHuge, .preset = std::nullopt},
    {.name = "SCREE_OPT_FOLD_COUNT", .least = 2, .most = kHuge, .preset = std::nullopt},
    {.name = "SCREE_OPT_SEED", .least = -kHuge - 1, .most = kHuge},
    {.name = "SCREE_OPT_PENALTY", .type = Type::array},
    {.name = "SCREE_OPT_LAMBDAS", .type = Type::array},
    {.name = "SCREE_OPT_DF", .type = Type::real},
    {.name = "SCREE_OPT_RULE", .most = SCREE_RULE_MLE},
    {.name = "SCREE_OPT_CURVE"},
    {.name = "SCREE_OPT_STATISTICS"},
    {.name = "SCREE_OPT_LEVERAGE"},
}};

const Spec &spec_for(int key, Type type) {
  require(key >= 1 && key <= Options::kLastKey, SCREE_ERROR_OPTION, "key is ", key,
          ", which is not a SCREE_OPT_* constant");
  const Spec &spec = kSpecs[key - 1];
  constexpr std::array kSetters{"scree_options_set_int", "scree_options_set_real", "scree_options_set_array"};
  require(spec.type == type, SCREE_ERROR_OPTION, spec.name, " is set with ", kSetters[static_cast<int>(spec.type)],
          ", not ", kSetters[static_cast<int>(type)]);
  return spec;
}

}  // namespace

const char *Options::name(int key) { return kSpecs[key - 1].name; }

void Options::set_int(int key, Index value) {
  const Spec &spec = spec_for(key, Type::integer);
  if (spec.most == kHuge) {
    require(value >= spec.least, SCREE_ERROR_OPTION, spec.name, " is ", value, ", but must be at least ", spec.least);
  }
  require(value >= spec.least && value <= spec.most, SCREE_ERROR_OPTION, spec.name, " is ", value,
          ", but must be from ", spec.least, " to ", spec.most);
  integers_[key] = value;
  given_ |= keys(key);
}

void Options::set_real(int key, double value) {
  const Spec &spec = spec_for(key, Type::real);
  require(value > 0 && std::isfinite(value), SCREE_ERROR_OPTION, spec.name, " is ", value,
          ", but must be positive and finite");
  numbers_[key] = value;
  given_ |= keys(key);
}

void Options::set_array(int key, const scree_array *value) {
  const Spec &spec = spec_for(key, Type::array);
  // A rank that has no rows has no weights or fold ids either.
  const bool per_row = key == SCREE_OPT_WEIGHTS || key == SCREE_OPT_FOLDS;
  const Table column = Table::vector(value, spec.name, per_row ? Empty::no_rows : Empty::refused);
  if (key == SCREE_OPT_FOLDS) {
    require(column.is_integer(), SCREE_ERROR_TYPE, spec.name, " has a real type, but must be SCREE_I32 or SCREE_I64");
    std::vector<Index> ids(column.rows());
    column.visit([&](auto view) { view.for_each([&](Index i, Index) { ids[i] = static_cast<Index>(view(i, 0)); }); });
    folds_ = std::move(ids);
  } else {
    // Weights are checked by the fit, where every rank hears of a bad one.
    if (!per_row) column.require_non_negative();
    arrays_[key] = column.to_vector();
  }
  given_ |= keys(key);
}

Index Options::integer(int key) const { return has(key) ? integers_[key] : kSpecs[key - 1].preset.value_or(0); }

Table Options::table(int key) const {
  return has(key) ? Table::of(as_column(values(key)), key == SCREE_OPT_WEIGHTS ? "weights" : name(key)) : Table();
}

bool Options::changes(int key) const {
  return has(key) && (kSpecs[key - 1].type != Type::integer || kSpecs[key - 1].preset != integers_[key]);
}

void Options::allow_only(Keys taken, const char *call) const {
  for (Keys others = given_ & ~(taken | keys(SCREE_OPT_THREADS)); others != 0; others &= others - 1) {
    const int key = std::countr_zero(others);
    // A call that does not take CENTER differs from both of its values in the caller's mind, so it is always refused.
    require(!changes(key) && key != SCREE_OPT_CENTER, SCREE_ERROR_OPTION, name(key), " has no effect on ", call);
  }
}

double Options::fingerprint(int key) const {
  if (!changes(key)) return 0;
  if (kSpecs[key - 1].type == Type::array) return core::fingerprint(values(key));
  return core::fingerprint(std::array{std::bit_cast<double>(integers_[key]), numbers_[key]});
}

Sample weighted_sample(const Table &x, const Table &y, const Options &options, bool may_be_empty) {
  Sample sample(x, y, options.table(SCREE_OPT_WEIGHTS));
  require(may_be_empty || sample.rows() > 0, SCREE_ERROR_VALUE, "all ", x.rows(), " weights are zero");
  return sample;
}

double fingerprint(Values values) {
  std::uint64_t hash = values.size();
  for (const double value : values) hash = Random(hash ^ std::bit_cast<std::uint64_t>(value)).bits();
  return static_cast<double>(hash >> 11);
}

}  // namespace scree::core
