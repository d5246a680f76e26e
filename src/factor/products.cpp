#include "factor/products.hpp"

#include "factor/summarize.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

template <class T>
struct Worker {
  typename Panels<T>::Scratch scratch;
  Matrix<T> product;
  Matrix<> sum;
  Matrix<T> term = {};  // the latest float products, which are added to `sum` in double
  Index terms = 0;

  // Where the next product goes.
  View<T> target() {
    if constexpr (std::is_same_v<T, float>) {
      if (term.empty()) term = Matrix<T>(sum.rows, sum.cols, Layout::rows);
      return term;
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
    const std::span<T> latest = term.flat();
    for (std::size_t i = 0; i < latest.size(); ++i) sum.data[i] += static_cast<double>(std::exchange(latest[i], T{}));
    terms = 0;
  }
};

template <class T>
Matrix<> total(const std::vector<std::unique_ptr<Worker<T>>> &workers) {
  for (const auto &worker : workers) worker->settle();
  for (std::size_t i = 1; i < workers.size(); ++i) add_to(workers[0]->sum, workers[i]->sum);
  return std::move(workers[0]->sum);
}

Crew crew_for_square(const Operand &a, const Job &job) {
  const double entries = real(a.length()) * real(a.width());
  return {job.threads, entries * (32 + real(a.width())), square(real(a.width())), entries};
}

template <class T>
Matrix<T> copy_panels(const Panels<T> &panels, Job &job) {
  Matrix<T> whole = Matrix<T>::block_of_columns(panels.length(), panels.width());
  job.run_with(
      job.threads.for_work(panels.flops(0)), panels.count(), [&] { return panels.scratch(); },
      [&](auto &scratch, Index panel) {
        const In<T> block = panels.get(panel, scratch);
        lapack::copy(block, whole.row_range(panels.first(panel), block.rows));
      });
  return whole;
}

}  // namespace

template <class T>
Matrix<> gram_of(const Operand &a, Job &job) {
  const Panels<T> panels =
      a.panels<T>(std::max<Index>(product_height(a.width(), sizeof(T)), a.cuts_across_memory() ? 256 : 0));
  const Crew crew = crew_for_square(a, job);
  return total(job.run_with(
      crew.workers, panels.count(),
      [&] { return Worker<T>{panels.scratch(), {}, Matrix<>(a.width(), a.width(), Layout::rows)}; },
      [&](Worker<T> &worker, Index panel) {
        lapack::gram<T>(panels.get(panel, worker.scratch), worker.target(), {true, crew.blas});
        worker.added(panels.height());
      }));
}

Matrix<> triangle_of(const Operand &a, Job &job) {
  const Panels<double> panels = a.panels<double>(product_height(a.width(), sizeof(double)));
  const Crew crew = crew_for_square(a, job);
  const auto workers = job.run_with(
      crew.workers, panels.count(),
      [&] {
        return Worker<double>{panels.scratch(), Matrix<>::unset(panels.height(), a.width()), {a.width(), a.width()}};
      },
      [&](Worker<double> &worker, Index panel) {
        const In<> block = panels.get(panel, worker.scratch);
        const View<double> by_columns = worker.product.row_range(0, block.rows);
        lapack::copy(block, by_columns);
        lapack::absorb_rows(worker.sum, by_columns, lapack::Shape::full, crew.blas);
      });
  for (std::size_t i = 1; i < workers.size(); ++i) {
    lapack::absorb_rows(workers[0]->sum, workers[i]->sum, lapack::Shape::triangle, job.threads);
  }
  return std::move(workers[0]->sum);
}

template <class T>
void for_each_product(const Operand &a, In<> w, Job &job, const std::function<void(Index, In<T>)> &take) {
  const Panels<T> panels = w.cols > 64 ? a.panels<T>(product_height(a.width(), sizeof(T))) : a.thin_panels<T>();
  const Matrix<T> factor = Matrix<T>::copy_of(w, Layout::rows);
  job.run_with(
      job.threads.for_work(panels.flops(w.cols)), panels.count(),
      [&] { return Worker<T>{panels.scratch(), Matrix<T>::unset(panels.height(), w.cols, Layout::rows), {}}; },
      [&](Worker<T> &worker, Index panel) {
        const In<T> block = panels.get(panel, worker.scratch);
        const View<T> product = worker.product.row_range(0, block.rows);
        lapack::multiply<T>(block, factor, product, {.ahead = panels.after(panel)});
        take(panels.first(panel), product);
      });
}

