#include "proof/quad.hpp"

#ifdef SCREE_HAS_QUADMATH
#include <boost/multiprecision/float128.hpp>
#else
#include <boost/multiprecision/cpp_bin_float.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "support/random.hpp"

namespace scree_test {
namespace {

#ifdef SCREE_HAS_QUADMATH
using Quad = boost::multiprecision::float128;
#else
using Quad = boost::multiprecision::cpp_bin_float_quad;
#endif
using Row = std::vector<Quad>;
using Rows = std::vector<Row>;

constexpr double orthogonal_enough = 1e-62;  // a squared cosine
constexpr double rounding_level = 1e-60;     // a share of the sum of squares, below which a direction is empty
constexpr int most_sweeps = 80;

Quad dot(const Row &a, const Row &b, Index count) {
  return std::inner_product(a.begin(), a.begin() + count, b.begin(), Quad(0));
}

// The rows [x y] of positive weight.
struct Data {
  Index p = 0;
  Index t = 0;
  Rows rows;
  Row weights;
  std::vector<Real> folds;

  [[nodiscard]] Index n() const { return std::ssize(rows); }
  [[nodiscard]] Quad total_weight() const { return std::accumulate(weights.begin(), weights.end(), Quad(0)); }

  // Summed about the first row, so that a constant column's mean is exact.
  [[nodiscard]] Row means() const {
    Row result(p + t);
    const Quad total = total_weight();
    for (Index j = 0; j < p + t; ++j) {
      for (Index i = 1; i < n(); ++i) result[j] += weights[i] * (rows[i][j] - rows[0][j]);
      result[j] = result[j] / total + rows[0][j];
    }
    return result;
  }

  [[nodiscard]] Quad sum_of_squares(Index j, const Quad &about) const {
    Quad total = 0;
    for (Index i = 0; i < n(); ++i) total += weights[i] * (rows[i][j] - about) * (rows[i][j] - about);
    return total;
  }

  void subtract(const Row &origin) {
    for (Row &row : rows) std::ranges::transform(row, origin, row.begin(), std::minus{});
  }
};

Data widen(const Problem &problem, const Matrix &folds) {
  Data data{.p = problem.x.cols(), .t = problem.y.cols(), .rows = {}, .weights = {}, .folds = {}};
  const Matrix weights = problem.row_weights();
  for (Index i = 0; i < problem.x.rows(); ++i) {
    if (weights[i] == 0) continue;
    Row &row = data.rows.emplace_back();
    for (Index j = 0; j < data.p; ++j) row.emplace_back(problem.x(i, j));
    for (Index j = 0; j < data.t; ++j) row.emplace_back(problem.y(i, j));
    data.weights.emplace_back(weights[i]);
    data.folds.push_back(folds.empty() ? 0 : folds[i]);
  }
  // The difference of two doubles of like size is exact, so an offset is gone before anything is rounded.
  if (problem.center) data.subtract(Row(data.rows[0]));
  return data;
}

// Divides x by its standard deviations, if the problem asks for that, and returns the divisors.
Row standardise(Data &data, bool scale) {
  Row scales(data.p, 1);
  if (!scale) return scales;
  const Row means = data.means();
  const Quad divisor = data.total_weight() - dot(data.weights, data.weights, data.n()) / data.total_weight();
  for (Index j = 0; j < data.p; ++j) {
    const Quad squares = data.sum_of_squares(j, means[j]);
    if (squares > 0) scales[j] = sqrt(squares / divisor);
    for (Row &row : data.rows) row[j] /= scales[j];
  }
  return scales;
}

// The entries are sized so that the part of the change within any m directions, the part that matters, has that length.
void apply(Nudge nudge, Data &data, bool center) {
  if (nudge.size == 0) return;
  Random random(nudge.seed);
  const Row means = center ? data.means() : Row(data.p + data.t);
  for (Index j = 0; j < data.p + data.t; ++j) {
    const Quad step = Quad(nudge.size) * sqrt(data.sum_of_squares(j, means[j]) / std::min(data.n(), data.p));
    for (Index i = 0; i < data.n(); ++i) data.rows[i][j] += step * random.normal() / sqrt(data.weights[i]);
  }
}

// The p rows [R Q^T y], by modified Gram-Schmidt, whose R is as good as Householder's.
Rows triangle(Rows rows, Index p) {
  const Index width = std::ssize(rows[0]);
  Rows factor(p, Row(width));
  for (Index j = 0; j < p; ++j) {
    Row &products = factor[j];
    for (const Row &row : rows) {
      for (Index l = j; l < width; ++l) products[l] += row[j] * row[l];
    }
    const Quad squares = products[j];
    if (squares == 0) continue;
    for (Row &row : rows) {
      const Quad multiple = row[j] / squares;
      for (Index l = j + 1; l < width; ++l) row[l] -= multiple * products[l];
    }
    const Quad length = sqrt(squares);
    for (Quad &entry : products) entry /= length;
  }
  return factor;
}

// Jacobi's rotation, which makes the first p entries of two rows orthogonal. False if they already are.
bool rotate(Row &a, Row &b, Quad &a_squares, Quad &b_squares, Index p) {
  const Quad cross = dot(a, b, p);
  if (cross * cross <= orthogonal_enough * a_squares * b_squares) return false;
  const Quad cotangent = (b_squares - a_squares) / (2 * cross);  // of twice the angle
  const Quad tangent = (cotangent < 0 ? -1 : 1) / (abs(cotangent) + sqrt(1 + cotangent * cotangent));
  const Quad cosine = 1 / sqrt(1 + tangent * tangent);
  const Quad sine = cosine * tangent;
  for (std::size_t l = 0; l < a.size(); ++l) {
    const Quad first = a[l];
    a[l] = cosine * first - sine * b[l];
    b[l] = sine * first + cosine * b[l];
  }
  a_squares -= tangent * cross;
  b_squares += tangent * cross;
  return true;
}

// x = U D V^T, held as the rows [d v^T, u^T y] with d > 0, largest first. Only rotations from the left touch the data,
// so the result is as accurate in a column of small units as in one of large units.
class Fit {
 public:
  Fit(Data data, bool center) : p_(data.p), t_(data.t), means_(center ? data.means() : Row(p_ + t_)) {
    data.subtract(means_);
    for (Index i = 0; i < data.n(); ++i) {
      const Quad root_weight = sqrt(data.weights[i]);
      for (Quad &entry : data.rows[i]) entry *= root_weight;
    }
    directions_ = data.n() > p_ ? triangle(std::move(data.rows), p_) : std::move(data.rows);
    for (int sweeps = 0; sweep(); ++sweeps) {
      if (sweeps == most_sweeps) throw std::logic_error("the reference did not converge");
    }
  }

