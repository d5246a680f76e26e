#include "models/row_map.hpp"

#include "factor/summarize.hpp"

namespace scree::core {
namespace {

template <class T, class Use>
void map_blocks(const Table &in, const Transform &transform, In<T> matrix, Threads threads, Use use) {
  struct Worker {
    typename Panels<T>::Scratch scratch;
    Matrix<T> product;
  };
  const Sample sample(in);
  const Index widest = std::max(matrix.rows, matrix.cols);
  const bool is_thin = std::min(matrix.rows, matrix.cols) <= 64;
  const Index height = is_thin ? panel_height(widest * Index{sizeof(T)}, in.is_column_major() ? 64 : 16)
                               : product_height(widest, sizeof(T));
  const Panels<T> panels(sample, sample.x, transform, Cut::rows, height);
  Job(threads).run_with(
      threads.for_work(panels.flops(matrix.cols) + 32 * real(in.rows()) * real(matrix.cols)), panels.count(),
      [&] { return Worker{panels.scratch(), Matrix<T>::unset(panels.height(), matrix.cols, Layout::rows)}; },
      [&](Worker &worker, Index panel) {
        const In<T> z = panels.get(panel, worker.scratch);
        const View<T> product = worker.product.row_range(0, z.rows);
        lapack::multiply<T>(z, matrix, product, {.ahead = panels.after(panel)});
        use(panels.first(panel), worker.scratch.block.row_range(0, z.rows), product);
      });
}

template <class T>
void write_block(const RowMap &map, const Table &out, Index first, In<T> product) {
  const double *const gain = map.gain.data();
  const double *const bias = map.bias.data();
  out.write(first, product.rows, [=](Index i, Index j) {
    return static_cast<double>(product.data[i * product.row_stride + j]) * gain[j] + bias[j];
  });
}

// A few rows are mapped on the stack, since an allocation would take as long as the arithmetic.
constexpr Index kStackEntries = 1024;

void map_on_stack(const RowMap &map, const Table &in, const Table &out) {
  std::array<double, kStackEntries> left;   // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<double, kStackEntries> right;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const RowRange rows{0, in.rows()};
  const View<double> z{left.data(), in.rows(), in.cols(), in.cols(), 1};
  const View<double> product{right.data(), in.rows(), out.cols(), out.cols(), 1};
  const Transform &terms = map.transform;
  if (!simd::kernels<double>().standardize(in.read(rows, 0, z),
                                           {terms.origin.data(), terms.offset.data(), terms.unit.data()}, nullptr, z)) {
    Sample(in).fail_on(rows);
  }
  lapack::multiply<double>(z, map.matrix, product);
  write_block<double>(map, out, 0, product);
}

// Float is exact enough where the matrix cannot magnify rounding, as with orthonormal components.
bool fits_float(const RowMap &map, const Table &in, const Table &out) {
  if (!in.is_float() || !out.is_float() || in.rows() < 32 || !map.transform.fits_float()) return false;
  double greatest = 0;
  map.matrix.for_each([&](Index i, Index j) { greatest = std::max(greatest, std::abs(map.matrix(i, j))); });
  return greatest > 1e-6 && greatest < 1e3;
}

template <class T>
bool map_all(const RowMap &map, const Table &in, const Table &out) {
  const auto write = [&](Index first, In<T>, In<T> product) { write_block<T>(map, out, first, product); };
  if constexpr (std::is_same_v<T, double>) {
    if (map.matrix.rows_are_contiguous() || in.rows() < 32) {
      map_blocks<T>(in, map.transform, map.matrix, map.threads, write);
      return true;
    }
  }
  map_blocks<T>(in, map.transform, Matrix<T>::copy_of(map.matrix, Layout::rows), map.threads, write);
  return true;
}

}  // namespace

void RowMap::apply(const scree_array *in, const char *in_name, const scree_array *out, const char *out_name) const {
  const Table from = Table::input(in, in_name, matrix.rows == 0 ? Empty::allowed : Empty::no_rows);
  from.require_cols(matrix.rows, "the model");
  const Table to = Table::output(out, out_name, from.rows(), matrix.cols);
  require_separate({to}, {from});
  if (from.rows() == 0) return;
  if (from.rows() * std::max(matrix.rows, matrix.cols) <= kStackEntries) return map_on_stack(*this, from, to);
  if (fits_float(*this, from, to) && in_float([&](float) { return map_all<float>(*this, from, to); })) return;
  map_all<double>(*this, from, to);
}

void for_each_mapped(const Table &in, const Transform &transform, In<> matrix, Threads threads,
                     const std::function<void(Index, View<double>, View<double>)> &use) {
  map_blocks<double>(in, transform, matrix, threads, std::cref(use));
}

}  // namespace scree::core
