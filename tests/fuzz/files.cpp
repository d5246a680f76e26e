// A libFuzzer target: load the bytes as each kind of object, and use whatever loads.
#include <scree/scree.h>
#include <zlib.h>

#include <cstdint>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "fuzz/target.hpp"
#include "support/handles.hpp"
#include "support/random.hpp"

namespace {

constexpr std::size_t kLengthAt = 16;
constexpr std::size_t kLengthSize = 8;
constexpr std::size_t kChecksumSize = 4;
constexpr std::int64_t kRows = 3;
constexpr std::int64_t kMostScoredRows = 1000;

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
  read_fields(pca, scree_pca_get, SCREE_PCA_ROWS);
  scree_array components{};
  expect(scree_pca_get(pca, SCREE_PCA_COMPONENTS, &components) == SCREE_OK, "a PCA without components");
  for (const std::int64_t rows : {std::int64_t{1}, kRows}) {
    const Block x(rows, components.cols), scores(rows, components.rows), t2(rows, 1), q(rows, 1);
    accepted(scree_pca_distances(pca, &x.array, &t2.array, &q.array));
    accepted(scree_pca_scores(pca, &x.array, &scores.array));
    accepted(scree_pca_reconstruct(pca, &scores.array, &x.array));
  }
  for (const std::int64_t count : {0, 1}) {
    scree_pca *smaller = nullptr;
    if (accepted(scree_pca_truncate(pca, count, 0.5, &smaller))) {
      read_fields(smaller, scree_pca_get, SCREE_PCA_ROWS);
    }
    scree_pca_free(smaller);
  }
}

void use(const scree_ridge *ridge) {
  read_fields(ridge, scree_ridge_get, SCREE_RIDGE_CENTERED);
  scree_array coef{};
  expect(scree_ridge_get(ridge, SCREE_RIDGE_COEF, &coef) == SCREE_OK, "a ridge model without coefficients");
  for (const std::int64_t rows : {std::int64_t{1}, kRows}) {
    const Block x(rows, coef.rows), y(rows, coef.cols);
    accepted(scree_ridge_predict(ridge, &x.array, &y.array));
    accepted(scree_ridge_predict_se(ridge, &x.array, &y.array));
  }
}

void score_in_situ(const scree_stream *stream, const scree_pca *pca) {
  std::int64_t rows = 0;
  scree_array values{};
  if (!accepted(scree_stream_shape(stream, &rows, nullptr, nullptr)) || rows > kMostScoredRows) return;
  if (!accepted(scree_pca_get(pca, SCREE_PCA_SINGULAR_VALUES, &values))) return;
  const Block scores(rows, values.rows);
  accepted(scree_stream_scores(stream, pca, &scores.array));
}

void fit(const scree_stream *stream) {
  scree_pca *pca = nullptr;
  if (accepted(scree_stream_pca(stream, 0, 0.9, nullptr, &pca))) {
    use(pca);
    score_in_situ(stream, pca);
  }
  scree_pca_free(pca);
  scree_ridge *ridge = nullptr;
  if (accepted(scree_stream_ridge(stream, 0, nullptr, &ridge))) use(ridge);
  scree_ridge_free(ridge);
  if (accepted(scree_stream_ridge_cv(stream, nullptr, nullptr, &ridge))) use(ridge);
  scree_ridge_free(ridge);
}

void use(const scree_stream *stream) {
  std::int64_t features = 0, targets = 0;
  expect(scree_stream_shape(stream, nullptr, &features, &targets) == SCREE_OK, "a stream without a shape");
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
    expect(status == SCREE_ERROR_FORMAT, "bad bytes gave a status other than SCREE_ERROR_FORMAT");
    expect(object == nullptr, "a failed load gave an object");
    return;
  }
  use(object);

  std::int64_t size = 0;
  if (accepted(save(object, nullptr, 0, &size))) {
    Bytes saved(static_cast<std::size_t>(size));
    Object *again = nullptr;
    expect(save(object, saved.data(), size, &size) == SCREE_OK, "the size that was asked for is not enough");
    expect(load(saved.data(), size, &again) == SCREE_OK, "what was saved does not load");
    release(again);
  }
  release(object);
}

}  // namespace

// Small objects of every kind, with and without their optional parts, and the files of format 1.
std::vector<Bytes> corpus() {
  using namespace scree_test;
  Random random;
  std::vector<::Bytes> all{to_bytes(Stream(2, 0))};
  for (const auto &[n, p] : {std::pair{7, 3}, std::pair{3, 4}, std::pair{130, 2}}) {
    const Matrix x = random.normal(n, p);
    const Matrix y = random.response(x, 2);
    const Settings mask = n == 7 ? Settings{{SCREE_OPT_COLUMN_WEIGHTS, column({2, 0, 1})}} : Settings{};
    const Settings details{{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, n < 10}, {SCREE_OPT_CV_PREDICTIONS, n < 10}};
    Stream stream(p, 2, Options(mask));
    stream.add(x, y);
    all.push_back(to_bytes(stream));
    all.push_back(
        to_bytes(fit_pca(x, 2, 0, mask + Settings{{SCREE_OPT_WHITEN, 1}, {SCREE_OPT_SCALE, 1}, {SCREE_OPT_CURVE, 1}})));
    all.push_back(to_bytes(fit_ridge(x, y, 1)));
    all.push_back(to_bytes(fit_ridge_cv(x, y, column({0.1, 1}), mask + details)));
  }
  Stream limited(4, 0, Options({{SCREE_OPT_COMPONENTS, 1}}));
  limited.add(random.normal(12, 4), {}, {}, 1);
  all.push_back(to_bytes(limited));
  for (const std::string kind : {"pca", "ridge", "stream"}) {
    std::ifstream file(SCREE_FIXTURES "/" + kind + "-v1.scree", std::ios::binary);
    expect(file.good(), "a fixture is missing");
    all.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  return all;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {  // NOLINT(*-identifier-naming)
  if (size == 0) return 0;
  Bytes bytes(data, data + size);
  repair(bytes);
  try_loader(bytes, scree_pca_from_bytes, scree_pca_to_bytes, scree_pca_free);
  try_loader(bytes, scree_ridge_from_bytes, scree_ridge_to_bytes, scree_ridge_free);
  try_loader(bytes, scree_stream_from_bytes, scree_stream_to_bytes, scree_stream_free);
  return 0;
}
