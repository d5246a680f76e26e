// A fitted ridge model.
#pragma once

#include <mutex>

#include "input/agreement.hpp"
#include "io/record.hpp"
#include "operator/row_map.hpp"

namespace scree::core {

class Ridge {
 public:
  static constexpr Kind kKind = Kind::ridge;

  // The fields after the public ones. docs/file-format.md describes those that are saved.
  enum Field : std::uint8_t {
    kMeans = 100,
    kTargetMean,
    kRoute,
    kToU,    // for standard errors: takes a centred row to its row of u
    kNoise,  // and each target's residual standard deviation, with the intercept's share of a leverage
    kInUse,  // 1 for a column that is read, and 0 for one that is masked; saved only if there is one
    kPiece,
    kOnes = Record::kFirstUnsaved,  // these are derived
    kThreads
  };

  // From the saved fields, and those of spectral_fields.hpp if the spectrum is still to be found.
  static Ridge of(Record saved, Threads threads, std::optional<Record> pending = {});
  static Ridge loaded(Record record);
  static Ridge over_image(Record image) { return Ridge(std::move(image)); }

  // A model of its own, from one that is over an image.
  Ridge copy() const;

  // As in Pca.
  void with_image(const std::function<void(const Record &)> &use) const;
  void with_saved(const std::function<void(const Record &)> &use) const;

  Ridge with_spectrum(Job &job) const;

  void predict(const scree_array *x, const scree_array *y, const Options &options, Job &job) const;
  void predict_se(const scree_array *x, const scree_array *se, const Options &options, Job &job) const;

  In<> field(int id) const;
  int route() const { return static_cast<int>(record_.values(kRoute)[0]); }
  Threads threads() const { return {static_cast<int>(record_.values(kThreads)[0])}; }

 private:
  // The pending fields, until whichever thread first asks replaces them with the spectral ones.
  struct Deferred {
    std::mutex mutex;
    std::shared_ptr<const Record> fields;
  };

  explicit Ridge(Record record) : record_(std::move(record)) {}

  const Record &spectral_fields() const;
  void with_resolved(Job &job, const std::function<void(const Record &)> &use) const;
  Transform centring() const;
  Peers column_peers(const Table &x, std::string_view call, const Options &options, const Job &job) const;

  Record record_;
  std::unique_ptr<Deferred> deferred_;
};

}  // namespace scree::core
