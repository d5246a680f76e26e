// Applies each conversion of docs/conversions.md, and compares Scree's answer with the one that record.sh stored.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <numeric>
#include <scree/scree.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Numbers = std::vector<double>;
using scree::Pca;
using scree::Ridge;

constexpr int64_t rows = 24;
constexpr int64_t cols = 4;
constexpr double n = rows;
constexpr double their_lambda = 3;
constexpr double tolerance = 1e-9;

Numbers read_numbers(std::istream &&in) { return {std::istream_iterator<double>(in), {}}; }

Numbers read_table() {
  Numbers table = read_numbers(std::ifstream("data.txt"));
  if (table.size() != rows * (cols + 2)) throw std::runtime_error("data.txt is missing or has the wrong size");
  return table;
}

Numbers joined(std::initializer_list<scree::View> parts) {
  Numbers all;
  for (const scree::View &part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Numbers times(double factor, Numbers values) {
  for (double &value : values) value *= factor;
  return values;
}

double sum(const Numbers &values) { return std::accumulate(values.begin(), values.end(), 0.0); }
double dot(const Numbers &a, const Numbers &b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// The standard deviation that divides by the sum of the weights.
double spread(Numbers values, const Numbers &weights) {
  const double mean = dot(values, weights) / sum(weights);
  for (double &value : values) value = (value - mean) * (value - mean);
  return std::sqrt(dot(values, weights) / sum(weights));
}

struct Trial {
  Numbers table = read_table();
  scree::View x = scree::strided(table.data(), rows, cols, cols + 2, 1);
  Numbers y = column(cols);
  Numbers w = column(cols + 1);
  std::map<std::string, Numbers> unchecked;
  int failures = 0;

  Trial() {
    std::ifstream outputs("outputs.txt");
    for (std::string name, rest; outputs >> name && std::getline(outputs, rest);) {
      if (name != "#") unchecked[name] = read_numbers(std::istringstream(rest));
    }
  }

  Numbers column(int64_t col) { return joined({scree::strided(table.data() + col, rows, 1, cols + 2, 1)}); }

  Numbers take(const std::string &name) {
    Numbers values = unchecked.at(name);
    unchecked.erase(name);
    return values;
  }

  void expect(const std::string &name, const Numbers &ours) {
    const auto close = [](double a, double b) { return std::abs(a - b) <= tolerance * std::abs(b); };
    const bool agrees = std::ranges::equal(ours, take(name), close);
    std::printf("%-34s %s\n", name.c_str(), agrees ? "agrees" : "DIFFERS");
    failures += agrees ? 0 : 1;
  }

  void expect_fit(const std::string &name, double lambda, const scree::Options &options = {}) {
    const Ridge ridge = Ridge::fit(x, y, lambda, options);
    expect(name, joined({ridge.get(SCREE_RIDGE_INTERCEPT), ridge.coef()}));
  }

  [[nodiscard]] Ridge gcv(double lambda, scree::Options options) const {
    options.cv = SCREE_CV_GCV;
    return Ridge::cv(x, y, Numbers{lambda}, options);
  }
};

void scikit_learn(Trial &t) {
  const scree::View head = scree::strided(t.table.data(), 3, cols, cols + 2, 1);
  t.expect_fit("sklearn.ridge", their_lambda);
  t.expect_fit("sklearn.ridge_weighted", their_lambda, {.weights = t.w});
  t.expect_fit("sklearn.elastic_net", n * their_lambda);
  t.expect("sklearn.scaled_ridge_predictions",
           Ridge::fit(t.x, t.y, their_lambda * (n - 1) / n, {.scale = true}).predict(head).values());
  const Ridge search = Ridge::cv(t.x, t.y, Numbers{0.1, 3, 50});
  t.expect("sklearn.ridge_cv", joined({search.get(SCREE_RIDGE_LAMBDA), search.get(SCREE_RIDGE_CV_ERROR)}));

  const double total = sum(t.w);
  const Ridge weighted = Ridge::cv(t.x, t.y, {0.1, 3, 50}, {.weights = t.w});
  t.expect("sklearn.ridge_cv_weighted",
           joined({weighted.get(SCREE_RIDGE_LAMBDA), times(total / n, joined({weighted.get(SCREE_RIDGE_CV_ERROR)}))}));
  const double lambda = their_lambda * (1 - (dot(t.w, t.w) / (total * total)));
  t.expect("sklearn.scaled_ridge_weighted",
           Ridge::fit(t.x, t.y, lambda, {.scale = true, .weights = t.w}).predict(head).values());

  const Pca pca = Pca::fit(t.x, 0, 0.95, {.whiten = true});
  t.expect("sklearn.pca", joined({pca.variance(), pca.variance_ratio(), pca.components(), pca.scores(head)}));
  t.expect("sklearn.scaled_pca_variance",
           times(n / (n - 1), joined({Pca::fit(t.x, 0, 0, {.scale = true}).variance()})));
  t.expect("sklearn.truncated_svd", joined({Pca::fit(t.x, 2, 0, {.center = false}).components()}));
  for (const std::string side : {"below", "above"}) {
    const double threshold = t.take("sklearn.threshold_" + side).at(0);
    t.expect("sklearn.support_" + side, joined({scree::select_columns(t.x, threshold * n / (n - 1))}));
  }
}

void r(Trial &t) {
  const double lambda = their_lambda * (n - 1) / n;
  t.expect_fit("r.lm_ridge", lambda, {.scale = true});
  const Ridge ridge = t.gcv(lambda, {.scale = true});
  const double left = n - ridge.df();
  t.expect("r.lm_ridge_gcv", {ridge.get(SCREE_RIDGE_CV_ERROR)(0) * std::pow((left - 1) / left, 2) / n});

  const Ridge lm = Ridge::fit(t.x, t.y, 0, {.weights = t.w, .statistics = true, .leverage = true});
  t.expect("r.lm", joined({lm.get(SCREE_RIDGE_INTERCEPT), lm.coef(), lm.get(SCREE_RIDGE_INTERCEPT_SE),
                           lm.get(SCREE_RIDGE_COEF_SE), lm.get(SCREE_RIDGE_RESIDUAL_VARIANCE), lm.get(SCREE_RIDGE_R2),
                           lm.get(SCREE_RIDGE_LEVERAGE)}));

  // R's signs are arbitrary, so magnitudes are compared.
  const Pca pca = Pca::fit(t.x, 0, 0, {.scale = true});
  Numbers magnitudes = joined({pca.variance(), pca.components()});
  for (double &value : magnitudes) value = std::abs(value);
  t.expect("r.prcomp", magnitudes);
  t.expect("r.princomp", times((n - 1) / n, joined({Pca::fit(t.x).variance()})));
}

void glmnet(Trial &t) {
  const double plain = their_lambda / spread(t.y, Numbers(rows, 1));
  const double weighted = their_lambda / spread(t.y, t.w);
  const double total = sum(t.w);
  t.expect_fit("glmnet.default", (n - 1) * plain, {.scale = true});
  t.expect_fit("glmnet.weighted", (total - (dot(t.w, t.w) / total)) * weighted, {.scale = true, .weights = t.w});
  t.expect_fit("glmnet.unscaled", n * plain);
  t.expect_fit("glmnet.unscaled_weighted", total * weighted, {.weights = t.w});
  t.expect_fit("glmnet.no_intercept", n * their_lambda / std::sqrt(dot(t.y, t.y) / n), {.center = false});
  const Numbers factors{0, 1, 2, 5};
  t.expect_fit("glmnet.penalty", (n - 1) * plain, {.scale = true, .penalty = times(cols / sum(factors), factors)});
}

void gsl(Trial &t) {
  const double lambda = their_lambda * their_lambda;
  t.expect_fit("gsl.solve", lambda, {.center = false});
  t.expect("gsl.gcv", {t.gcv(lambda, {.center = false}).get(SCREE_RIDGE_CV_ERROR)(0) / n});
  t.expect_fit("gsl.general", lambda,
               {.center = false, .weights = t.w, .penalty = Numbers{0.5 * 0.5, 1, 2 * 2, 5 * 5}});
}

}  // namespace

int main() {
  Trial trial;
  for (const auto compare : {scikit_learn, r, glmnet, gsl}) compare(trial);
  for (const auto &line : trial.unchecked) std::printf("%-34s NOT CHECKED\n", line.first.c_str());
  return trial.failures == 0 && trial.unchecked.empty() ? 0 : 1;
}
