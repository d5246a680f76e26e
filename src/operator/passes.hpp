// Passes over the panels of this rank's part of Z. In each, A is the matrix of the given side, and products are in T.
#pragma once

#include "operator/operator.hpp"

namespace scree::core {

// A sample with the terms that turn it into Z and y.
class Standardized {
 public:
  Standardized(const Sample &data, const Standardization &standardization);
  Standardized(const Sample &data, const Transform &given) : sample(data), features(given) {}
  Standardized(const Standardized &) = delete;
  Standardized &operator=(const Standardized &) = delete;
  ~Standardized() = default;

  Index length(Side side) const { return side == Side::rows ? sample.rows() : sample.features(); }

  // Whether a panel takes a short run from each of many lines of the memory, so that it had better be higher.
  bool cuts_across_memory(Side side) const { return (side == Side::columns) == sample.x.is_column_major(); }

  // Panels for a product with so many columns.
  template <class T>
  Panels<T> panels(Side side, Index columns) const {
    const Index width = length(side);
    return {sample, features, side,
            columns > 64 ? product_height(width, sizeof(T))
                         : panel_height(width * Index{sizeof(T)}, cuts_across_memory(side) ? 384 : 48)};
  }

  const Sample &sample;
  Transform features;
  Transform targets;

 private:
  Vector units_;
};

// The upper triangle of A^T A or, if w is given, of (A w)^T (A w).
template <class T>
Matrix<> gram_of(const Standardized &z, Side side, Job &job, std::optional<View<const double>> w = {});

// r of A = q r.
Matrix<> triangle_of(const Standardized &z, Side side, Job &job);

template <class T>
void for_each_product(const Standardized &z, Side side, In<> w, Job &job, const Operator::Take &take);

// A w, row-major.
template <class T = double>
Matrix<> times(const Standardized &z, Side side, In<> w, Job &job);

// A, column-major.
Matrix<> copy_of(const Standardized &z, Side side, Job &job);
Matrix<> copy_of_targets(const Standardized &z, Job &job);

// Along one side, where the means are subtracted after a product:
// Z = diag(rows.factor) (x - rows.shift columns.shift^T) diag(columns.factor).
struct Axis {
  // With an entry for each row or column of x, and a factor of 0 for one that is not in use.
  Axis(const Standardized &z, Side side);

  // That of factor times shift. The two axes' product is the norm of the means' part of Z.
  double shift_norm() const;

  // Turns rows of x w, from `first` on, into what x^T must multiply. `of_shift` is the other axis's shift times w, and
  // the new rows' product with this one's is added to `shifted`.
  template <class T>
  void centre(Index first, Values of_shift, View<T> rows, std::span<double> shifted) const {
    for (Index i = 0; i < rows.rows; ++i) {
      const double weight = square(factor[first + i]);
      const double own = shift[first + i];
      T *const row = rows.at(i, 0);
      for (Index j = 0; j < rows.cols; ++j) {
        row[j] = static_cast<T>((row[j] - own * of_shift[j]) * weight);
        shifted[j] += own * row[j];
      }
    }
  }

  Vector factor;
  Vector shift;
};

// A^T A w in one pass, for many w in turn.
template <class T>
class NormalProduct {
 public:
  // x is multiplied as it is, if it can be and its offset is at most `most_offset`.
  NormalProduct(const Standardized &z, Side side, double most_offset);

  double offset() const { return raw_ ? raw_->offset : 0; }

  // Row-major.
  Matrix<> times(In<> w, Job &job) const;

 private:
  struct Raw {
    In<T> a;
    Axis along;
    Axis across;
    double offset;
  };

  Panels<T> panels_;
  std::optional<Raw> raw_;
};

}  // namespace scree::core
