#include "operator/sparse_product.hpp"

#include "summary/summarize.hpp"

namespace scree::core {
namespace {

// One entry of a product with a strip takes as long as this many flops of a dense one.
constexpr double kEntryCost = 100;

}  // namespace

LineBlocks::LineBlocks(const Compressed &matrix) : starts_{0} {
  // A block's entries stay in the second-level cache between two products.
  constexpr Index kEntries = 8192;
  for (Index line = 1, first_entry = 0; line <= matrix.lines(); ++line) {
    const Index entry = matrix.start(line);
    if (entry - first_entry < kEntries && line - starts_.back() < kMostLines && line < matrix.lines()) continue;
    starts_.push_back(line);
    first_entry = entry;
  }
}

SparseProduct::SparseProduct(const Standardized &z, std::vector<Index> full, bool skips)
    : sample_(z.sample),
      matrix_(*sample_.x.sparse()),
      blocks_(matrix_),
      rows_(z, Side::rows),
      columns_(z, Side::columns),
      skips_(skips),
      full_(std::move(full)),
      full_sample_(sample_.with_features(full_)),
      full_terms_(Matrix<>::of(std::ssize(full_), 3,
                               [&](Index j, Index term) {
                                 return std::array{z.features.origin, z.features.offset,
                                                   z.features.unit}[term][full_[j]];
                               })),
      full_z_(full_sample_, {column(full_terms_, 0), column(full_terms_, 1), column(full_terms_, 2)}) {
  for (const Index position : full_) columns_.factor[sample_.column_range()[position]] = 0;
}

simd::Lines SparseProduct::load(Range lines, Compressed::Scratch &scratch) const {
  simd::Lines loaded = matrix_.load(lines.first, lines.count, scratch);
  if (!skips_) return loaded;
  const Vector &of_line = axis(other(indexed_side())).factor;
  const Vector &of_index = axis(indexed_side()).factor;
  scratch.values.resize(loaded.offsets[lines.count]);
  for (Index i = 0; i < lines.count; ++i) {
    for (Index entry = loaded.offsets[i]; entry < loaded.offsets[i + 1]; ++entry) {
      const bool counts = of_line[lines[i]] != 0 && of_index[loaded.indices[entry] - loaded.origin] != 0;
      scratch.values[entry] = counts ? loaded.values[entry] : 0;
    }
  }
  loaded.values = scratch.values.data();
  return loaded;
}

auto SparseProduct::spread(Side side, In<> w) const -> Strip {
  const auto &[factor, shift] = axis(side);
  const Range at = used(side);
  Strip strip{Matrix<>(std::ssize(factor), w.cols == 1 ? 1 : kBlock, Layout::rows)};
  for (Index i = 0; i < w.rows; ++i) {
    double *const row = strip.entries.at(at[i], 0);
    for (Index j = 0; j < w.cols; ++j) strip.shifted[j] += shift[at[i]] * (row[j] = w(i, j) * factor[at[i]]);
  }
  return strip;
}

void SparseProduct::collect(Side side, const Strip &sums, View<double> out) const {
  const Axis &along = axis(side);
  const Range at = used(side);
  out.fill([&](Index i, Index j) {
    return along.factor[at[i]] == 0
               ? 0
               : (sums.entries(at[i], j) - along.shift[at[i]] * sums.shifted[j]) * along.factor[at[i]];
  });
}

auto SparseProduct::gather(const Strip &strip, Job &job) const -> Strip {
  Strip sums{Matrix<>::unset(matrix_.lines(), strip.entries.cols, Layout::rows), strip.shifted};
  const double cost = kEntryCost * real(matrix_.entries());
  job.step(cost);
  job.run_with(
      job.threads.for_work(cost), blocks_.count(), [] { return Compressed::Scratch(); },
      [&](Compressed::Scratch &scratch, Index block) {
        const Range lines = blocks_.lines(block);
        simd::double_kernels().gather(load(lines, scratch), strip.entries,
                                      sums.entries.row_range(lines.first, lines.count));
      });
  return sums;
}

// rows_of(block's lines, the same loaded, the worker's spare rows and shifted sums) gives what the lines multiply.
template <class Rows>
auto SparseProduct::scatter_rows(Index width, Job &job, Rows rows_of) const -> Strip {
  struct Worker {
    Compressed::Scratch scratch;
    Matrix<> spare;
    Strip sums;
  };

  const double cost = kEntryCost * real(matrix_.entries());
  const Workers workers(job.threads, cost, real(matrix_.line_length() * width), real(matrix_.entries()));
  job.step(cost);
  const auto parts = job.run_with(
      workers.count, blocks_.count(),
      [&] {
        return Worker{{},
                      Matrix<>::unset(LineBlocks::kMostLines, width, Layout::rows),
                      {Matrix<>(matrix_.line_length(), width, Layout::rows)}};
      },
      [&](Worker &worker, Index block) {
        const Range lines = blocks_.lines(block);
        const simd::Lines loaded = load(lines, worker.scratch);
        const In<> rows = rows_of(lines, loaded, worker.spare.row_range(0, lines.count), worker.sums.shifted);
        simd::double_kernels().scatter(loaded, rows, worker.sums.entries);
      });
  if (parts.empty()) return {Matrix<>(matrix_.line_length(), width, Layout::rows)};
  Strip total = std::move(parts[0]->sums);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    std::ranges::transform(total.entries.flat(), parts[i]->sums.entries.flat(), total.entries.at(0, 0), std::plus());
    for (Index j = 0; j < width; ++j) total.shifted[j] += parts[i]->sums.shifted[j];
  }
  return total;
}

