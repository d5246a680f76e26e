#include "factor/directions.hpp"

#include "base/error_model.hpp"
#include "factor/mean_direction.hpp"
#include "factor/row_space.hpp"
#include "lapack/svd.hpp"
#include "lapack/triangular.hpp"

namespace scree::core {
namespace {

// The least and the greatest entry for a column that is not constant.
std::pair<double, double> extremes(Values values, Values norm) {
  std::pair found(kInfinity, 0.0);
  for (std::size_t j = 0; j < values.size(); ++j) {
    if (norm[j] > 0) found = {std::min(found.first, values[j]), std::max(found.second, values[j])};
  }
  return found;
}

// The unpenalised columns of a matrix, or the others.
struct Part {
  Part(In<> a, const Columns &all, bool free) {
    for (Index j = 0; j < a.cols; ++j) {
      if (std::ranges::binary_search(all.free, j) != free) continue;
      index.push_back(j);
      columns.norm.push_back(all.norm[j]);
      columns.noise.push_back(all.noise[j]);
    }
    entries = columns_of(a, index);
  }

  void scatter(In<> rows, View<double> into) const {
    rows.for_each([&](Index i, Index j) { into(index[i], j) = rows(i, j); });
  }

  std::vector<Index> index;
  Columns columns;
  Matrix<> entries;
};

class DirectionFinder {
 public:
  DirectionFinder(double floor, double most_unit_loss, Threads threads)
      : floor_(floor), most_unit_loss_(most_unit_loss), threads_(threads) {}

  Factorization find(In<> a, const Columns &columns, Index most_rank) {
    most_rank = possible_rank(a, columns, most_rank);
    if (columns.free.empty()) return all_penalised(a, columns, most_rank);
    Factorization found = with_free_columns(a, columns, most_rank, Noise::inherited);
    if (found.kept == most_rank) return found;

    // The other columns all inherit the same errors, which cancel between them. So where the whole matrix has more
    // directions, it is cleared of its rounding first.
    const Factorization whole = all_penalised(a, columns, most_rank);
    if (whole.kept <= found.kept) return found;
    if (whole.kept == most_rank) return with_free_columns(a, columns, most_rank, Noise::own);
    const Matrix<> cleared = lapack::product(lapack::product(a, *whole.v, threads_), whole.v->transposed(), threads_);
    return with_free_columns(cleared, columns, whole.kept, Noise::own);
  }

  // How many times greater the errors may be than on columns of one size.
  double unit_loss() const { return unit_loss_; }

 private:
  // What is counted of the input's errors in a column, once the free columns are taken out of it.
  enum class Noise : std::uint8_t { own, inherited };

  static Index possible_rank(In<> a, const Columns &columns, Index most_rank) {
    return std::min({most_rank, a.rows, std::ranges::count_if(columns.norm, [](double norm) { return norm > 0; })});
  }

  static Factorization cut(lapack::Svd svd, Index rank) {
    svd.d.resize(rank);
    svd.u.cols = svd.v.cols = rank;
    return {.d = std::move(svd.d), .kept = rank, .u = std::move(svd.u), .v = std::move(svd.v)};
  }

  static Factorization none(In<> a) { return cut({{}, Matrix<>(a.rows, 0), Matrix<>(a.cols, 0)}, 0); }

  // gesdd's answer, if its errors are bearable and each value is on one side of every column's noise.
  Factorization all_penalised(In<> a, const Columns &columns, Index most_rank) {
    most_rank = possible_rank(a, columns, most_rank);
    if (most_rank <= 0) return none(a);
    const auto [shortest, longest] = extremes(columns.norm, columns.norm);
    const auto [least_noise, greatest_noise] = extremes(columns.noise, columns.norm);
    lapack::Svd svd = lapack::svd_of(a, true, threads_);
    const double top = std::max(svd.d[0], longest);
    const auto count_above = [&](double noise) {
      return std::ranges::count_if(Values(svd.d).first(most_rank),
                                   [&](double d) { return d > std::max(noise, floor_ * top); });
    };
    const Index rank = count_above(greatest_noise);
    const bool mixed_units = longest > kMixedUnits * shortest;
    const double unit_loss = mixed_units ? top / svd.d[most_rank - 1] : 1;
    if (unit_loss > most_unit_loss_ || rank != count_above(least_noise))
      return in_row_space(a, columns, most_rank, mixed_units);

    unit_loss_ = std::max(unit_loss_, unit_loss);
    Factorization found = cut(std::move(svd), rank);
    for (const double d : found.d) found.amplification.push_back(top / d);
    return found;
  }

