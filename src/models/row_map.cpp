#include "models/row_map.hpp"

#include "factor/summarize.hpp"

namespace scree::core {
namespace {

// Long rows are taken this many columns at a time, unless the caller needs them whole.
constexpr Index kPartWidth = 256;

// With `raw`, which is `in` itself, the blocks are not transformed.
template <class T, class Use>
void map_blocks(const Table &in, const Transform &transform, In<T> matrix, Index part_width, Threads threads, Use use,
                const std::optional<View<const T>> &raw = {}) {
  struct Worker {
    typename Panels<T>::Scratch scratch;
    Matrix<T> product;
  };
  const Sample sample(in);
  const Index width = matrix.rows > 2 * part_width ? part_width : matrix.rows;
  const Index widest = std::max(width, matrix.cols);
  const bool is_thin = std::min(matrix.rows, matrix.cols) <= 64;
  const Index height = is_thin ? panel_height(widest * Index{sizeof(T)}, in.is_column_major() ? 96 : 48)
                               : product_height(widest, sizeof(T));
  const Panels<T> panels(sample, sample.x, transform, Cut::rows, height);
  // The kernel's vectors run along whichever way the block is contiguous.
  const Layout layout = panels.layout();
  Job(threads).run_with(
      threads.for_work(panels.flops(matrix.cols) + 32 * real(in.rows()) * real(matrix.cols)), panels.count(),
      [&] {
        return Worker{panels.scratch_for(raw ? 0 : width), Matrix<T>::unset(panels.height(), matrix.cols, layout)};
      },
      [&](Worker &worker, Index panel) {
        const Index first = panels.first(panel);
        const View<T> product = worker.product.row_range(0, std::min(panels.height(), in.rows() - first));
        View<T> z;
        for (Index col = 0; col == 0 || col < matrix.rows; col += std::max<Index>(width, 1)) {
          const Index cols = std::min(width, matrix.rows - col);
          if (!raw) z = panels.get_part(panel, col, cols, worker.scratch);
          lapack::multiply<T>(raw ? raw->block(first, col, product.rows, cols) : In<T>(z), matrix.row_range(col, cols),
                              product, {col > 0, kOneThread, panels.after_part(panel, col, width)});
        }
        use(first, z, product);
      });
}

template <class T>
void write_block(Values gains, Values biases, const Table &out, Index first, In<T> product) {
  out.write(first, product.rows, [product, gain = gains.data(), bias = biases.data()](Index i, Index j) {
    return static_cast<double>(product(i, j)) * gain[j] + bias[j];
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
  write_block<double>(map.gain, map.bias, out, 0, product);
}

// Float is exact enough where the matrix cannot magnify rounding, as with orthonormal components.
bool fits_float(const RowMap &map, const Table &in, const Table &out) {
  if (!in.is_float() || !out.is_float() || in.rows() < 32 || !map.transform.fits_float()) return false;
  double greatest = 0;
  map.matrix.for_each([&](Index i, Index j) { greatest = std::max(greatest, std::abs(map.matrix(i, j))); });
  return greatest > 1e-6 && greatest < 1e3;
}

template <class T>
bool map_gathered(const RowMap &map, const Table &in, const Table &out) {
  const auto write = [&](Index first, In<T>, In<T> product) {
    write_block<T>(map.gain, map.bias, out, first, product);
  };
  if constexpr (std::is_same_v<T, double>) {
    if (map.matrix.rows_are_contiguous() || in.rows() < 32) {
      map_blocks<T>(in, map.transform, map.matrix, kPartWidth, map.threads, write);
      return true;
    }
  }
  map_blocks<T>(in, map.transform, Matrix<T>::copy_of(map.matrix, Layout::rows), kPartWidth, map.threads, write);
  return true;
}

// Multiplies the input as it is, with the transform folded into the matrix and the bias. A NaN reaches the output, so
// it is reported as an overflow.
template <class T>
bool map_in_place(const RowMap &map, const Table &in, const Table &out) {
  const std::optional<View<const T>> raw = in.in_place<T>();
  if (!raw || map.offset > kMildOffset<T> || in.rows() < 64 || map.matrix.empty()) return false;
  const Transform &transform = map.transform;
  const Matrix<T> matrix = Matrix<T>::of(
      map.matrix.rows, map.matrix.cols, [&](Index i, Index j) { return map.matrix(i, j) * transform.unit[i]; },
      Layout::rows);
  Vector bias(map.bias.begin(), map.bias.end());
  matrix.for_each([&](Index i, Index j) { bias[j] -= transform.origin[i] * matrix(i, j) * map.gain[j]; });
  const auto write = [&](Index first, In<T>, In<T> product) { write_block<T>(map.gain, bias, out, first, product); };
  map_blocks<T>(in, transform, matrix, kPartWidth, map.threads, write, raw);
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
  const bool done = unless_overflow([&] {
    if (!fits_float(*this, from, to)) return map_in_place<double>(*this, from, to);
    return map_in_place<float>(*this, from, to) || map_gathered<float>(*this, from, to);
  });
  if (!done) map_gathered<double>(*this, from, to);
}

void for_each_mapped(const Table &in, const Transform &transform, In<> matrix, Threads threads,
                     const std::function<void(Index, View<double>, View<double>)> &use) {
  map_blocks<double>(in, transform, matrix, matrix.rows, threads, std::cref(use));
}

}  // namespace scree::core
