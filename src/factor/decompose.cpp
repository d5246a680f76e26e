#include "factor/decompose.hpp"

#include "factor/accuracy.hpp"
#include "factor/mixing.hpp"
#include "factor/plan.hpp"
#include "factor/summarize.hpp"
#include "lapack/svd.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// +1 or -1 for each column, so that its largest entry is positive. Entries this close to the largest tie with it, and
// the first wins, so that rounding does not decide. The margin is the same for float and double.
Vector signs_of(In<> v) {
  constexpr double kTie = 1 - 5e-4;
  Vector peak(v.cols);
  v.for_each([&](Index i, Index j) { peak[j] = std::max(peak[j], std::abs(v(i, j))); });
  Vector signs(v.cols);
  for (Index i = 0, left = v.cols; i < v.rows && left > 0; ++i) {
    for (Index j = 0; j < v.cols; ++j) {
      if (signs[j] != 0 || std::abs(v(i, j)) < kTie * peak[j]) continue;
      signs[j] = v(i, j) < 0 ? -1 : 1;
      --left;
    }
  }
  return signs;
}

void scale_columns(View<double> matrix, Values factors) {
  matrix.fill([&](Index i, Index j) { return matrix(i, j) * factors[j]; });
}

// Cholesky QR, twice. It changes each column only by earlier ones, and by no more than its own error.
bool reorthonormalize(View<double> vectors, Threads threads) {
  const Matrix<> r = Matrix<>::unset(vectors.cols, vectors.cols, Layout::rows);
  for (int round = 0; round < 2; ++round) {
    lapack::gram<double>(vectors, r, {.threads = threads});
    if (!lapack::cholesky(r, threads)) return false;
    const double magnified = lapack::inverse_norms(r, threads).of_factor;
    if (magnified > 1e6) return false;
    lapack::solve_upper_transposed(r, vectors.transposed(), threads);
    if (square(magnified) < 16 * real(vectors.cols)) break;
  }
  return true;
}

class Decomposer {
 public:
  Decomposer(const Source &source, const Preparation &preparation, const Wanted &wanted, Job &job, LeftSide left)
      : source_(source), preparation_(preparation), wanted_(wanted), job_(job), left_(left) {}

  Decomposition run() {
    if (source_.summary != nullptr) return std::move(*finish(of_triangular(*source_.summary)));
    const Sample &sample = *source_.sample;
    const Index shorter = std::min(sample.rows(), sample.features());
    const Index longer = std::max(sample.rows(), sample.features());
    const Plan plan = source_.forced ? Plan{} : plan_routes(longer, shorter, wanted_.expected(shorter));
    std::optional<Decomposition> done;

    if (plan.krylov && !wanted_.whole_curve) {
      done = in_float_or_double(
          sample, [&]<class T>(T) { return finish(spectrum_by_krylov<T>(sample, measured(job_), wanted_, job_)); });
    }
    job_.expect_passes(left_.u != nullptr || tall_cut(sample) == Cut::columns ? 2 : 1);
    if (!done && plan.gram) done = in_float_or_double(sample, [&]<class T>(T) { return finish(by_gram<T>()); });
    if (!done && plan.qr) done = finish(by_qr());
    if (done) return std::move(*done);
    // gesdd's passes are a small part of its work, and OpenMP's idle threads would go on spinning beside the BLAS's.
    Job alone = job_;
    alone.threads = kOneThread;
    return left_.own_type && sample.x.is_float() ? by_gesdd<float>(alone) : by_gesdd<double>(alone);
  }

 private:
  const Sample &sample() const { return *source_.sample; }

  // The frame, from a pass of its own unless a route has found it on its way.
  const Frame &measured(Job &job) {
    if (frame_.rows == 0) frame_ = summarize(sample(), Form::norms, job).frame(preparation_);
    return frame_;
  }

  Matrix<> factor_of(const Partial &summary) {
    frame_ = summary.frame(preparation_);
    return summary.feature_factor(frame_, frame_.sizes(), job_.threads);
  }

  Spectrum of_triangular(const Partial &summary) {
    const Matrix<> triangle = factor_of(summary);
    return spectrum_of_triangle(triangle, Cut::rows, frame_, wanted_, job_.threads);
  }

  template <class T>
  std::optional<Spectrum> by_gram() {
    const Cut cut = tall_cut(sample());
    Matrix<> gram;
    if (cut == Cut::rows) {
      Partial summary = summarize<T>(sample(), Form::gram, job_);
      gram = factor_of(summary);
      if (std::is_same_v<T, double>) gram_ = std::move(summary);
    } else {
      const Operand a(sample(), measured(job_), cut);
      if (std::is_same_v<T, float> && !a.transform.fits_float()) return std::nullopt;
      gram = gram_of<T>(a, job_);
    }
    return spectrum_of_gram(std::move(gram), cut, kEpsilonOf<T>, frame_, wanted_, job_.threads);
  }

