// A model or a stream as one array of doubles, of which any copy serves as a handle.
#include <algorithm>
#include <cstring>
#include <type_traits>
#include <vector>

#include "support/heap.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(io)
BOOST_AUTO_TEST_SUITE(images)

using Image = std::vector<double>;

// A copy, whose original is overwritten, so that a pointer into that would show.
template <class Object>
static Image image_of(scree_status (*write)(const Object *, double *, Index, Index *),
                      std::type_identity_t<const Object *> object) {
  Index size = 0;
  require(write(object, nullptr, 0, &size));
  Image original(static_cast<std::size_t>(size));
  require(write(object, original.data(), size, &size));
  const Image copy = original;
  std::ranges::fill(original, not_a_number);
  return copy;
}

template <class Object>
static const Object *as(const Image &image) {
  return reinterpret_cast<const Object *>(image.data());
}

static Problem masked(Shape shape) {
  Problem problem = ordinary(shape, f64, 2);
  problem.column_weights = above(scalar(0), geometric(1, 3, shape.cols - 1)).as(SCREE_F64);
  problem.scale = true;
  return problem;
}

BOOST_AUTO_TEST_CASE(a_pca_image_serves_every_call_after_its_model_is_gone) {
  const Problem problem = masked({20, 5});
  const auto fit = [&] { return fit_pca(problem.x, 3, 0, problem.settings() + Setting{SCREE_OPT_WHITEN, 1}); };
  const Pca pca = fit();
  Image image = image_of(scree_pca_to_image, fit());
  const Array x = problem.x;
  const Array scores = Array::output(20, 3);
  const Array q = Array::output(20, 1);
  require(scree_pca_scores(as<scree_pca>(image), x, scores));
  require(scree_pca_distances(as<scree_pca>(image), x, nullptr, q));
  check_equal(scores.values(), pca.scores(x));
  check_equal(q.values(), pca.distances(x).second);
  check_equal(scree_pca_route(as<scree_pca>(image)), scree_pca_route(pca));
  check(image_of(scree_pca_to_image, as<scree_pca>(image)).size() == image.size(), "an image has an image");

  const Pca copy(scree_pca_copy, as<scree_pca>(image));
  const Pca smaller(scree_pca_truncate, as<scree_pca>(image), 2, 0);
  std::ranges::fill(image, not_a_number);
  check(to_bytes(copy) == to_bytes(pca), "a copy owns its numbers");
  check_same(fields_of(smaller), fields_of(Pca(scree_pca_truncate, pca, 2, 0)));
}

BOOST_AUTO_TEST_CASE(a_ridge_image_has_every_field) {
  const Problem problem = masked({20, 5});
  const Settings all{{SCREE_OPT_STATISTICS, 1}, {SCREE_OPT_LEVERAGE, 1}, {SCREE_OPT_CV_PREDICTIONS, 1}};
  const Ridge ridge = fit_ridge_cv(problem.x, problem.y, column({1, 10}), problem.settings() + all);
  Image image = image_of(scree_ridge_to_image, ridge);
  const Array se = Array::output(20, 2);
  require(scree_ridge_predict_se(as<scree_ridge>(image), Array(problem.x), se));
  check_equal(se.values(), ridge.predict_se(problem.x));
  const Ridge copy(scree_ridge_copy, as<scree_ridge>(image));
  std::ranges::fill(image, not_a_number);
  check_same(fields_of(copy), fields_of(ridge));
}

BOOST_AUTO_TEST_CASE(an_image_of_a_plain_fit_gets_its_spectrum_on_request) {
  const Problem problem = ordinary({200, 5}, f64);
  const Image image = image_of(scree_ridge_to_image, fit_ridge(problem.x, problem.y, 30));
  const Matrix squares = squared(reference_svd(problem.prepared()).s);
  const Ridge explained(scree_ridge_with_spectrum, as<scree_ridge>(image), nullptr);
  check_each(explained[SCREE_RIDGE_SHRINKAGE], squares / (squares + 30), f64.ridge);
  scree_array df{};
  const Image second = image_of(scree_ridge_to_image, explained);
  require(scree_ridge_get(as<scree_ridge>(second), SCREE_RIDGE_DF, &df));
  check_equal(Matrix(df), explained[SCREE_RIDGE_DF]);
}

