#include "operator/row_map.hpp"

#include "base/error_model.hpp"
#include "operator/sparse.hpp"
#include "summary/summarize.hpp"

namespace scree::core {
namespace {

// Long rows are taken this many columns at a time, unless the caller needs them whole.
constexpr Index kPartWidth = 256;

// With `raw`, which is `in` itself, the blocks are not transformed.
template <class T, class Use>
void map_blocks(const Table &in, const Transform &transform, In<T> matrix, Index part_width, Job &job, Use use,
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
  const Panels<T> panels(sample, transform, Side::columns, height);
  // The kernel's vectors run along whichever way the block is contiguous.
  const Layout layout = panels.layout();
  job.plan(panels.flops(matrix.cols));
  job.step(panels.flops(matrix.cols));
  job.run_with(
      job.threads.for_work(panels.flops(matrix.cols) + 32 * real(in.rows()) * real(matrix.cols)), panels.count(),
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
  const Range rows{0, in.rows()};
  const View<double> z{left.data(), in.rows(), in.cols(), in.cols(), 1};
  const View<double> product{right.data(), in.rows(), out.cols(), out.cols(), 1};
  const Transform &terms = map.transform;
  const In<> read = in.read(rows, {0, in.cols()}, terms.origin.data(), z);
  const double *origin = terms.origin.data();
  if (in.needs_origin()) origin = std::fill_n(right.data(), in.cols(), 0) - in.cols();
  if (!simd::kernels<double>().standardize(read, {origin, terms.offset.data(), terms.unit.data()}, nullptr, z)) {
    fail_on(Sample(in), rows, terms);
  }
  lapack::multiply<double>(z, map.matrix, product);
  write_block<double>(map.gain, map.bias, out, 0, product);
}

template <class T>
void map_gathered(const RowMap &map, const Table &in, const Table &out, Job &job) {
  const auto write = [&](Index first, In<T>, In<T> product) {
    write_block<T>(map.gain, map.bias, out, first, product);
  };
  if constexpr (std::is_same_v<T, double>) {
    if (map.matrix.rows_are_contiguous() || in.rows() < 32)
      return map_blocks<T>(in, map.transform, map.matrix, kPartWidth, job, write);
  }
  map_blocks<T>(in, map.transform, Matrix<T>::copy_of(map.matrix, Layout::rows), kPartWidth, job, write);
}

// Multiplies the input as it is, with the transform folded into the matrix and the bias. A NaN reaches the output, so
// it is reported as an overflow.
template <class T>
bool map_in_place(const RowMap &map, const Table &in, const Table &out, Job &job) {
  const std::optional<View<const T>> raw = in.in_place<T>();
  if (!raw || map.offset > kMildOffset<T> || in.rows() < 64 || map.matrix.empty()) return false;
  const Transform &transform = map.transform;
  const Matrix<T> matrix = Matrix<T>::of(
      map.matrix.rows, map.matrix.cols, [&](Index i, Index j) { return map.matrix(i, j) * transform.unit[i]; },
      Layout::rows);
  Vector bias(map.bias.begin(), map.bias.end());
  matrix.for_each([&](Index i, Index j) { bias[j] -= transform.origin[i] * matrix(i, j) * map.gain[j]; });
  const auto write = [&](Index first, In<T>, In<T> product) { write_block<T>(map.gain, bias, out, first, product); };
  map_blocks<T>(in, transform, matrix, kPartWidth, job, write, raw);
  return true;
}

}  // namespace

Table rows_for_model(const scree_array *rows, const char *name, Index cols, bool may_be_sparse) {
  Table table = (may_be_sparse ? Table::data : Table::input)(rows, name, cols == 0 ? Empty::allowed : Empty::no_rows);
  table.require_cols(cols, "the model");
  return table;
}

void RowMap::apply(const Table &in, const scree_array *out, const char *out_name, const Peers &column_peers,
                   Job &job) const {
  const Table to = Table::output(out, out_name, in.rows(), matrix.cols);
  require_separate({to}, {in});
  if (in.rows() == 0) return;
  if (in.sparse() != nullptr || column_peers.in_group()) {
    return write_block<double>(gain, bias, to, 0, product(in, column_peers, job));
  }
  if (in.rows() * std::max(matrix.rows, matrix.cols) <= kStackEntries) return map_on_stack(*this, in, to);
  const bool in_float = fits_float && in.is_float() && to.is_float() && in.rows() >= 32;
  const std::optional<bool> done = unless_overflow([&] {
    if (!in_float) return map_in_place<double>(*this, in, to, job);
    if (!map_in_place<float>(*this, in, to, job)) map_gathered<float>(*this, in, to, job);
    return true;
  });
  if (done != true) map_gathered<double>(*this, in, to, job);
}

Matrix<> RowMap::product(const Table &in, const Peers &column_peers, Job &job) const {
  const Sample sample(in);
  const Standardized z(sample, transform);
  Matrix<> sums;
  if (in.sparse() == nullptr) {
    sums = times(z, Side::columns, matrix, job);
  } else {
    const bool masked = std::ranges::find(transform.unit, 0.0) != transform.unit.end();
    sums = SparseProduct(z, nearly_full_columns(sample), masked).times(Side::columns, matrix, job);
    if (!all_finite(sums)) fail_on(sample, sample.row_range(), transform);
  }
  column_peers.sum(sums.flat());
  return sums;
}

void RowMap::for_each_block(const Table &in, const Peers &column_peers, Job &job, const Use &use) const {
  if (!column_peers.in_group() && in.sparse() == nullptr) {
    return map_blocks<double>(in, transform, matrix, matrix.rows, job, std::cref(use));
  }
  Matrix<> whole = product(in, column_peers, job);
  map_blocks<double>(in, transform, matrix.col_range(0, 0), matrix.rows, job,
                     [&](Index first, View<double> z, In<> none) { use(first, z, whole.row_range(first, none.rows)); });
}

}  // namespace scree::core
