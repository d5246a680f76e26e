#include "operator/passes.hpp"

#include "lapack/triangular.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

template <class T>
struct Worker {
  typename Panels<T>::Scratch scratch;
  Matrix<T> product;
  Matrix<> sum;
  Matrix<T> latest = {};  // float products, which are added to `sum` in double
  Index terms = 0;

  // Where the next product goes.
  View<T> target() {
    if constexpr (std::is_same_v<T, float>) {
      if (latest.empty()) latest = Matrix<T>(sum.rows, sum.cols, Layout::rows);
      return latest;
    } else {
      return sum;
    }
  }

  // Counts rows that went into the target, and moves it to the sum before its rounding errors grow.
  void added(Index rows) {
    terms += rows;
    if (terms >= 256) settle();
  }

  void settle() {
    if constexpr (std::is_same_v<T, float>) {
      simd::double_kernels().widen(latest.data, latest.rows * latest.cols, sum.at(0, 0), true);
      std::ranges::fill(latest.flat(), 0);
    }
    terms = 0;
  }
};

// The total of what add(worker, panel) puts in each worker's target, which is rows x cols.
template <class T, class Add>
Matrix<> sum_over_panels(const Panels<T> &panels, Index rows, Index cols, Index product_cols, int workers, Job &job,
                         Add add, bool gathers = true) {
  const auto make = [&] {
    return Worker<T>{gathers ? panels.scratch() : typename Panels<T>::Scratch{},
                     Matrix<T>::unset(panels.height(), product_cols, Layout::rows), Matrix<>(rows, cols, Layout::rows)};
  };
  const auto parts = job.run_with(workers, panels.count(), make, [&](Worker<T> &worker, Index panel) {
    add(worker, panel);
    worker.added(panels.height());
  });
  if (parts.empty()) return {rows, cols, Layout::rows};
  for (const auto &part : parts) part->settle();
  for (std::size_t i = 1; i < parts.size(); ++i) add_to(parts[0]->sum, parts[i]->sum);
  return std::move(parts[0]->sum);
}

template <class T>
int start_pass(const Panels<T> &panels, Index columns, Job &job) {
  job.step(panels.flops(columns));
  return job.threads.for_work(panels.flops(columns));
}

template <class T>
Workers start_square_pass(const Panels<T> &panels, Index order, double flops, Job &job) {
  job.step(flops);
  return {job.threads, flops, square(real(order)), real(panels.length()) * real(panels.width())};
}

Matrix<> copy_panels(const Panels<double> &panels, Job &job) {
  Matrix<> whole = Matrix<>::block_of_columns(panels.length(), panels.width());
  if (whole.empty()) return whole;
  job.run_with(
      start_pass(panels, 0, job), panels.count(), [&] { return panels.scratch(); },
      [&](auto &scratch, Index panel) {
        const In<> block = panels.get(panel, scratch);
        lapack::copy(block, whole.row_range(panels.first(panel), block.rows));
      });
  return whole;
}

}  // namespace

Standardized::Standardized(const Sample &data, const Standardization &standardization)
    : sample(data), units_(standardization.mean.size()) {
  const double root = std::sqrt(sample.heaviest());
  for (Index j = 0; j < std::ssize(units_); ++j) units_[j] = standardization.to_z(j, root);
  const auto part = [&](Index first, Index count) {
    return Transform{Values(standardization.mean).subspan(first, count),
                     Values(standardization.mean_low).subspan(first, count), Values(units_).subspan(first, count)};
  };
  features = part(0, standardization.features);
  targets = part(standardization.features, standardization.targets());
}

