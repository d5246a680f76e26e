// The last route, which needs no error test: gesdd on the triangular factor, or on a copy.
#include "base/error_model.hpp"
#include "factor/directions.hpp"
#include "factor/plan.hpp"
#include "factor/routes.hpp"
#include "factor/vectors.hpp"
#include "io/packet.hpp"
#include "lapack/svd.hpp"

namespace scree::core {
namespace {

// `make` gives Z's short side's matrix or its triangle, column-major. Only the matrix has the long side's vectors.
Factorization svd_of(const std::function<Matrix<>()> &make, bool is_triangle, Operator &z, const Needs &needs,
                     Job &job) {
  lapack::Svd svd = (needs.plain_gesdd ? lapack::svd : lapack::mixed_svd)(make, needs.vectors(), job.threads);
  Factorization found;
  choose_kept(found, std::move(svd.d), z.standardization(job), needs.rule);
  if (!needs.vectors()) return found;
  const auto keep = [&](Side side, In<> all) {
    found.vectors(side) = Matrix<>::unset(all.rows, found.kept, Layout::rows);
    lapack::copy(all.col_range(0, found.kept), found.vectors(side)->view());
  };
  keep(z.traits.short_side, svd.v);
  if (!is_triangle && (z.traits.is_tall() ? needs.left : needs.right)) keep(other(z.traits.short_side), svd.u);
  return found;
}

// Wide data that cannot be copied, because it is split or sparse. One triangle would mix columns of different sizes,
// and the small ones would lose their digits. So each group of like columns has an SVD of its own, Z_g = u_g d_g v_g^T,
// and the columns u_g d_g of all the groups stand in for Z.
class ColumnGroups {
 public:
  ColumnGroups(Operator &z, Job &job) : z_(z), standardization_(z.standardization(job)), job_(job) {
    std::map<Index, std::vector<Index>> local;
    for (Index j = 0; j < standardization_.features; ++j) {
      if (standardization_.norm[j] > 0) local[kind_of(j)].push_back(j);
    }
    for (std::vector<Index> &features : groups_of_all_ranks(std::move(local), z.peers(Side::columns)))
      add(std::move(features));
  }

  Factorization regress() {
    Reduction rows{Matrix<>::unset(standardization_.rows, std::ssize(columns_.norm)), z_.targets(job_)};
    for (const Group &group : groups_) lapack::copy(group.stand_ins, rows.x.col_range(group.first, group.v.cols));
    Factorization found = on_root(job_.peers, [&] {
      return regress_on_rows(std::move(rows), columns_, *z_.sample(), standardization_, job_.threads);
    });
    Matrix<> v(standardization_.features, found.kept, Layout::rows);
    for (Group &group : groups_) {
      const Matrix<> part =
          lapack::product(group.v, found.v->row_range(group.first, group.v.cols), job_.threads, Layout::rows);
      part.for_each([&](Index i, Index j) { v(group.features[i], j) = part(i, j); });
      group.v = {};
    }
    found.v = std::move(v);
    return found;
  }

 private:
  struct Group {
    std::vector<Index> features;
    Index first;  // of its columns among the stand-ins
    Matrix<> v;
    Matrix<> stand_ins;
  };

  // Alike within a factor of 16 in length, and of 4 in any noise that is above the arithmetic's.
  Index kind_of(Index j) const {
    const double noise = std::max(standardization_.noise[j], standardization_.norm[j] * standardization_.floor);
    const Index length_class = (std::ilogb(standardization_.norm[j]) + 2048) / 4;
    const Index noise_class = noise > standardization_.noise[j] ? 0 : (std::ilogb(noise) + 2048) / 2;
    return (length_class * 2048 + noise_class) * 2 + (z_.preparation.penalty_factor(j) == 0 ? 1 : 0);
  }

  void add(std::vector<Index> features) {
    Vector scales;
    for (const Index j : features) scales.push_back(standardization_.scale[j]);
    Preparation preparation = z_.preparation;
    preparation.picks = picks_at(z_.preparation.used(), features);
    preparation.fixed_scales = scales;
    const std::unique_ptr<Operator> part = operator_of(z_.sample()->with_features(features), preparation);
    Factorization svd = by_gesdd(*part, {.left = true, .right = true}, true, job_);
    const Standardization &own = part->standardization(job_);
    svd.kept = std::ranges::count_if(svd.d, [&](double d) { return d > own.floor * svd.d[0]; });
    svd.vectors(part->traits.short_side) =
        Matrix<>::copy_of(svd.vectors(part->traits.short_side)->col_range(0, svd.kept), Layout::rows);
    // Regression needs the other side orthonormal to the last digit, whatever the input's type.
    svd.noise = kInfinity;
    add_vectors(svd, other(part->traits.short_side), *part, job_);

    const double ratio = own.size / standardization_.size;
    // As a product, u_g d_g has in each row errors in proportion to that row alone.
    Matrix<> stand_ins = part->times(Side::columns, *svd.v, Precision::full, job_);
    scale_columns(stand_ins, Vector(svd.kept, ratio));
    const Index together = own.all_free > 0 ? standardization_.all_free : standardization_.varying;
    const double gain = rounding_gain(own.rows, together) / rounding_gain(own.rows, own.varying);
    const Index first = std::ssize(columns_.norm);
    for (Index j = 0; j < svd.kept; ++j) {
      if (own.all_free > 0) columns_.free.push_back(first + j);
      columns_.norm.push_back(svd.d[0] * ratio);
      columns_.noise.push_back(own.greatest_noise * ratio * gain);
    }
    groups_.push_back({std::move(features), first, std::move(*svd.v), std::move(stand_ins)});
  }

  Operator &z_;
  const Standardization &standardization_;
  Job &job_;
  std::vector<Group> groups_;
  Columns columns_;
};

Factorization for_regression(Operator &z, bool on_triangle, Job &job) {
  if (on_triangle && !z.traits.is_tall()) return ColumnGroups(z, job).regress();
  Reduction data = on_triangle ? z.triangle(job) : z.copy(job);
  const Standardization &standardization = z.standardization(job);
  const Columns columns = Columns::of(standardization);
  if (!on_triangle) return regress_on_rows(std::move(data), columns, *z.sample(), standardization, job.threads);
  return on_root(job.peers, [&] {
    Factorization found = regress(data.x, data.y, data.residual, columns, standardization, job.threads);
    found.u.reset();
    return found;
  });
}

Factorization for_values(Operator &z, const Needs &needs, bool on_triangle, Job &job) {
  if (!on_triangle) {
    return svd_of([&] { return z.traits.is_tall() ? z.copy(job).x : z.copy(job).x.flipped(); }, false, z, needs, job);
  }
  const Matrix<> triangle = z.triangle(job).x;
  return on_root(job.peers, [&] { return svd_of([&] { return Matrix<>(triangle); }, true, z, needs, job); });
}

}  // namespace

Factorization by_gesdd(Operator &z, const Needs &needs, bool on_triangle, Job &job) {
  Factorization found = needs.regression ? for_regression(z, on_triangle, job) : for_values(z, needs, on_triangle, job);
  found.route = on_triangle ? SCREE_ROUTE_QR : SCREE_ROUTE_GESDD;
  job.spent(3 * eigen_cost(z.traits.order(), true));
  return found;
}

}  // namespace scree::core