BOOST_AUTO_TEST_CASE(one_row_goes_through_an_image_without_allocating) {
  const Problem problem = ordinary({12, 200}, f64);
  const Image pca = image_of(scree_pca_to_image, fit_pca(problem.x, 1));
  const Image ridge = image_of(scree_ridge_to_image, fit_ridge(problem.x, problem.y, 1));
  const Array x = problem.x.row(0);
  const Array out = Array::output(1, 1);
  check_equal(heap_use([&] { require(scree_pca_scores(as<scree_pca>(pca), x, out)); }).allocations, 0);
  check_equal(heap_use([&] { require(scree_ridge_predict(as<scree_ridge>(ridge), x, out)); }).allocations, 0);
}

// As a language that owns the memory does. Returns whether the image had to be taken anew.
static bool change(Image &image, const std::function<scree_status(scree_stream **)> &call) {
  const Image before = image;
  scree_stream *grown = nullptr;
  require(call(&grown));
  if (grown == nullptr) return false;
  check(std::memcmp(before.data(), image.data(), sizeof(double) * image.size()) == 0,
        "an image without room is unchanged");
  image = image_of(scree_stream_to_image, grown);
  scree_stream_free(grown);
  return true;
}

BOOST_AUTO_TEST_CASE(a_stream_image_grows_seldom_and_ends_as_the_stream_does) {
  const Matrix x = f64(planted({200, 30}, 3, 0));
  for (const Settings &kind : {Settings{}, Settings{{SCREE_OPT_COMPONENTS, 4}}}) {
    const Given given("options", kind.size());
    Image image = image_of(scree_stream_to_image, Stream(30, 0, Options(kind)));
    Index growths = 0;
    for (Index i = 0; i < x.rows(); ++i) {
      growths += change(image, [&](auto grown) {
        return scree_stream_image_add(image.data(), Array(x.row(i)), nullptr, nullptr, nullptr, grown);
      });
    }
    // A limited stream takes a new image at each compression, which is once in 8 rows here.
    check(growths < 10 + (kind.empty() ? 0 : x.rows() / 8), "most rows go in in place");
    check_pca(Pca(scree_stream_pca, as<scree_stream>(image), 3, 0, nullptr), {.x = x}, 3, f64);
  }
}

BOOST_AUTO_TEST_CASE(stream_images_merge_and_their_copies_go_on_independently) {
  const Problem problem = ordinary({40, 6}, f64);
  for (const Index first : {2, 20, 38}) {
    const Given given("rows in the first", first);
    Stream head(6, 1);
    Stream tail(6, 1);
    head.add(problem.x.top(first), problem.y.top(first));
    tail.add(problem.x.rows_from(first), problem.y.rows_from(first));
    const Image original = image_of(scree_stream_to_image, head);
    const Image from = image_of(scree_stream_to_image, tail);
    Image into = original;
    change(into,
           [&](auto grown) { return scree_stream_image_merge(into.data(), as<scree_stream>(from), nullptr, grown); });
    check_line(Ridge(scree_stream_ridge, as<scree_stream>(into), 1, nullptr), reference_ridge(problem, 1), problem,
               f64);
    check(to_bytes(Stream(scree_stream_copy, as<scree_stream>(original))) == to_bytes(head),
          "the original is unchanged");
  }
}

BOOST_AUTO_TEST_CASE(bad_calls_are_refused_and_change_no_image) {
  Problem problem = ordinary({40, 3}, f64);
  Stream stream(3, 0);
  stream.add(problem.x);
  Image image = image_of(scree_stream_to_image, stream);
  problem.x(31, 2) = not_a_number;
  check_not_made<scree_stream>(
      [&](auto grown) {
        return scree_stream_image_add(image.data(), Array(problem.x), nullptr, nullptr, nullptr, grown);
      },
      SCREE_ERROR_NOT_FINITE, {"row 31"});
  check(to_bytes(Stream(scree_stream_copy, as<scree_stream>(image))) == to_bytes(stream), "the image is as it was");
  check_refused(scree_stream_image_merge(image.data(), stream, nullptr, nullptr), SCREE_ERROR_NULL, {"grown"});
  check_not_made<scree_stream>([&](auto grown) { return scree_stream_image_merge(nullptr, stream, nullptr, grown); },
                               SCREE_ERROR_NULL, {"image"});
  Index size = 0;
  check_refused(scree_pca_to_image(stream.pca(), image.data(), 3, &size), SCREE_ERROR_SHAPE, {"3"});
  check(size > 3, "the size that is needed is given");
  check_refused(scree_pca_to_image(stream.pca(), nullptr, 0, nullptr), SCREE_ERROR_NULL, {"size"});
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