auto SparseProduct::scatter(const Strip &strip, Job &job) const -> Strip {
  Strip sums = scatter_rows(strip.entries.cols, job, [&](Range lines, const simd::Lines &, View<double>, auto &) {
    return strip.entries.row_range(lines.first, lines.count);
  });
  sums.shifted = strip.shifted;
  return sums;
}

auto SparseProduct::gather_and_scatter(const Strip &strip, Job &job) const -> Strip {
  return scatter_rows(strip.entries.cols, job,
                      [&](Range lines, const simd::Lines &loaded, View<double> rows, auto &shifted) {
                        simd::double_kernels().gather(loaded, strip.entries, rows);
                        axis(other(indexed_side())).centre(lines.first, strip.shifted, rows, shifted);
                        return In<>(rows);
                      });
}

auto SparseProduct::scatter_and_gather(const Strip &strip, Job &job) const -> Strip {
  Strip middle = scatter(strip, job);
  middle.shifted = {};
  axis(indexed_side()).centre(0, strip.shifted, middle.entries.view(), middle.shifted);
  return gather(middle, job);
}

template <class Step>
Matrix<> SparseProduct::strip_by_strip(Side from, Side to, In<> w, Step step) const {
  Matrix<> product = Matrix<>::unset(used(to).count, w.cols, Layout::rows);
  for (Index first = 0; first < w.cols; first += kBlock) {
    const Index count = std::min(kBlock, w.cols - first);
    collect(to, step(spread(from, w.col_range(first, count))), product.col_range(first, count));
  }
  return product;
}

Matrix<> SparseProduct::times(Side side, In<> w, Job &job) const {
  Matrix<> product = strip_by_strip(side, other(side), w, [&](const Strip &strip) {
    return side == indexed_side() ? gather(strip, job) : scatter(strip, job);
  });
  if (full_.empty()) return product;
  if (side == Side::columns) {
    add_to(product, core::times(full_z_, side, columns_of(w.transposed(), full_).transposed(), job));
  } else {
    const Matrix<> rest = core::times(full_z_, side, w, job);
    rest.for_each([&](Index i, Index j) { product(full_[i], j) = rest(i, j); });
  }
  return product;
}

Matrix<> SparseProduct::normal_times(Side side, In<> w, Job &job) const {
  if (!full_.empty()) return times(other(side), times(side, w, job), job);
  return strip_by_strip(side, side, w, [&](const Strip &strip) {
    return side == indexed_side() ? gather_and_scatter(strip, job) : scatter_and_gather(strip, job);
  });
}