template <class T>
Matrix<> gram_of(const Standardized &z, Side side, Job &job, std::optional<View<const double>> w) {
  const Index width = z.length(side);
  const Index order = w ? w->cols : width;
  const Panels<T> panels(z.sample, z.features, side,
                         std::max<Index>(product_height(width, sizeof(T)), z.cuts_across_memory(side) ? 256 : 0));
  const Matrix<T> factor = w ? Matrix<T>::copy_of(*w, Layout::rows) : Matrix<T>();
  const Workers workers =
      start_square_pass(panels, order, panels.flops(factor.cols) + real(panels.length()) * square(real(order)), job);
  return sum_over_panels(panels, order, order, factor.cols, workers.count, job, [&](Worker<T> &worker, Index panel) {
    View<T> block = panels.get(panel, worker.scratch);
    if (w) {
      lapack::multiply<T>(block, factor, worker.product.row_range(0, block.rows),
                          {false, workers.blas, panels.after(panel)});
      block = worker.product.row_range(0, block.rows);
    }
    lapack::gram<T>(block, worker.target(), {true, workers.blas});
  });
}

Matrix<> triangle_of(const Standardized &z, Side side, Job &job) {
  const Index order = z.length(side);
  const Panels<double> panels(z.sample, z.features, side, kQrHeight);
  const Workers workers = start_square_pass(panels, order, panels.flops(4 * order), job);
  const auto parts = job.run_with(
      workers.count, panels.count(),
      [&] {
        return Worker<double>{panels.scratch(), Matrix<>::block_of_columns(panels.height(), order), {order, order}};
      },
      [&](Worker<double> &worker, Index panel) {
        const In<> block = panels.get(panel, worker.scratch);
        const View<double> by_columns = worker.product.row_range(0, block.rows);
        lapack::copy(block, by_columns);
        lapack::absorb_rows(worker.sum, by_columns, lapack::Shape::full, workers.blas);
      });
  if (parts.empty()) return {order, order};
  for (std::size_t i = 1; i < parts.size(); ++i) {
    lapack::absorb_rows(parts[0]->sum, parts[i]->sum, lapack::Shape::triangle, job.threads);
  }
  return std::move(parts[0]->sum);
}

template <class T>
void for_each_product(const Standardized &z, Side side, In<> w, Job &job, const Operator::Take &take) {
  const Panels<T> panels = z.panels<T>(side, w.cols);
  const Matrix<T> factor = Matrix<T>::copy_of(w, Layout::rows);
  job.run_with(
      start_pass(panels, w.cols, job), panels.count(),
      [&] {
        return Worker<T>{panels.scratch(), Matrix<T>::unset(panels.height(), w.cols, Layout::rows),
                         Matrix<>::unset(std::is_same_v<T, float> ? panels.height() : 0, w.cols, Layout::rows)};
      },
      [&](Worker<T> &worker, Index panel) {
        const In<T> block = panels.get(panel, worker.scratch);
        const View<T> product = worker.product.row_range(0, block.rows);
        lapack::multiply<T>(block, factor, product, {.ahead = panels.after(panel)});
        if constexpr (std::is_same_v<T, float>) {
          simd::double_kernels().widen(product.data, block.rows * w.cols, worker.sum.at(0, 0), false);
          take(panels.first(panel), worker.sum.row_range(0, block.rows));
        } else {
          take(panels.first(panel), product);
        }
      });
}

template <class T>
Matrix<> times(const Standardized &z, Side side, In<> w, Job &job) {
  const Index length = z.length(other(side));
  if (z.length(side) <= 4 * length) {
    Matrix<> whole = Matrix<>::unset(length, w.cols, Layout::rows);
    for_each_product<T>(z, side, w, job,
                        [&](Index first, In<> block) { lapack::copy(block, whole.row_range(first, block.rows)); });
    return whole;
  }
  // A's rows are too long for a panel, so its columns are taken in turn.
  const Panels<T> panels = z.panels<T>(other(side), w.cols);
  return sum_over_panels(
      panels, length, w.cols, w.cols, start_pass(panels, w.cols, job), job, [&](Worker<T> &worker, Index panel) {
        const In<T> block = panels.get(panel, worker.scratch);
        const View<T> part = worker.product.row_range(0, block.rows);
        lapack::copy(w.row_range(panels.first(panel), block.rows), part);
        lapack::multiply<T>(block.transposed(), part, worker.target(), {true, kOneThread, panels.after(panel)});
      });
}

Matrix<> copy_of(const Standardized &z, Side side, Job &job) {
  return copy_panels({z.sample, z.features, side, panel_height(z.length(side) * Index{sizeof(double)}, 64)}, job);
}

