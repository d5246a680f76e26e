#include <filesystem>
#include <stdexcept>

#include "proof/scenario_parts.hpp"

namespace scree_test {
namespace {

Matrix use_options(const Data &data) {
  const Handle<scree_options, scree_options_free> options(exposed<scree_options_create>);
  require(exposed<scree_options_set_int>(options, SCREE_OPT_SCALE, 1));
  require(exposed<scree_options_set_real>(options, SCREE_OPT_DF, 2));
  require(exposed<scree_options_set_array>(options, SCREE_OPT_WEIGHTS, Array(data.weights)));
  require(exposed<scree_options_set_int>(options, SCREE_OPT_CURVE, 1));
  require(exposed<scree_options_unset>(options, SCREE_OPT_CURVE));
  require(exposed<scree_options_set_progress>(options, [](double, void *) { return 0; }, nullptr));
  return fitted<scree_ridge_fit, Ridge>(data.x, data.y, 0, options);
}

Matrix select(const Data &data) {
  const Array keep = Array::output(data.x->cols, 1, SCREE_I32);
  require(exposed<scree_select_columns>(data.x, 1, nullptr, keep));
  Matrix ranks = Matrix::filled(1, SCREE_RULE_MLE + 1, 0);
  for (std::int32_t rule = 0; rule <= SCREE_RULE_MLE; ++rule) {
    Index rank = 0;
    require(exposed<scree_select_rank>(Array(column({90, 50, 2, 1})), 50, 4, rule, rule < SCREE_RULE_ELBOW ? 0.9 : 0,
                                       &rank));
    ranks[rule] = rank;
  }
  return in_a_row({keep.values(), ranks});
}

Matrix use_pca(const Data &data) {
  const Pca pca(exposed<scree_pca_truncate>, Pca(exposed<scree_pca_copy>, fit_pca(data.x, 3)), 2, 0);
  const Index n = data.x->rows;
  const Array scores = Array::output(n, 2), back = Array::output(n, data.x->cols), t2 = Array::output(n, 1),
              q = Array::output(n, 1);
  scree_array mean{};
  require(exposed<scree_pca_get>(pca, SCREE_PCA_MEAN, &mean));
  require(exposed<scree_pca_scores>(pca, data.x, scores));
  require(exposed<scree_pca_reconstruct>(pca, scores, back));
  require(exposed<scree_pca_distances>(pca, data.x, t2, q));
  require(exposed<scree_pca_scores_with>(pca, data.x, scores, nullptr));
  require(exposed<scree_pca_distances_with>(pca, data.x, t2, q, nullptr));
  return in_a_row({Matrix(mean), back.values(), t2.values(), q.values()});
}

Matrix use_ridge(const Data &data) {
  const Ridge ridge(exposed<scree_ridge_copy>, fit_ridge(data.x, data.y, 1, {{SCREE_OPT_STATISTICS, 1}}));
  const Array predictions = Array::output(data.x->rows, 2), errors = Array::output(data.x->rows, 2);
  require(exposed<scree_ridge_predict>(ridge, data.x, predictions));
  require(exposed<scree_ridge_predict_se>(ridge, data.x, errors));
  require(exposed<scree_ridge_predict_with>(ridge, data.x, predictions, nullptr));
  require(exposed<scree_ridge_predict_se_with>(ridge, data.x, errors, nullptr));
  return in_a_row({predictions.values(), errors.values(),
                   fitted<scree_ridge_with_spectrum, Ridge>(fit_ridge(data.x, data.y, 1), nullptr)});
}

void change(const Stream &stream, const std::function<scree_status()> &call) {
  const Bytes before = to_bytes(stream);
  const scree_status status = call();
  if (status != SCREE_OK && to_bytes(stream) != before) throw std::logic_error("a refused call changed the stream");
  require(status);
}

Matrix use_stream(const Data &data) {
  const Stream stream(exposed<scree_stream_create>, data.x->cols, 2);
  const Array row(data.values.row(0)), targets(data.y.values().row(0)), weights(data.weights);
  change(stream, [&] { return exposed<scree_stream_add>(stream, row, targets, nullptr); });
  change(stream, [&] { return exposed<scree_stream_add_with>(stream, data.x, data.y, weights, nullptr); });
  const Stream copy(exposed<scree_stream_copy>, stream);
  change(stream, [&] { return exposed<scree_stream_add>(stream, data.x, data.y, nullptr); });
  change(stream, [&] { return exposed<scree_stream_merge>(stream, copy); });
  Index rows = 0;
  require(exposed<scree_stream_shape>(stream, &rows, nullptr, nullptr));
  return in_a_row({scalar(rows), fitted<scree_stream_pca, Pca>(stream, 2, 0, nullptr),
                   fitted<scree_stream_ridge, Ridge>(stream, 1, nullptr),
                   fitted<scree_stream_ridge_cv, Ridge>(stream, Array(column({0.1, 10})), nullptr)});
}

// A stream of few rows holds them as they are, and a limited one compresses them as they come.
Matrix use_short_and_limited_streams(const Data &data) {
  const Index p = data.x->cols;
  const Setting weights{SCREE_OPT_COLUMN_WEIGHTS, Matrix::generate(p, 1, [](Index j, Index) { return j; })};
  const Stream few(exposed<scree_stream_create_with>, p, 0, Options({weights}));
  change(few, [&] { return exposed<scree_stream_add>(few, Array(data.values.top(2)), nullptr, nullptr); });
  change(few, [&] { return exposed<scree_stream_merge_with>(few, Stream(scree_stream_copy, few), nullptr); });
  const Stream limited(exposed<scree_stream_create_with>, p, 0, Options({weights, {SCREE_OPT_COMPONENTS, 2}}));
  for (const Index rows : {1, 30, 1}) {
    change(limited, [&] { return exposed<scree_stream_add>(limited, Array(data.values.top(rows)), nullptr, nullptr); });
  }
  const Pca pca(exposed<scree_stream_pca>, limited, 2, 0, nullptr);
  const Array scores = Array::output(limited.rows(), 2);
  require(exposed<scree_stream_scores>(limited, pca, scores));
  return in_a_row({fitted<scree_stream_pca, Pca>(few, 1, 0, nullptr), results_of(pca), scores.values()});
}

using Image = std::vector<double>;

template <auto write, class Object>
Image image_of(const Object &object) {
  Index size = 0;
  require(exposed<write>(object, nullptr, 0, &size));
  Image image(size);
  require(exposed<write>(object, image.data(), size, &size));
  return image;
}

Stream stream_of(const Image &image) {
  return Stream(scree_stream_copy, reinterpret_cast<const scree_stream *>(image.data()));
}

void change(Image &image, const std::function<scree_status(scree_stream **)> &call) {
  const Bytes before = to_bytes(stream_of(image));
  scree_stream *grown = nullptr;
  const scree_status status = call(&grown);
  const std::unique_ptr<scree_stream, void (*)(scree_stream *)> owner(grown, scree_stream_free);
  if (status != SCREE_OK && to_bytes(stream_of(image)) != before)
    throw std::logic_error("a refused call changed the image");
  require(status);
  if (grown != nullptr) image = image_of<scree_stream_to_image>(grown);
}

Matrix use_images(const Data &data) {
  const Image pca = image_of<scree_pca_to_image>(fit_pca(data.x, 2));
  const Image ridge = image_of<scree_ridge_to_image>(fit_ridge(data.x, data.y, 1));
  Image stream = image_of<scree_stream_to_image>(Stream(data.x->cols, 2));
  for (int turn = 0; turn < 2; ++turn) {
    change(stream, [&](auto grown) {
      return exposed<scree_stream_image_add>(stream.data(), data.x, data.y, nullptr, nullptr, grown);
    });
  }
  change(stream, [&](auto grown) {
    return exposed<scree_stream_image_merge>(stream.data(), stream_of(stream), nullptr, grown);
  });
  return in_a_row(
      {fitted<scree_pca_copy, Pca>(reinterpret_cast<const scree_pca *>(pca.data())),
       fitted<scree_ridge_with_spectrum, Ridge>(reinterpret_cast<const scree_ridge *>(ridge.data()), nullptr),
       results_of(stream_of(stream))});
}

// Through a file in a folder of its own, where a failed save must leave nothing else, and then through a buffer.
template <auto save, auto load, auto write, auto read, class Object>
Matrix round_trip(const Object &object) {
  namespace fs = std::filesystem;
  const fs::path folder = "saved-under-faults";
  const fs::path path = folder / "object.scree";
  fs::remove_all(folder);
  fs::create_directory(folder);
  const scree_status status = exposed<save>(object, path.c_str());
  if (status != SCREE_OK && !fs::is_empty(folder)) throw std::logic_error("a failed save left a file");
  require(status);
  const Object loaded(exposed<load>, path.c_str());
  Bytes bytes(fs::file_size(path));
  Index size = 0;
  require(exposed<write>(loaded, bytes.data(), std::ssize(bytes), &size));
  return results_of(Object(exposed<read>, bytes.data(), size));
}

void add_round_trips(Scenarios &all, const std::shared_ptr<const Data> &data) {
  all.push_back({"saving a PCA", [=] {
                   return round_trip<scree_pca_save, scree_pca_load, scree_pca_to_bytes, scree_pca_from_bytes>(
                       fit_pca(data->x, 2));
                 }});
  all.push_back({"saving a ridge model", [=] {
                   return round_trip<scree_ridge_save, scree_ridge_load, scree_ridge_to_bytes, scree_ridge_from_bytes>(
                       fit_ridge(data->x, data->y, 1));
                 }});
  all.push_back(
      {"saving a stream", [=] {
         Stream stream(data->x->cols, 2);
         stream.add(data->values, data->y.values());
         return round_trip<scree_stream_save, scree_stream_load, scree_stream_to_bytes, scree_stream_from_bytes>(
             stream);
       }});
}

}  // namespace

void add_uses(Scenarios &all, const std::shared_ptr<const Data> &data) {
  const auto add = [&](const std::string &name, Matrix (*use)(const Data &)) {
    all.push_back({name + " with " + data->name, [=] { return use(*data); }});
  };
  add("options", use_options);
  add("selection", select);
  add("using a PCA", use_pca);
  add("using a ridge model", use_ridge);
  add("using a stream", use_stream);
  add("using short and limited streams", use_short_and_limited_streams);
  add("using images", use_images);
  add_round_trips(all, data);
}

}  // namespace scree_test