// Adds a^T a for each row a of the side's matrix, before its centring. A last column takes their products with the
// shift.
void SparseProduct::add_outer_products(Side side, View<double> gram, Job &job) const {
  const Axis &across = axis(side);
  const Axis &along = axis(other(side));
  const Index order = gram.rows;
  const Index length = std::ssize(along.factor);
  std::vector<Index> position(across.factor.size());
  for (Index i = 0; i < order; ++i) position[used(side)[i]] = i;

  // Equal terms all round the same way, so a row of `latest` moves to `sums` after so many.
  const auto most_terms = std::max<Index>(256, static_cast<Index>(std::sqrt(real(length))));
  struct Worker {
    Matrix<> latest;
    Matrix<> sums;
    std::vector<Index> terms;
    Compressed::Scratch scratch = {};
    std::vector<std::pair<Index, double>> row = {};

    void settle(Index i) {
      for (Index j = i; j < sums.cols; ++j) sums(i, j) += std::exchange(latest(i, j), 0);
      terms[i] = 0;
    }
  };
  const auto add_row = [&](Worker &worker, const simd::Lines &lines, Index line, double factor, double shift) {
    worker.row.clear();
    for (Index entry = lines.offsets[line]; entry < lines.offsets[line + 1]; ++entry) {
      const Index index = lines.indices[entry] - lines.origin;
      if (across.factor[index] == 0) continue;
      worker.row.emplace_back(position[index], lines.values[entry] * across.factor[index] * factor);
    }
    worker.row.emplace_back(order, shift * factor);
    for (auto first = worker.row.begin(); first + 1 != worker.row.end(); ++first) {
      const auto [i, value] = *first;
      double *const sums = worker.latest.at(i, 0);
      for (auto second = first; second != worker.row.end(); ++second) sums[second->first] += value * second->second;
      if (++worker.terms[i] == most_terms) worker.settle(i);
    }
  };

  // A block takes enough entries to pay for a search in every line, if it runs across them.
  const double entries = std::max(real(matrix_.entries()), 1.0);
  const auto height = static_cast<Index>(std::clamp(real(length) * 64 * real(order + 512) / entries, 1.0, 65536.0));
  const double cost = kEntryCost * entries * (1 + entries / real(length + 1) / 2);
  job.step(cost);
  const auto parts = job.run_with(
      Workers(job.threads, cost, square(real(order)), entries).count, ceil_div(length, height),
      [&] {
        return Worker{{order, order + 1, Layout::rows}, {order, order + 1, Layout::rows}, std::vector<Index>(order)};
      },
      [&](Worker &worker, Index block) {
        const Range rows = Range{0, length}.part(block * height, height);
        const simd::Lines lines = side == indexed_side() ? matrix_.load(rows.first, rows.count, worker.scratch)
                                                         : matrix_.load_across(rows.first, rows.count, worker.scratch);
        for (Index i = 0; i < rows.count; ++i) {
          if (along.factor[rows[i]] != 0) add_row(worker, lines, i, along.factor[rows[i]], along.shift[rows[i]]);
        }
      });
  for (const auto &part : parts) {
    add_to(gram, part->sums);
    add_to(gram, part->latest);
  }
}

// With A = B - b s^T: A^T A = B^T B - q s^T - s q^T + |b|^2 s s^T, where q = B^T b.
Matrix<> SparseProduct::gram(Side side, Index extra, Job &job) const {
  const Range at = used(side);
  const Index order = at.count;
  Matrix<> sums(order, order + 1, Layout::rows);
  add_outer_products(side, sums, job);
  const double b_squared = square(axis(other(side)).shift_norm());
  Vector s(order);
  for (Index i = 0; i < order; ++i) s[i] = axis(side).shift[at[i]] * axis(side).factor[at[i]];
  Matrix<> gram(order, order + extra, Layout::rows);
  gram.col_range(0, order).fill([&](Index i, Index j) {
    return i > j ? 0 : sums(i, j) - sums(i, order) * s[j] - s[i] * sums(j, order) + b_squared * s[i] * s[j];
  });
  if (full_.empty()) return gram;
  if (side == Side::rows) {
    add_to(gram.col_range(0, order), gram_of<double>(full_z_, side, job));
    return gram;
  }
  for (Index first = 0; first < std::ssize(full_); first += 8 * kBlock) {
    const auto some = std::span(full_).subspan(first, std::min(8 * kBlock, std::ssize(full_) - first));
    const Matrix<> picks = Matrix<>::of(order, std::ssize(some), [&](Index i, Index j) { return i == some[j]; });
    const Matrix<> products = normal_times(side, picks, job);
    products.for_each([&](Index i, Index j) { gram(std::min(i, some[j]), std::max(i, some[j])) = products(i, j); });
  }
  return gram;
}

}  // namespace scree::core
