// The operator of a caller's rows, read a panel at a time. Each call is a pass over this rank's part, and then a sum or
// a merge over the ranks.
#pragma once

#include "operator/passes.hpp"

namespace scree::core {

class DenseOperator : public Operator {
 public:
  DenseOperator(Sample sample, const Traits &known_traits, Preparation asked, const Standardization *known);

  const Standardization &standardization(Job &job) final;
  Matrix<> times(Side side, In<> w, Precision precision, Job &job) final;
  void for_each_product(Side side, In<> w, Precision precision, Job &job, const Take &take) override;
  Matrix<> normal_times(In<> w, Precision precision, Job &job) final;
  double late_offset(Precision precision, Job &job) final;
  Matrix<> gram_along(In<> w, Job &job) final;
  Reduction gram(Precision precision, Job &job) final;
  Reduction triangle(Job &job) final;
  Reduction copy(Job &job) final;
  Matrix<> targets(Job &job) final;
  const Sample *sample() const final { return &sample_; }

 protected:
  // The passes over this rank's part, which a sparse matrix makes in its own way.
  virtual Summary local_norms(Job &job);
  virtual Matrix<> local_gram(Precision precision, Job &job);  // with Z^T y beside it, if Z is tall
  virtual Matrix<> local_times(Side side, In<> w, Precision precision, Job &job);
  virtual Matrix<> local_normal_times(In<> w, Precision precision, Job &job);
  virtual double local_offset(Precision precision, Job &job);

  virtual double gram_epsilon(Precision precision) const { return epsilon_of(precision); }

  // Forgets what was derived from the standardisation.
  virtual void forget();

  const Standardized &z(Job &job);

 private:
  void standardize(const Summary &of_all_rows);
  Reduction gathered(Job &job);

  // What use(T{}) gives, with T float if that is asked for and this rank's numbers allow it.
  template <class Use>
  auto in_precision(Precision precision, Job &job, Use use);
  template <class T>
  const NormalProduct<T> &normal_product(Job &job);

  Sample sample_;
  bool is_fixed_;          // the standardisation was given
  bool is_rough_ = false;  // it was found in float
  std::optional<Standardization> standardization_;
  std::optional<Standardized> z_;
  std::optional<Summary> gram_;  // of this rank's rows, in double: a triangle may come from it
  std::tuple<std::optional<NormalProduct<float>>, std::optional<NormalProduct<double>>> normal_products_;
};

}  // namespace scree::core