  [[nodiscard]] Index rank() const { return std::ssize(directions_); }
  [[nodiscard]] const Row &direction(Index k) const { return directions_[k]; }
  [[nodiscard]] const Quad &squared_value(Index k) const { return squares_[k]; }
  void truncate(Index count) { directions_.resize(std::min(count, rank())); }

  // beta = sum of v d / (d^2 + lambda) u^T y, as a row for each target.
  [[nodiscard]] Rows coefficients(const Quad &lambda) const {
    Rows beta(t_, Row(p_));
    for (Index k = 0; k < rank(); ++k) {
      for (Index target = 0; target < t_; ++target) {
        const Quad along = directions_[k][p_ + target] / (squares_[k] + lambda);
        for (Index j = 0; j < p_; ++j) beta[target][j] += along * directions_[k][j];
      }
    }
    return beta;
  }

  [[nodiscard]] Row centred(Row row) const {
    std::ranges::transform(row, means_, row.begin(), std::minus{});
    return row;
  }

 private:
  bool sweep() {
    std::ranges::sort(directions_, std::greater{}, [&](const Row &row) { return dot(row, row, p_); });
    squares_.clear();
    for (const Row &row : directions_) squares_.push_back(dot(row, row, p_));
    const Quad floor = rounding_level * std::accumulate(squares_.begin(), squares_.end(), Quad(0));
    truncate(std::ranges::count_if(squares_, [&](const Quad &squares) { return squares > floor; }));
    bool rotated = false;
    for (Index i = 0; i < rank(); ++i) {
      for (Index j = i + 1; j < rank(); ++j) {
        rotated |= rotate(directions_[i], directions_[j], squares_[i], squares_[j], p_);
      }
    }
    return rotated;
  }