  Spectrum by_qr() {
    if (tall_cut(sample()) == Cut::rows)
      return of_triangular(triangular_summary(sample(), job_, gram_ ? &*gram_ : nullptr));
    const Matrix<> triangle = triangle_of(Operand(sample(), measured(job_), Cut::columns), job_);
    return spectrum_of_triangle(triangle, Cut::columns, frame_, wanted_, job_.threads);
  }

  template <class T>
  Decomposition by_gesdd(Job &alone) {
    const Operand a(sample(), measured(alone), tall_cut(sample()));
    if (std::is_same_v<T, float> && !a.transform.fits_float()) return by_gesdd<double>(alone);
    const auto factor = !source_.forced && needs_mixing(a.width()) ? mixed_svd<T> : lapack::svd<T>;
    lapack::Svd<T> svd = factor([&] { return copy_of<T>(a, alone); }, wanted_.vectors, job_.threads);
    if (a.cut == Cut::columns) std::swap(svd.u, svd.v);
    Spectrum spectrum;
    spectrum.route = SCREE_ROUTE_GESDD;
    choose(spectrum, std::move(svd.d), frame_, wanted_.keep);
    if (!wanted_.vectors) return result(spectrum, {});
    Matrix<> v = Matrix<>::unset(frame_.features, spectrum.kept, Layout::rows);
    lapack::copy(svd.v.col_range(0, spectrum.kept), v);
    write_left(svd.u, fix_signs(v));
    return result(spectrum, std::move(v));
  }

  static Vector fix_signs(View<double> v) {
    Vector signs = signs_of(v);
    scale_columns(v, signs);
    return signs;
  }

  template <class T>
  void write_left(View<T> u, Values signs) const {
    if (left_.u == nullptr) return;
    left_.u->write(0, u.rows, [&](Index i, Index j) { return static_cast<double>(u(i, j)) * signs[j]; });
  }

  Decomposition result(Spectrum &spectrum, Matrix<> v) {
    return {std::move(frame_), std::move(spectrum.d), spectrum.kept, std::move(v), spectrum.route};
  }

  // Adds the vectors of the other side, A w / d, where they are wanted.
  std::optional<Decomposition> finish(std::optional<Spectrum> found) {
    if (!found) return std::nullopt;
    Spectrum &spectrum = *found;
    const bool has_right = spectrum.cut == Cut::rows;
    if (!wanted_.vectors) return result(spectrum, {});
    if (has_right) fix_signs(spectrum.vectors);
    if (has_right && left_.u == nullptr) return result(spectrum, std::move(spectrum.vectors));
    if (spectrum.kept == 0) return result(spectrum, Matrix<>(frame_.features, 0));

    const Operand a(sample(), frame_, spectrum.cut);
    const Values d = Values(spectrum.d).first(spectrum.kept);
    // Where d is rounding, so is A w, and any vector that is orthogonal to the others will do.
    const double floor = std::max(d[0] * 8 * kEpsilon, 2 * std::sqrt(spectrum.noise));
    const Index real_ones = std::ranges::count_if(d, [&](double value) { return value > floor; });
    const Matrix<> w = Matrix<>::of(
        a.width(), spectrum.kept, [&](Index i, Index j) { return j < real_ones ? spectrum.vectors(i, j) / d[j] : 0; });
    const bool use_float = spectrum.in_float && a.transform.fits_float();
    const bool orthonormal = real_ones == spectrum.kept && spectrum.noise + 8 * kEpsilon * d[0] * d.back() <=
                                                               2 * Tolerance(frame_.epsilon).value * square(d.back());
    if (has_right && orthonormal) {
      const auto write = [&](Index first, auto block) { left_.u->write(first, block.rows, block); };
      use_float ? for_each_product<float>(a, w, job_, write) : for_each_product<double>(a, w, job_, write);
      return result(spectrum, std::move(spectrum.vectors));
    }

    Matrix<> other = use_float ? times<float>(a, w, job_) : times<double>(a, w, job_);
    Random random(2);
    const double length = std::sqrt(real(other.rows));
    other.col_range(real_ones, other.cols - real_ones).fill([&](Index, Index) {
      return random.unit_variance() / length;
    });
    if (!orthonormal && !reorthonormalize(other, job_.threads)) return std::nullopt;
    if (has_right) {
      write_left(other, Vector(other.cols, 1));
      return result(spectrum, std::move(spectrum.vectors));
    }
    write_left(spectrum.vectors, fix_signs(other));
    return result(spectrum, std::move(other));
  }

  const Source &source_;
  const Preparation &preparation_;
  const Wanted &wanted_;
  Job &job_;
  LeftSide left_;
  Frame frame_;
  std::optional<Partial> gram_;
};

}  // namespace

Decomposition decompose(const Source &source, const Preparation &preparation, const Wanted &wanted, Job &job,
                        LeftSide left) {
  return Decomposer(source, preparation, wanted, job, left).run();
}

}  // namespace scree::core