template <class T>
Matrix<> times(const Operand &a, In<> w, Job &job) {
  Matrix<> whole = Matrix<>::unset(a.length(), w.cols, Layout::rows);
  for_each_product<T>(a, w, job,
                      [&](Index first, In<T> block) { lapack::copy(block, whole.row_range(first, block.rows)); });
  return whole;
}

template <class T>
GramOperator<T>::GramOperator(const Operand &a, const Frame &frame) : panels_(a.thin_panels<T>()) {
  const Sample &sample = a.sample;
  const Transform &transform = a.transform;
  if (sample.rows() < sample.x.rows() || !transform.fits_float()) return;
  for (Index j = 0; j < frame.features; ++j) offset_ += square(transform.origin[j] * transform.unit[j]);
  offset_ = std::sqrt(offset_ * (frame.weight / sample.heaviest()));
  if (offset_ <= kMildOffset<T> * std::sqrt(frame.total_squares())) raw_ = sample.x.in_place<T>();
  if (!raw_) return;

  long_ = {Vector(sample.rows()), Vector(sample.rows(), 1)};
  for (Index i = 0; i < sample.rows(); ++i) long_.scale[i] = std::sqrt(sample.weight(i) / sample.heaviest());
  short_ = {transform.unit, transform.origin};
  if (a.cut == Cut::rows) return;
  std::swap(long_, short_);
  raw_ = raw_->transposed();
}

template <class T>
Matrix<> GramOperator<T>::times(In<> w, Job &job) const {
  const Matrix<T> factor = Matrix<T>::of(
      w.rows, w.cols, [&](Index i, Index j) { return w(i, j) * (raw_ ? short_.scale[i] : 1); }, Layout::rows);
  Vector shifted(w.cols);
  if (raw_) factor.for_each([&](Index i, Index j) { shifted[j] += short_.shift[i] * factor(i, j); });

  // The sums have one row more, for the product with the long side's shift.
  Matrix<> sum = total(job.run_with(
      job.threads.for_work(panels_.flops(2 * w.cols)), panels_.count(),
      [&] {
        return Worker<T>{raw_ ? typename Panels<T>::Scratch{} : panels_.scratch(),
                         Matrix<T>::unset(panels_.height(), w.cols, Layout::rows),
                         Matrix<>(w.rows + 1, w.cols, Layout::rows)};
      },
      [&](Worker<T> &worker, Index panel) {
        const Index first = panels_.first(panel);
        const In<T> block = raw_ ? raw_->row_range(first, std::min(panels_.height(), raw_->rows - first))
                                 : In<T>(panels_.get(panel, worker.scratch));
        const View<T> product = worker.product.row_range(0, block.rows);
        const simd::Ahead ahead = panels_.after(panel);
        lapack::multiply<T>(block, factor, product, {.ahead = ahead.half(0)});
        for (Index i = 0; raw_ && i < block.rows; ++i) {
          const double scale = long_.scale[first + i];
          const double shift = long_.shift[first + i];
          for (Index j = 0; j < w.cols; ++j) {
            product(i, j) = static_cast<T>((product(i, j) - shift * shifted[j]) * scale * scale);
            worker.sum(w.rows, j) += shift * product(i, j);
          }
        }
        lapack::multiply<T>(block.transposed(), product, worker.target().row_range(0, w.rows),
                            {true, kOneThread, ahead.half(1)});
        worker.added(block.rows);
      }));
  sum.rows = w.rows;
  if (raw_)
    sum.fill([&](Index i, Index j) { return (sum(i, j) - short_.shift[i] * *sum.at(w.rows, j)) * short_.scale[i]; });
  return sum;
}

template <class T>
Matrix<T> copy_of(const Operand &a, Job &job) {
  return copy_panels(a.panels<T>(panel_height(a.width() * Index{sizeof(T)}, 64)), job);
}

Matrix<> copy_targets(const Sample &sample, const Frame &frame, Job &job) {
  return copy_panels(Panels<double>(sample, sample.y, frame.target_transform(sample), Cut::rows, 64), job);
}

template Matrix<> gram_of<float>(const Operand &, Job &);
template Matrix<> gram_of<double>(const Operand &, Job &);
template void for_each_product<float>(const Operand &, In<>, Job &, const std::function<void(Index, In<float>)> &);
template void for_each_product<double>(const Operand &, In<>, Job &, const std::function<void(Index, In<double>)> &);
template Matrix<> times<float>(const Operand &, In<>, Job &);
template Matrix<> times<double>(const Operand &, In<>, Job &);
template class GramOperator<float>;
template class GramOperator<double>;
template Matrix<float> copy_of<float>(const Operand &, Job &);
template Matrix<double> copy_of<double>(const Operand &, Job &);

}  // namespace scree::core