  Index p_;
  Index t_;
  Row means_;
  Rows directions_;
  Row squares_;
};

// Adds w (e / divisor)^2 for one centred row to each target's total.
void add_errors(Row &totals, const Row &row, const Rows &beta, const Quad &weight, const Quad &divisor) {
  const Index p = std::ssize(beta[0]);
  for (std::size_t target = 0; target < beta.size(); ++target) {
    const Quad error = (row[p + target] - dot(row, beta[target], p)) / divisor;
    totals[target] += weight * error * error;
  }
}

// Explicit refits.
Rows fold_errors(const Data &data, bool center, const Matrix &lambdas) {
  Rows totals(lambdas.size(), Row(data.t));
  for (const Real id : std::set(data.folds.begin(), data.folds.end())) {
    Data rest{.p = data.p, .t = data.t, .rows = {}, .weights = {}, .folds = {}};
    for (Index i = 0; i < data.n(); ++i) {
      if (data.folds[i] == id) continue;
      rest.rows.push_back(data.rows[i]);
      rest.weights.push_back(data.weights[i]);
    }
    const Fit fit(std::move(rest), center);
    for (Index l = 0; l < lambdas.size(); ++l) {
      const Rows beta = fit.coefficients(Quad(lambdas[l]));
      for (Index i = 0; i < data.n(); ++i) {
        if (data.folds[i] == id) add_errors(totals[l], fit.centred(data.rows[i]), beta, data.weights[i], 1);
      }
    }
  }
  return totals;
}

// Leave-one-out divides each residual by 1 - h, where h is the row's leverage; GCV takes the mean leverage for h.
Rows leverage_errors(const Data &data, bool center, const Matrix &lambdas, bool mean_leverage) {
  const Fit fit(data, center);
  const Quad intercept_share = center ? 1 / data.total_weight() : Quad(0);
  Rows centred;
  Rows scores;  // squared: (x . v)^2
  for (const Row &row : data.rows) {
    centred.push_back(fit.centred(row));
    Row &score = scores.emplace_back();
    for (Index k = 0; k < fit.rank(); ++k) {
      const Quad along = dot(centred.back(), fit.direction(k), data.p);
      score.push_back(along * along / fit.squared_value(k));
    }
  }
  Rows totals(lambdas.size(), Row(data.t));
  for (Index l = 0; l < lambdas.size(); ++l) {
    Row filter;
    for (Index k = 0; k < fit.rank(); ++k) filter.push_back(1 / (fit.squared_value(k) + Quad(lambdas[l])));
    Row leverage;
    for (Index i = 0; i < data.n(); ++i) {
      leverage.push_back(data.weights[i] * (intercept_share + dot(scores[i], filter, fit.rank())));
    }
    if (mean_leverage) leverage.assign(data.n(), std::accumulate(leverage.begin(), leverage.end(), Quad(0)) / data.n());
    const Rows beta = fit.coefficients(Quad(lambdas[l]));
    for (Index i = 0; i < data.n(); ++i) add_errors(totals[l], centred[i], beta, data.weights[i], 1 - leverage[i]);
  }
  return totals;
}

}  // namespace

Spectrum quad_spectrum(const Problem &problem) {
  Data data = widen(problem, {});
  standardise(data, problem.scale);
  const Index m = std::min(data.n(), data.p);
  const Fit fit(data, problem.center);
  Spectrum spectrum{Matrix::filled(m, 1, 0), Matrix::filled(m, data.p, 0)};
  for (Index k = 0; k < fit.rank(); ++k) {
    const Quad value = sqrt(fit.squared_value(k));
    spectrum.s[k] = static_cast<Real>(value);
    for (Index j = 0; j < data.p; ++j) spectrum.vt(k, j) = static_cast<Real>(fit.direction(k)[j] / value);
  }
  return spectrum;
}

Matrix quad_coefficients(const Problem &problem, Real lambda, Nudge nudge) {
  Data data = widen(problem, {});
  const Row scales = standardise(data, problem.scale);
  // Least squares jumps where the rank does, so a nudge must not raise it.
  const Index rank = lambda == 0 && nudge.size > 0 ? Fit(data, problem.center).rank() : data.p;
  apply(nudge, data, problem.center);
  Fit fit(data, problem.center);
  fit.truncate(rank);
  const Rows beta = fit.coefficients(Quad(lambda));
  return Matrix::generate(data.p, data.t,
                          [&](Index j, Index target) { return static_cast<Real>(beta[target][j] / scales[j]); });
}

Matrix quad_cv_errors(const Problem &problem, const Matrix &lambdas, std::int32_t method, const Matrix &folds,
                      Nudge nudge) {
  Data data = widen(problem, folds);
  standardise(data, problem.scale);
  apply(nudge, data, problem.center);
  const Rows totals = method == SCREE_CV_FOLDS ? fold_errors(data, problem.center, lambdas)
                                               : leverage_errors(data, problem.center, lambdas, method == SCREE_CV_GCV);
  const Quad weight = data.total_weight();
  return Matrix::generate(lambdas.size(), data.t,
                          [&](Index l, Index target) { return static_cast<Real>(totals[l][target] / weight); });
}

}  // namespace scree_test