  // The rank is decided on columns of equal uncertainty, and Jacobi's errors do not depend on the units.
  Factorization in_row_space(In<> a, const Columns &columns, Index most_rank, bool mixed_units) const {
    const Matrix<> basis = row_space(a, columns.norm, columns.noise, most_rank, floor_, threads_);
    if (basis.cols == 0) return none(a);
    Matrix<> reduced = lapack::product(a, basis, threads_);
    lapack::Svd svd =
        mixed_units ? lapack::jacobi_svd(std::move(reduced), threads_) : lapack::svd_of(reduced, true, threads_);
    svd.v = lapack::product(basis, svd.v, threads_);
    const Index rank = std::ranges::count_if(svd.d, [](double d) { return d > 0; });
    Factorization found = cut(std::move(svd), rank);
    found.amplification.resize(rank);
    found.v->for_each(
        [&](Index i, Index j) { found.amplification[j] += std::abs((*found.v)(i, j)) * columns.norm[i] / found.d[j]; });
    return found;
  }

  // A weak direction leans on the free ones by its own error, which leverages would show.
  void make_orthogonal(View<double> u, In<> free) const {
    if (u.empty()) return;
    const Matrix<> overlap = lapack::product(free.transposed(), u, threads_);
    lapack::subtract_product(free, overlap, u, threads_);
    if (norm_of(overlap.flat()) < std::sqrt(kEpsilon)) return;  // u^T u has changed by the square of that
    Matrix<> r(u.cols, u.cols, Layout::rows);
    lapack::gram<double>(u, r, {.threads = threads_});
    require(lapack::cholesky(r, threads_), SCREE_ERROR_CONVERGENCE,
            "the left singular vectors could not be made orthonormal");
    lapack::solve_upper_transposed(r, u.transposed(), threads_);
  }

  // Ridge on the part of the penalised columns that the free ones do not explain (Frisch and Waugh, 1933).
  Factorization with_free_columns(In<> a, const Columns &columns, Index most_rank, Noise noise) {
    const Part free(a, columns, true);
    Part rest(a, columns, false);
    Factorization first = all_penalised(free.entries, free.columns, most_rank);
    Matrix<> explained(first.kept, rest.entries.cols);
    for (int round = 0; round < 2; ++round) {
      const Matrix<> part = lapack::product(first.u->transposed(), rest.entries, threads_);
      lapack::subtract_product(*first.u, part, rest.entries, threads_);
      add_to(explained, part);
    }
    explained.fill([&](Index i, Index j) { return -explained(i, j) / first.d[i]; });
    const Matrix<> cancel = lapack::product(*first.v, explained, threads_);
    // What is left of a column carries the errors of all that was taken from it.
    cancel.for_each([&](Index i, Index j) {
      rest.columns.norm[j] += std::abs(cancel(i, j)) * free.columns.norm[i];
      if (noise == Noise::inherited)
        rest.columns.noise[j] = length_of(rest.columns.noise[j], cancel(i, j) * free.columns.noise[i]);
    });
    Factorization second = all_penalised(rest.entries, rest.columns, most_rank - first.kept);
    make_orthogonal(*second.u, *first.u);

    const Index split = first.kept;
    const Index rank = split + second.kept;
    Matrix<> v(a.cols, rank);
    free.scatter(*first.v, v);
    rest.scatter(*second.v, v.col_range(split, second.kept));
    free.scatter(lapack::product(cancel, *second.v, threads_), v.col_range(split, second.kept));
    first.d.insert(first.d.end(), second.d.begin(), second.d.end());
    first.amplification.insert(first.amplification.end(), second.amplification.begin(), second.amplification.end());
    first.u = Matrix<>::of(a.rows, rank,
                           [&](Index i, Index j) { return j < split ? (*first.u)(i, j) : (*second.u)(i, j - split); });
    first.v = std::move(v);
    first.kept = rank;
    first.free = split;
    return first;
  }