Matrix<> copy_of_targets(const Standardized &z, Job &job) {
  if (z.sample.targets() == 0) return {z.sample.rows(), 0};
  return copy_panels(Panels<double>::of_targets(z.sample, z.targets, 64), job);
}

Axis::Axis(const Standardized &z, Side side)
    : factor(side == Side::rows ? z.sample.x.rows() : z.sample.x.cols()), shift(factor.size()) {
  const Sample &sample = z.sample;
  const Range used = side == Side::rows ? sample.row_range() : sample.column_range();
  for (Index i = 0; i < used.count; ++i) {
    factor[used[i]] = side == Side::rows ? std::sqrt(sample.weight(used[i]) / sample.heaviest()) : z.features.unit[i];
    shift[used[i]] = side == Side::rows ? 1 : z.features.origin[i];
  }
}

double Axis::shift_norm() const {
  return weighted_norms(as_column(shift), [&](Index i) { return factor[i]; })[0];
}

template <class T>
NormalProduct<T>::NormalProduct(const Standardized &z, Side side, double most_offset)
    : panels_(z.panels<T>(side, kBlock)) {
  const std::optional<View<const T>> x = z.sample.x.in_place<T>();
  if (!x || z.sample.row_picks || z.sample.column_picks || !z.features.fits_float()) return;
  Raw raw{side == Side::columns ? *x : x->transposed(), {z, other(side)}, {z, side}, 0};
  raw.offset = raw.along.shift_norm() * raw.across.shift_norm();
  if (raw.offset <= most_offset) raw_ = std::move(raw);
}

template <class T>
Matrix<> NormalProduct<T>::times(In<> w, Job &job) const {
  const Matrix<T> factor = Matrix<T>::of(
      w.rows, w.cols, [&](Index i, Index j) { return w(i, j) * (raw_ ? raw_->across.factor[i] : 1); }, Layout::rows);
  Vector shifted(w.cols);
  if (raw_) factor.for_each([&](Index i, Index j) { shifted[j] += raw_->across.shift[i] * factor(i, j); });

  // The sum's last row takes the product with the shift.
  const auto add = [&](Worker<T> &worker, Index panel) {
    const Index first = panels_.first(panel);
    const In<T> block = raw_ ? raw_->a.row_range(first, std::min(panels_.height(), raw_->a.rows - first))
                             : In<T>(panels_.get(panel, worker.scratch));
    const View<T> product = worker.product.row_range(0, block.rows);
    const simd::Ahead ahead = panels_.after(panel);
    lapack::multiply<T>(block, factor, product, {.ahead = ahead.half(0)});
    if (raw_) raw_->along.centre(first, shifted, product, worker.sum.flat().last(w.cols));
    lapack::multiply<T>(block.transposed(), product, worker.target().row_range(0, w.rows),
                        {true, kOneThread, ahead.half(1)});
  };
  Matrix<> sum =
      sum_over_panels(panels_, w.rows + 1, w.cols, w.cols, start_pass(panels_, 2 * w.cols, job), job, add, !raw_);
  sum.rows = w.rows;
  if (!raw_) return sum;
  const Axis &across = raw_->across;
  sum.fill([&](Index i, Index j) { return (sum(i, j) - across.shift[i] * *sum.at(w.rows, j)) * across.factor[i]; });
  return sum;
}

template Matrix<> gram_of<float>(const Standardized &, Side, Job &, std::optional<View<const double>>);
template Matrix<> gram_of<double>(const Standardized &, Side, Job &, std::optional<View<const double>>);
template void for_each_product<float>(const Standardized &, Side, In<>, Job &, const Operator::Take &);
template void for_each_product<double>(const Standardized &, Side, In<>, Job &, const Operator::Take &);
template Matrix<> times<float>(const Standardized &, Side, In<>, Job &);
template Matrix<> times<double>(const Standardized &, Side, In<>, Job &);
template class NormalProduct<float>;
template class NormalProduct<double>;

}  // namespace scree::core
