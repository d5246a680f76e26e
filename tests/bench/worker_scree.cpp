// Times one benchmark case in Scree.
#include <cmath>
#include <cstdlib>
#include <new>
#include <scree/scree.hpp>

#include "harness.hpp"

namespace {

thread_local int64_t allocations = 0;

void *counted(void *memory) {
  ++allocations;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

std::vector<double> flattened(const scree::View &array) {
  std::vector<double> values;
  for (int64_t i = 0; i < array.rows; ++i) {
    for (int64_t j = 0; j < array.cols; ++j) values.push_back(array(i, j));
  }
  return values;
}

template <class T>
class Case {
 public:
  explicit Case(const bench::Request &request)
      : request_(request), x_(shaped(x_values_, request.integer("rows"), request.integer("cols"))) {
    const std::string &variant = request.text("variant");
    if (variant == "scale") options_.scale = true;
    if (variant == "weights") options_.weights = weights_;
    if (variant == "every-2nd-row") spread(2, 1);
    if (variant == "every-2nd-column") spread(1, 2);
    if (variant == "tenfold") spread(10, 1);
    if (variant == "tenfold") x_ = shaped(x_values_, 10 * x_.rows, x_.cols);
    if (request.integer("threads") > 0) options_.threads = request.integer("threads");
  }

  bench::Reply run() {
    const std::string &job = request_.text("job");
    if (job == "pca") return pca();
    if (job == "stream") return stream();
    if (job == "svd") return svd();
    if (job == "ridge") return ridge();
    if (job == "loo" || job == "folds") return cross_validation(job == "folds");
    return one_row(job == "score");
  }

 private:
  scree::Output shaped(std::vector<T> &values, int64_t rows, int64_t cols) const {
    values.resize(static_cast<size_t>(rows * cols));
    return request_.row_major() ? scree::rows(values.data(), rows, cols) : scree::columns(values.data(), rows, cols);
  }

  // Repeats each entry down and across a larger matrix, and makes x the section that skips the repeats.
  void spread(int64_t down, int64_t across) {
    std::vector<T> values;
    const scree::Output whole = shaped(values, down * x_.rows, across * x_.cols);
    for (int64_t i = 0; i < whole.rows; ++i) {
      for (int64_t j = 0; j < whole.cols; ++j) {
        values[static_cast<size_t>((i * whole.row_stride) + (j * whole.col_stride))] = T(x_(i / down, j / across));
      }
    }
    x_values_ = std::move(values);
    x_ = scree::strided(x_values_.data(), x_.rows, x_.cols, down * whole.row_stride, across * whole.col_stride);
  }

  [[nodiscard]] scree::View section(int64_t first, int64_t count) const {
    return scree::strided(x_values_.data() + (first * x_.row_stride), count, x_.cols, x_.row_stride, x_.col_stride);
  }

  // Times `fit`, which returns a model, and describes the last model with `answer`.
  template <class Fit, class Answer>
  [[nodiscard]] bench::Reply timed(const Fit &fit, const Answer &answer) const {
    std::vector<decltype(fit())> last;
    bench::Reply reply = bench::measure(request_, [&] {
      last.clear();
      last.push_back(fit());
    });
    reply.setting = scree_route_name(last[0].route());
    reply.answer = answer(last[0]);
    return reply;
  }
  static std::vector<double> singular_values(const scree::Pca &model) { return flattened(model.singular_values()); }

  bench::Reply pca() {
    const double variance = request_.real("variance");
    std::vector<T> scores(static_cast<size_t>(x_.rows * (k_ > 0 ? k_ : std::min(x_.rows, x_.cols))));
    const auto fit = [&] {
      scree::Pca model = scree::Pca::fit(x_, k_, variance, options_);
      const int64_t k = model.size();
      model.scores(x_, request_.row_major() ? scree::rows(scores.data(), x_.rows, k)
                                            : scree::columns(scores.data(), x_.rows, k));
      return model;
    };
    return timed(fit, singular_values);
  }

  bench::Reply stream() {
    const int64_t batch = request_.integer("batch");
    const auto fit = [&] {
      scree::Stream rows(x_.cols);
      for (int64_t first = 0; first < x_.rows; first += batch) {
        rows.add(section(first, std::min(batch, x_.rows - first)), {}, {}, options_);
      }
      return rows.pca(k_, 0, options_);
    };
    return timed(fit, singular_values);
  }

  bench::Reply svd() {
    const int64_t k = k_ > 0 ? k_ : std::min(x_.rows, x_.cols);
    std::vector<T> u_values;
    std::vector<T> vt_values;
    std::vector<T> s(static_cast<size_t>(k));
    const scree::Output u = shaped(u_values, x_.rows, k);
    const scree::Output vt = shaped(vt_values, k, x_.cols);
    bench::Reply reply = bench::measure(request_, [&] { scree::svd(x_, u, s, vt, options_); });
    reply.setting = "-";  // scree_svd returns no model, and so no route
    reply.answer = flattened(s);
    return reply;
  }

  bench::Reply ridge() {
    return timed([&] { return scree::Ridge::fit(x_, y_, lambdas_[0], options_); },
                 [](const scree::Ridge &model) { return flattened(model.coef()); });
  }

  bench::Reply cross_validation(bool by_folds) {
    const int64_t count = request_.integer("folds");
    std::vector<int64_t> folds;
    for (int64_t i = 0; by_folds && i < x_.rows; ++i) folds.push_back(i * count / x_.rows);
    if (by_folds) options_.folds = folds;
    const auto least_error = [](const scree::Ridge &model) {
      const scree::Field errors = model.get(SCREE_RIDGE_CV_ERROR);
      std::vector<double> means(static_cast<size_t>(errors.rows));
      for (int64_t l = 0; l < errors.rows; ++l) {
        for (int64_t t = 0; t < errors.cols; ++t) means[size_t(l)] += errors(l, t) / double(errors.cols);
      }
      return std::vector{std::ranges::min(means)};
    };
    return timed([&] { return scree::Ridge::cv(x_, y_, lambdas_, options_); }, least_error);
  }

  bench::Reply one_row(bool score) {
    const scree::Pca components = scree::Pca::fit(x_, k_);
    const scree::Ridge regression = scree::Ridge::fit(x_, y_, lambdas_[0]);
    std::vector<T> values;
    const scree::Output out = shaped(values, 1, score ? k_ : y_.cols);
    const scree::View row = section(0, 1);
    const auto job = [&] { score ? components.scores(row, out) : regression.predict(row, out); };
    const int64_t before = allocations;
    job();
    const int64_t made = allocations - before;
    bench::Reply reply = bench::measure(request_, job);
    reply.allocations = made;
    reply.setting = "-";
    reply.answer = flattened(out);
    return reply;
  }

  bench::Request request_;
  int64_t k_ = request_.integer("k");
  std::vector<T> x_values_ = request_.array<T>("x");
  std::vector<T> y_values_ = request_.array<T>("y");
  std::vector<T> weights_ = request_.array<T>("weights");
  std::vector<double> lambdas_ = request_.array<double>("lambdas");
  scree::View x_;
  scree::View y_ = shaped(y_values_, x_.rows, request_.integer("targets"));
  scree::Options options_;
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
