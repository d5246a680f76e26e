// The operator of a sparse matrix. Its moments, products and Gram matrix take time in proportion to its entries. What
// is dense by nature, such as a triangle, comes from panels that are filled a block at a time.
#pragma once

#include "operator/dense.hpp"
#include "operator/sparse_product.hpp"

namespace scree::core {

void set_sparse_costs(Traits &traits, double entries);

class SparseOperator final : public DenseOperator {
 public:
  using DenseOperator::DenseOperator;

  void for_each_product(Side side, In<> w, Precision precision, Job &job, const Take &take) override {
    Operator::for_each_product(side, w, precision, job, take);  // NOLINT(bugprone-parent-virtual-call): not by panels
  }

 private:
  Summary local_norms(Job &job) override;
  Matrix<> local_gram(Precision precision, Job &job) override;
  Matrix<> local_times(Side side, In<> w, Precision precision, Job &job) override;
  Matrix<> local_normal_times(In<> w, Precision precision, Job &job) override;
  double local_offset(Precision precision, Job &job) override;
  double gram_epsilon(Precision precision) const override;
  void forget() override;

  const SparseProduct &product(Job &job);

  std::optional<SparseProduct> product_;
};

// The features that have an entry in nearly every row, for a product whose means were not measured on this sample.
std::vector<Index> nearly_full_columns(const Sample &sample);

}  // namespace scree::core
