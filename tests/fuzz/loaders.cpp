// A libFuzzer target: load the bytes as each kind of object, and use whatever loads.
#include <scree/scree.h>
#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

namespace {

using Bytes = std::vector<std::uint8_t>;
constexpr std::size_t kLengthAt = 16;
constexpr std::size_t kLengthSize = 8;
constexpr std::size_t kChecksumSize = 4;
constexpr std::int64_t kRows = 3;

void require(bool holds, const char *what) {
  if (holds) return;
  std::fprintf(stderr, "%s (last message: %s)\n", what, scree_last_error());
  std::abort();
}

// A loaded object may hold any numbers, so a call on it may be refused, but never as a fault of the library.
bool accepted(scree_status status) {
  require(status != SCREE_ERROR_INTERNAL, "an internal error");
  return status == SCREE_OK;
}

void put_little_endian(std::uint64_t value, std::span<std::uint8_t> place) {
  for (std::size_t i = 0; i < place.size(); ++i) place[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

// Without this, nearly every mutation would stop at the header's length or the checksum, and never reach the parser.
void repair(std::span<std::uint8_t> bytes) {
  if (bytes.size() < kLengthAt + kLengthSize + kChecksumSize) return;
  put_little_endian(bytes.size(), bytes.subspan(kLengthAt, kLengthSize));
  put_little_endian(crc32_z(0, bytes.data(), bytes.size() - kChecksumSize), bytes.last(kChecksumSize));
}

struct Block {
  std::vector<double> values;
  scree_array array;

  Block(std::int64_t rows, std::int64_t cols)
      : values(static_cast<std::size_t>(rows * cols) + 1), array(scree_rows_f64(values.data(), rows, cols)) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i * i % 7);
  }
};

// Reads every entry, so that the address sanitizer sees a view that is larger than its storage.
template <class Model, class Get>
void read_fields(const Model *model, Get get, std::int32_t last_field) {
  for (std::int32_t field = 1; field <= last_field; ++field) {
    scree_array view{};
    if (!accepted(get(model, field, &view))) continue;
    for (std::int64_t i = 0; i < view.rows * view.cols; ++i) {
      [[maybe_unused]] const volatile double entry = scree_at(&view, i / view.cols, i % view.cols);
    }
  }
}

void use(const scree_pca *pca) {
  read_fields(pca, scree_pca_get, SCREE_PCA_CUMULATIVE);
  scree_array components{};
  require(scree_pca_get(pca, SCREE_PCA_COMPONENTS, &components) == SCREE_OK, "a PCA without components");
  for (const std::int64_t rows : {std::int64_t{1}, kRows}) {
    const Block x(rows, components.cols), scores(rows, components.rows), t2(rows, 1), q(rows, 1);
    accepted(scree_pca_distances(pca, &x.array, &t2.array, &q.array));
    accepted(scree_pca_scores(pca, &x.array, &scores.array));
    accepted(scree_pca_reconstruct(pca, &scores.array, &x.array));
  }
  for (const std::int64_t count : {0, 1}) {
    scree_pca *smaller = nullptr;
    if (accepted(scree_pca_truncate(pca, count, 0.5, &smaller))) {
      read_fields(smaller, scree_pca_get, SCREE_PCA_CUMULATIVE);
    }
    scree_pca_free(smaller);
  }
}

void use(const scree_ridge *ridge) {
  read_fields(ridge, scree_ridge_get, SCREE_RIDGE_LOO_RESIDUALS);
  scree_array coef{};
  require(scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef) == SCREE_OK, "a ridge model without coefficients");
  for (const std::int64_t rows : {std::int64_t{1}, kRows}) {
    const Block x(rows, coef.rows), y(rows, coef.cols);
    accepted(scree_ridge_predict(ridge, &x.array, &y.array));
    accepted(scree_ridge_predict_se(ridge, &x.array, &y.array));
  }
}

void fit(const scree_stream *stream) {
  scree_pca *pca = nullptr;
  if (accepted(scree_stream_pca(stream, 0, 0.9, nullptr, &pca))) use(pca);
  scree_pca_free(pca);
  scree_ridge *ridge = nullptr;
  if (accepted(scree_stream_ridge(stream, 0, nullptr, &ridge))) use(ridge);
  scree_ridge_free(ridge);
  if (accepted(scree_stream_ridge_cv(stream, nullptr, nullptr, &ridge))) use(ridge);
  scree_ridge_free(ridge);
}

void use(const scree_stream *stream) {
  std::int64_t features = 0, targets = 0;
  require(scree_stream_shape(stream, nullptr, &features, &targets) == SCREE_OK, "a stream without a shape");
  fit(stream);
  scree_stream *grown = nullptr;
  if (!accepted(scree_stream_copy(stream, &grown))) return;
  const Block x(kRows, features), y(kRows, targets);
  accepted(scree_stream_add(grown, &x.array, targets > 0 ? &y.array : nullptr, nullptr));
  accepted(scree_stream_merge(grown, stream));
  fit(grown);
  scree_stream_free(grown);
}

template <class Object, class Load, class Save>
void try_loader(const Bytes &bytes, Load load, Save save, void (*release)(Object *)) {
  Object *object = nullptr;
  const scree_status status = load(bytes.data(), static_cast<std::int64_t>(bytes.size()), &object);
  if (status != SCREE_OK) {
    require(status == SCREE_ERROR_FORMAT, "bad bytes gave a status other than SCREE_ERROR_FORMAT");
    require(object == nullptr, "a failed load gave an object");
    return;
  }
  use(object);

  std::int64_t size = 0;
  if (accepted(save(object, nullptr, 0, &size))) {
    Bytes saved(static_cast<std::size_t>(size));
    Object *again = nullptr;
    require(save(object, saved.data(), size, &size) == SCREE_OK, "the size that was asked for is not enough");
    require(load(saved.data(), size, &again) == SCREE_OK, "what was saved does not load");
    release(again);
  }
  release(object);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {  // NOLINT(*-identifier-naming)
  if (size == 0) return 0;
  Bytes bytes(data, data + size);
  repair(bytes);
  try_loader(bytes, scree_pca_from_bytes, scree_pca_to_bytes, scree_pca_free);
  try_loader(bytes, scree_ridge_from_bytes, scree_ridge_to_bytes, scree_ridge_free);
  try_loader(bytes, scree_stream_from_bytes, scree_stream_to_bytes, scree_stream_free);
  return 0;
}