  double floor_;
  double most_unit_loss_;
  Threads threads_;
  double unit_loss_ = 1;
};

// Errors in the fit are relative to y, so the closer it is, the more of its residuals' digits they take.
double bearable_unit_loss(const Factorization &found, const Standardization &standardization) {
  const double tolerance = Tolerance(standardization.epsilon).ridge;
  double bearable = kInfinity;
  for (Index k = 0; k < standardization.targets() && spare_rows(standardization, found.kept) > 0; ++k) {
    const double length = standardization.target_length(k);
    if (length > 0)
      bearable = std::min(bearable, tolerance * std::sqrt(found.residual[k]) / (kGesddError * kEpsilon * length));
  }
  return std::max(bearable, kHarmlessUnitLoss);
}

// Where the directions span all of y, a residual is only their error. Direction j is tilted out of that span by an
// angle t_j in proportion to its amplification, so it leaves c_j t_j of y behind, and the squares of these add up to
// the residual. Each c_j gets its part back: the true one is the hypotenuse of the two.
void return_leaks(Factorization &found) {
  for (Index k = 0; k < found.c.cols; ++k) {
    const double left = std::sqrt(std::exchange(found.residual[k], 0));
    const double total = weighted_norms(found.c.col_range(k, 1), [&](Index j) { return found.amplification[j]; })[0];
    for (Index j = 0; total > 0 && j < found.kept; ++j)
      found.c(j, k) *= length_of(1, left / total * found.amplification[j]);
  }
}

void swap_rows(View<double> a, Index i, Index other) {
  for (Index j = 0; j < a.cols; ++j) std::swap(a(i, j), a(other, j));
}

// A Householder step gives its pivot row the rounding of the longest row below it (Powell and Reid, 1969). So a row
// that is far longer takes the pivot's place. Returns the swaps, in order.
std::vector<std::pair<Index, Index>> pivot_rows(View<double> x, View<double> y) {
  Vector squares(x.rows);
  add_squares(x.transposed(), squares);
  std::vector<std::pair<Index, Index>> swaps;
  for (Index i = 0; i < std::min(x.rows, x.cols); ++i) {
    const Index longest = std::max_element(squares.begin() + i, squares.end()) - squares.begin();
    if (squares[longest] <= square(kMixedUnits) * squares[i]) continue;
    std::swap(squares[i], squares[longest]);
    swap_rows(x, i, longest);
    swap_rows(y, i, longest);
    swaps.emplace_back(i, longest);
  }
  return swaps;
}

}  // namespace

Columns Columns::of(const Standardization &standardization) {
  Columns columns{standardization.norm, standardization.noise, standardization.free};
  columns.norm.resize(standardization.features);
  for (Vector *part : {&columns.norm, &columns.noise}) {
    for (double &value : *part) value /= standardization.size;
  }
  return columns;
}

Factorization directions_of(In<> a, const Columns &columns, Index most_rank, double floor, Threads threads) {
  return DirectionFinder(floor, kMostUnitLoss, threads).find(a, columns, most_rank);
}

Factorization regress(In<> x, In<> y, const Vector &outside, const Columns &columns,
                      const Standardization &standardization, Threads threads) {
  for (double most_unit_loss = kMostUnitLoss;;) {
    DirectionFinder finder(standardization.floor, most_unit_loss, threads);
    Factorization found = finder.find(x, columns, standardization.most_rank());
    found.residual = outside;
    project_targets(found, Matrix<>::copy_of(y), standardization, threads);
    most_unit_loss = bearable_unit_loss(found, standardization);
    if (finder.unit_loss() <= most_unit_loss) return found;
  }
}

Factorization regress_on_rows(Reduction rows, const Columns &columns, const Sample &sample,
                              const Standardization &standardization, Threads threads) {
  const MeanDirection mean(sample, standardization, threads);
  const View<double> x = mean.remove(rows.x);
  const View<double> y = mean.remove(rows.y);
  const std::vector<std::pair<Index, Index>> swaps = pivot_rows(x, y);
  Factorization found = regress(x, y, {}, columns, standardization, threads);
  for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap) swap_rows(*found.u, swap->first, swap->second);
  found.u = mean.restore(std::move(*found.u));
  return found;
}

void project_targets(Factorization &found, Matrix<> y, const Standardization &standardization, Threads threads) {
  found.c = lapack::product(found.u->transposed(), y, threads);
  lapack::subtract_product(*found.u, found.c, y, threads);
  found.residual.resize(y.cols);
  add_squares(y, found.residual);
  if (spare_rows(standardization, found.kept) == 0) return_leaks(found);
}

}  // namespace scree::core
