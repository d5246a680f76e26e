#include "operator/dense.hpp"

#include "base/error_model.hpp"
#include "lapack/svd.hpp"
#include "lapack/triangular.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

// TSQR's tree: the triangle of all the ranks' triangles.
void merge_triangles(Matrix<> &triangle, const Peers &peers, Threads threads) {
  if (peers.size() == 1) return;
  Matrix<> theirs = Matrix<>::unset(triangle.rows, triangle.cols);
  peers.reduce(std::as_writable_bytes(triangle.flat()), [&](std::span<std::byte>, std::span<const std::byte> from) {
    std::ranges::copy(from, std::as_writable_bytes(theirs.flat()).begin());
    lapack::absorb_rows(triangle, theirs, lapack::Shape::triangle, threads);
  });
}

}  // namespace

DenseOperator::DenseOperator(Sample sample, const Traits &known_traits, Preparation asked, const Standardization *known)
    : Operator(known_traits, std::move(asked)), sample_(std::move(sample)), is_fixed_(known != nullptr) {
  if (known != nullptr) standardization_ = *known;
}

void DenseOperator::forget() {
  std::apply([](auto &...products) { (products.reset(), ...); }, normal_products_);
  z_.reset();
}

void DenseOperator::standardize(const Summary &of_all_rows) {
  if (is_fixed_) return;
  forget();
  standardization_.emplace(of_all_rows, preparation, sample_.column_peers);
}

const Standardization &DenseOperator::standardization(Job &job) {
  if (!standardization_) standardize(merged(local_norms(job), sample_.row_peers, job.threads));
  return *standardization_;
}

const Standardized &DenseOperator::z(Job &job) {
  const Standardization &found = standardization(job);
  if (!z_) z_.emplace(sample_, found);
  return *z_;
}

template <class Use>
auto DenseOperator::in_precision(Precision precision, Job &job, Use use) {
  const Standardized &data = z(job);
  const bool single = precision == Precision::single && sample_.fits_float() && data.features.fits_float();
  return single ? use(data, float{}) : use(data, double{});
}

template <class T>
const NormalProduct<T> &DenseOperator::normal_product(Job &job) {
  auto &product = std::get<std::optional<NormalProduct<T>>>(normal_products_);
  if (product) return *product;
  // Where no other route could take over from Lanczos, it gets no errors that it might not bear.
  const double mild = traits.order() <= lapack::longest_short_side() ? kMildOffset<T> : 1;
  return product.emplace(z(job), traits.iteration_side, mild * std::sqrt(standardization_->total_squares));
}

Summary DenseOperator::local_norms(Job &job) { return summarize(sample_, Form::norms, job); }

Matrix<> DenseOperator::local_times(Side side, In<> w, Precision precision, Job &job) {
  return in_precision(precision, job,
                      [&]<class T>(const Standardized &data, T) { return core::times<T>(data, side, w, job); });
}

Matrix<> DenseOperator::local_normal_times(In<> w, Precision precision, Job &job) {
  return in_precision(precision, job,
                      [&]<class T>(const Standardized &, T) { return normal_product<T>(job).times(w, job); });
}

double DenseOperator::local_offset(Precision precision, Job &job) {
  return in_precision(precision, job,
                      [&]<class T>(const Standardized &, T) { return normal_product<T>(job).offset(); });
}

// Tall data is centred block by block, so one pass gives the means too.
Matrix<> DenseOperator::local_gram(Precision precision, Job &job) {
  if (!traits.is_tall()) {
    return in_precision(precision, job,
                        [&]<class T>(const Standardized &data, T) { return gram_of<T>(data, Side::rows, job); });
  }
  std::optional<Summary> in_float;
  if (precision == Precision::single && sample_.fits_float()) {
    in_float = unless_overflow([&] { return summarize<float>(sample_, Form::gram, job); });
  }
  if (!in_float && !gram_) gram_ = summarize(sample_, Form::gram, job);
  const Summary &summary = in_float ? *in_float : *gram_;
  if (!standardization_ || is_rough_) {
    sample_.row_peers.in_group() ? standardize(merged(summary.norms(), sample_.row_peers, job.threads))
                                 : standardize(summary);
    is_rough_ = precision == Precision::single;
  }
  return Factor(summary, *standardization_, job.threads).matrix;
}

Matrix<> DenseOperator::times(Side side, In<> w, Precision precision, Job &job) {
  Matrix<> product = local_times(side, w, precision, job);
  peers(side).sum(product.flat());
  return product;
}

void DenseOperator::for_each_product(Side side, In<> w, Precision precision, Job &job, const Take &take) {
  in_precision(precision, job,
               [&]<class T>(const Standardized &data, T) { core::for_each_product<T>(data, side, w, job, take); });
}

Matrix<> DenseOperator::normal_times(In<> w, Precision precision, Job &job) {
  Matrix<> product = local_normal_times(w, precision, job);
  peers(other(traits.iteration_side)).sum(product.flat());
  return product;
}

double DenseOperator::late_offset(Precision precision, Job &job) {
  double squares = square(local_offset(precision, job));
  peers(other(traits.iteration_side)).sum({&squares, 1});
  return std::sqrt(squares);
}

Matrix<> DenseOperator::gram_along(In<> w, Job &job) {
  Matrix<> inner = gram_of<double>(z(job), traits.short_side, job, w);
  peers(other(traits.short_side)).sum(inner.flat());
  return inner;
}

Reduction DenseOperator::gram(Precision precision, Job &job) {
  Matrix<> products = local_gram(precision, job);
  const Peers others = peers(other(traits.short_side));
  others.sum(products.flat());
  Reduction made = traits.is_tall() ? reduction_of(std::move(products)) : Reduction{std::move(products), targets(job)};
  made.epsilon = gram_epsilon(precision);
  others.greatest({&made.epsilon, 1});
  return made;
}

Reduction DenseOperator::gathered(Job &job) {
  const Side split = other(traits.short_side);
  const auto of_all_ranks = [&](In<> mine) {
    Matrix<> all(traits.length(split), mine.cols);
    lapack::copy(mine, all.row_range(peers(split).before(mine.rows), mine.rows));
    peers(split).sum(all.flat());
    return all;
  };
  Matrix<> x = of_all_ranks(copy_of(z(job), traits.short_side, job));
  return {std::move(x), traits.is_tall() ? of_all_ranks(targets(job)) : targets(job)};
}

Reduction DenseOperator::triangle(Job &job) {
  if (traits.splits_shorter_side()) return gathered(job);
  if (!traits.is_tall()) {
    Matrix<> r = triangle_of(z(job), Side::rows, job);
    merge_triangles(r, sample_.column_peers, job.threads);
    return {std::move(r), targets(job)};
  }
  const Summary summary =
      merged(triangular_summary(sample_, job, gram_ ? &*gram_ : nullptr), sample_.row_peers, job.threads);
  gram_.reset();
  standardize(summary);
  Factor factor(summary, *standardization_, job.threads);
  return reduction_of(std::move(factor.matrix), std::move(factor.residual));
}

Reduction DenseOperator::copy(Job &job) {
  gram_.reset();
  // These passes are a small part of gesdd's work, and OpenMP's idle threads would go on spinning beside the BLAS's.
  const Override one_thread(job.threads, kOneThread);
  Matrix<> tall = copy_of(z(job), traits.short_side, job);
  return {traits.is_tall() ? std::move(tall) : std::move(tall).flipped(), targets(job)};
}

Matrix<> DenseOperator::targets(Job &job) { return copy_of_targets(z(job), job); }

}  // namespace scree::core
