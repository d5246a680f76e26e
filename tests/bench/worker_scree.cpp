// Times one benchmark case in Scree.
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>

#include "harness.hpp"
#include "scree_calls.hpp"

namespace {

using bench::check;
using bench::flattened;
using bench::made;
using bench::Owned;

thread_local int64_t allocations = 0;

void *counted(void *memory) {
  ++allocations;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// T is the type of y and of the results, and that of x unless x is of bytes.
template <class T>
class Case {
 public:
  explicit Case(const bench::Request &request) : request_(request) {
    const std::string &variant = request.text("variant");
    const std::vector<T> weights = request.array<T>("weights");
    const std::vector<double> column_weights = request.array<double>("column_weights");
    if (variant == "scale") set(SCREE_OPT_SCALE, 1);
    if (variant == "weights") set(SCREE_OPT_WEIGHTS, scree_strided(weights.data(), kType, x_.rows, 1, 1, 1));
    if (!column_weights.empty()) set(SCREE_OPT_COLUMN_WEIGHTS, scree_vector_f64(column_weights.data(), x_.cols));
    if (variant == "every-2nd-row") spread(2, 1);
    if (variant == "every-2nd-column") spread(1, 2);
    if (variant == "tenfold") spread(10, 1);
    if (variant == "tenfold") x_ = shaped(x_.data, x_.type, 10 * x_.rows, x_.cols);
    if (request.integer("entries") > 0) make_sparse();
    set(SCREE_OPT_THREADS, request.integer("threads"));
  }

  bench::Reply run() {
    const std::string &job = request_.text("job");
    if (job == "pca" || job == "modes") return pca(job == "pca");
    if (job == "stream" || job == "insitu") return stream(job == "insitu");
    if (job == "svd") return svd();
    if (job == "ridge") return ridge();
    if (job == "loo" || job == "folds") return cross_validation(job == "folds");
    return one_row(job == "score");
  }

 private:
  static constexpr int32_t kType = std::is_same_v<T, float> ? SCREE_F32 : SCREE_F64;

  void set(int32_t key, int64_t value) { check(scree_options_set_int(options_.get(), key, value)); }
  void set(int32_t key, const scree_array &value) { check(scree_options_set_array(options_.get(), key, &value)); }

  scree_array shaped(const void *data, int32_t type, int64_t rows, int64_t cols) const {
    return scree_strided(data, type, rows, cols, row_major_ ? cols : 1, row_major_ ? 1 : rows);
  }

  scree_array output(std::vector<T> &values, int64_t rows, int64_t cols) const {
    values.resize(static_cast<size_t>(rows * cols));
    return shaped(values.data(), kType, rows, cols);
  }

  [[nodiscard]] char *address(const scree_array &array, int64_t row, int64_t col) const {
    return static_cast<char *>(array.data) + (((row * array.row_stride) + (col * array.col_stride)) * width_);
  }

  // Repeats each entry down and across a larger matrix, and makes x the section that skips the repeats.
  void spread(int64_t down, int64_t across) {
    std::vector<char> bytes(x_bytes_.size() * static_cast<size_t>(down * across));
    const scree_array whole = shaped(bytes.data(), x_.type, down * x_.rows, across * x_.cols);
    for (int64_t i = 0; i < whole.rows; ++i) {
      for (int64_t j = 0; j < whole.cols; ++j) {
        std::memcpy(address(whole, i, j), address(x_, i / down, j / across), static_cast<size_t>(width_));
      }
    }
    x_bytes_ = std::move(bytes);
    x_ = scree_strided(whole.data, x_.type, x_.rows, x_.cols, down * whole.row_stride, across * whole.col_stride);
  }

  void make_sparse() {
    offsets_ = request_.array<int32_t>("offsets");
    indices_ = request_.array<int32_t>("indices");
    parts_ = {scree_vector_i32(offsets_.data(), std::ssize(offsets_)),
              scree_vector_i32(indices_.data(), std::ssize(indices_)),
              scree_strided(x_.data, x_.type, std::ssize(indices_), 1, 1, 1), 0};
    x_ = row_major_ ? scree_csr(&parts_, x_.rows, x_.cols) : scree_csc(&parts_, x_.rows, x_.cols);
  }

  [[nodiscard]] scree_array section(int64_t first, int64_t count) const {
    return scree_strided(address(x_, first, 0), x_.type, count, x_.cols, x_.row_stride, x_.col_stride);
  }

  // Times `fit`, which returns a model, and describes the last model with `route` and `answer`.
  template <class Fit, class Route, class Answer>
  [[nodiscard]] bench::Reply timed(const Fit &fit, Route *route, const Answer &answer) const {
    decltype(fit()) last;
    bench::Reply reply = bench::measure(request_, [&] {
      last.reset();
      last = fit();
    });
    reply.setting = scree_route_name(route(last.get()));
    reply.answer = answer(last.get());
    return reply;
  }

  template <class Fit>
  [[nodiscard]] bench::Reply timed_pca(const Fit &fit) const {
    return timed(fit, scree_pca_route, [](const scree_pca *pca) { return flattened(bench::singular_values(pca)); });
  }

  static scree_array field(const scree_ridge *ridge, int32_t key) {
    scree_array view{};
    check(scree_ridge_get(ridge, key, &view));
    return view;
  }

  bench::Reply pca(bool with_scores) {
    const double variance = request_.real("variance");
    std::vector<T> scores(with_scores ? static_cast<size_t>(x_.rows * (k_ > 0 ? k_ : std::min(x_.rows, x_.cols))) : 0);
    return timed_pca([&] {
      auto model = made<scree_pca>(scree_pca_fit, &x_, k_, variance, options_.get());
      const scree_array out = shaped(scores.data(), kType, x_.rows, bench::singular_values(model.get()).rows);
      if (with_scores) check(scree_pca_scores(model.get(), &x_, &out));
      return model;
    });
  }

  bench::Reply stream(bool limited) {
    const int64_t batch = limited ? 1 : request_.integer("batch");
    const auto limit = made<scree_options>(scree_options_create);
    check(scree_options_set_int(limit.get(), SCREE_OPT_COMPONENTS, k_));
    return timed_pca([&] {
      const auto rows = limited ? made<scree_stream>(scree_stream_create_with, x_.cols, 0, limit.get())
                                : made<scree_stream>(scree_stream_create, x_.cols, 0);
      for (int64_t first = 0; first < x_.rows; first += batch) {
        const scree_array some = section(first, std::min(batch, x_.rows - first));
        check(scree_stream_add_with(rows.get(), &some, nullptr, nullptr, options_.get()));
      }
      return made<scree_pca>(scree_stream_pca, rows.get(), k_, 0, options_.get());
    });
  }

  bench::Reply svd() {
    const int64_t k = k_ > 0 ? k_ : std::min(x_.rows, x_.cols);
    std::array<std::vector<T>, 3> values;
    const scree_array u = output(values[0], x_.rows, k);
    const scree_array s = output(values[1], k, 1);
    const scree_array vt = output(values[2], k, x_.cols);
    bench::Reply reply = bench::measure(request_, [&] { check(scree_svd(&x_, options_.get(), &u, &s, &vt)); });
    reply.answer = flattened(s);
    return reply;
  }

  bench::Reply ridge() {
    return timed([&] { return made<scree_ridge>(scree_ridge_fit, &x_, &y_, lambdas_[0], options_.get()); },
                 scree_ridge_route, [](const scree_ridge *model) { return flattened(field(model, SCREE_RIDGE_COEF)); });
  }

  bench::Reply cross_validation(bool by_folds) {
    const int64_t count = request_.integer("folds");
    std::vector<int64_t> folds;
    for (int64_t i = 0; by_folds && i < x_.rows; ++i) folds.push_back(i * count / x_.rows);
    if (by_folds) set(SCREE_OPT_FOLDS, scree_vector_i64(folds.data(), x_.rows));
    const auto least_error = [](const scree_ridge *model) {
      const scree_array errors = field(model, SCREE_RIDGE_CV_ERROR);
      std::vector<double> means(static_cast<size_t>(errors.rows));
      for (int64_t l = 0; l < errors.rows; ++l) {
        for (int64_t t = 0; t < errors.cols; ++t) means[size_t(l)] += scree_at(&errors, l, t) / double(errors.cols);
      }
      return std::vector{std::ranges::min(means)};
    };
    const scree_array grid = scree_vector_f64(lambdas_.data(), std::ssize(lambdas_));
    return timed([&] { return made<scree_ridge>(scree_ridge_cv, &x_, &y_, &grid, options_.get()); }, scree_ridge_route,
                 least_error);
  }

  bench::Reply one_row(bool score) {
    const auto pca = made<scree_pca>(scree_pca_fit, &x_, k_, 0, nullptr);
    const auto ridge = made<scree_ridge>(scree_ridge_fit, &x_, &y_, lambdas_[0], nullptr);
    std::vector<T> values;
    const scree_array out = output(values, 1, score ? k_ : y_.cols);
    const scree_array row = section(0, 1);
    const auto job = [&] {
      check(score ? scree_pca_scores(pca.get(), &row, &out) : scree_ridge_predict(ridge.get(), &row, &out));
    };
    const int64_t before = allocations;
    job();
    const int64_t needed = allocations - before;
    bench::Reply reply = bench::measure(request_, job);
    reply.allocations = needed;
    reply.answer = flattened(out);
    return reply;
  }

  bench::Request request_;
  bool row_major_ = request_.row_major();
  int64_t k_ = request_.integer("k");
  int64_t width_ = request_.text("dtype") == "uint8" ? 1 : sizeof(T);
  std::vector<char> x_bytes_ = request_.array<char>("x");
  std::vector<T> y_values_ = request_.array<T>("y");
  std::vector<double> lambdas_ = request_.array<double>("lambdas");
  std::vector<int32_t> offsets_;
  std::vector<int32_t> indices_;
  scree_sparse parts_{};
  scree_array x_ =
      shaped(x_bytes_.data(), width_ == 1 ? SCREE_U8 : kType, request_.integer("rows"), request_.integer("cols"));
  scree_array y_ = shaped(y_values_.data(), kType, x_.rows, request_.integer("targets"));
  Owned<scree_options> options_ = made<scree_options>(scree_options_create);
};

}  // namespace

// The library allocates through these, so they count for it too. They stay out of line, or GCC pairs new with free.
[[gnu::noinline]] void *operator new(size_t size) { return counted(std::malloc(size)); }
[[gnu::noinline]] void *operator new(size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<size_t>(alignment);
  return counted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}
[[gnu::noinline]] void operator delete(void *memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void *memory, size_t /*size*/) noexcept { std::free(memory); }

int main(int argc, char **argv) {
  return bench::serve(argc, argv, []<class T>(const bench::Request &request, T) { return Case<T>(request).run(); });
}
