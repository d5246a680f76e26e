// Passes over the panels of A: its Gram matrix, its triangular factor, its products and its copy.
#pragma once

#include "factor/frame.hpp"
#include "run/job.hpp"

namespace scree::core {

// The features of a sample in its frame, z / size, cut one way.
struct Operand {
  Operand(const Sample &data, const Frame &frame, Cut along)
      : sample(data), transform(frame.feature_transform(data)), cut(along) {}

  Index length() const { return cut == Cut::rows ? sample.rows() : sample.features(); }
  Index width() const { return cut == Cut::rows ? sample.features() : sample.rows(); }

  // Whether a panel takes a short run from each of many lines of the memory, so that it had better be higher.
  bool cuts_across_memory() const { return (cut == Cut::rows) == sample.x.is_column_major(); }

  template <class T>
  Panels<T> panels(Index height) const {
    return {sample, sample.x, transform, cut, height};
  }

  // Panels for a product with a few columns.
  template <class T>
  Panels<T> thin_panels() const {
    return panels<T>(panel_height(width() * Index{sizeof(T)}, cuts_across_memory() ? 384 : 48));
  }

  const Sample &sample;
  Transform transform;
  Cut cut;
};

// The cut that makes A tall.
inline Cut tall_cut(const Sample &sample) { return sample.rows() >= sample.features() ? Cut::rows : Cut::columns; }

// The upper triangle of A^T A, with products in T.
template <class T>
Matrix<> gram_of(const Operand &a, Job &job);

// r of A = q r.
Matrix<> triangle_of(const Operand &a, Job &job);

// Calls take(first row, block) with the rows of A w, from any thread. Products are in T.
template <class T>
void for_each_product(const Operand &a, In<> w, Job &job, const std::function<void(Index, In<T>)> &take);

// A w, row-major.
template <class T = double>
Matrix<> times(const Operand &a, In<> w, Job &job);

// A^T A w in one pass, for many w in turn.
template <class T>
class GramOperator {
 public:
  GramOperator(const Operand &a, const Frame &frame);

  // The norm of the means' part of the products, to which their rounding errors are also proportional.
  double offset() const { return raw_ ? offset_ : 0; }

  // Row-major.
  Matrix<> times(In<> w, Job &job) const;

 private:
  // Along one side of A: A = diag(long.scale) (raw - long.shift short.shift^T) diag(short.scale).
  struct Side {
    Vector scale;
    Vector shift;
  };

  Panels<T> panels_;
  std::optional<View<const T>> raw_;  // the caller's array, where it can be multiplied as it is
  Side long_;
  Side short_;
  double offset_ = 0;
};

// A, column-major.
template <class T>
Matrix<T> copy_of(const Operand &a, Job &job);

// The targets of z / size_of(column), column-major.
Matrix<> copy_targets(const Sample &sample, const Frame &frame, Job &job);

}  // namespace scree::core
