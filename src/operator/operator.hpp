// The prepared matrix Z = sqrt(w) (x - mean) / divisor, over the standardisation's size. It is never stored, and may be
// spread over ranks. Every call is a whole pass, and is collective.
#pragma once

#include "input/panels.hpp"
#include "run/job.hpp"
#include "summary/standardization.hpp"

namespace scree::core {

// The type in which products may be formed. Their sums are in double either way.
enum class Precision : std::uint8_t { single, full };

constexpr double epsilon_of(Precision precision) {
  return precision == Precision::single ? kEpsilonOf<float> : kEpsilon;
}

// The count of vectors for which a pass is most efficient.
constexpr Index kBlock = simd::kStrip;

// What is known before the entries are read. It is the same on every rank.
struct Traits {
  Index rows;
  Index cols;
  Side short_side;      // that of the Gram matrix and the triangle. It is never split, whichever is really shorter
  Side iteration_side;  // that of normal_times
  bool has_float = false;
  bool has_copy = false;
  bool is_triangle = false;  // Z is a summary's factor, so triangle() costs nothing

  // In flops at the rate of a large matrix product.
  double pass_cost = 0;  // of normal_times on a block
  double gram_cost = 0;

  Index length(Side side) const { return side == Side::rows ? rows : cols; }
  Index order() const { return length(short_side); }
  bool is_tall() const { return short_side == Side::columns; }

  // Where ranks split a side that is much the shorter, all of Z is smaller than its Gram matrix or its triangle.
  bool splits_shorter_side() const { return !is_triangle && 2 * length(other(short_side)) <= order(); }
};

// A small matrix that stands for Z, with what regression needs beside it.
//                 x                           y      residual
//   tall Gram     Z^T Z, its upper triangle   Z^T y
//   wide Gram     Z Z^T, its upper triangle   y
//   tall triangle r of Z = q r                q^T y  the sums of squares of y - q q^T y
//   wide triangle r of Z^T = q r              y
//   copy          Z                           y
// Where the shorter side is split, Z or Z^T itself is the r of a triangle.
struct Reduction {
  Matrix<> x;
  Matrix<> y;
  Vector residual = {};
  double epsilon = kEpsilon;  // of the products in a Gram matrix
};

class Operator {
 public:
  Operator(const Traits &known, Preparation asked) : traits(known), preparation(std::move(asked)) {}
  Operator(const Operator &) = delete;
  Operator &operator=(const Operator &) = delete;
  virtual ~Operator() = default;

  // gram() and triangle() may find it on their way, and then replace one that was found before.
  virtual const Standardization &standardization(Job &job) = 0;

  // The side's matrix A (Z for the columns, Z^T for the rows) times w, row-major. Vectors along a split side are split.
  virtual Matrix<> times(Side side, In<> w, Precision precision, Job &job) = 0;

  // The same, given to take(first row, block) from any thread, for a side that is not split.
  using Take = std::function<void(Index, In<>)>;
  virtual void for_each_product(Side side, In<> w, Precision precision, Job &job, const Take &take);

  // A^T A w on the iteration's side, in one pass where that is possible.
  virtual Matrix<> normal_times(In<> w, Precision precision, Job &job);

  // The norm of the means that normal_times subtracts only afterwards, to which its errors are also proportional.
  virtual double late_offset(Precision /*precision*/, Job & /*job*/) { return 0; }

  // The upper triangle of (A w)^T (A w) on the short side, in double.
  virtual Matrix<> gram_along(In<> w, Job &job);

  virtual Reduction gram(Precision precision, Job &job) = 0;
  virtual Reduction triangle(Job &job) = 0;
  virtual Reduction copy(Job &job) = 0;

  // y, with this rank's rows.
  virtual Matrix<> targets(Job &job) = 0;

  // The rows behind Z; null for a summary.
  virtual const Sample *sample() const { return nullptr; }

  // The ranks that hold the rest of a side.
  Peers peers(Side side) const;

  const Traits traits;
  const Preparation preparation;
};

// A dense or a sparse operator. `known` stands in for the sample's own standardisation, as for rows that are held out.
std::unique_ptr<Operator> operator_of(const Sample &sample, Preparation preparation,
                                      const Standardization *known = nullptr);

// The operator whose Z is the factor of a triangular summary. It has the rows' cross products, but not the rows.
std::unique_ptr<Operator> operator_of(const Summary &summary, Preparation preparation, Threads threads);

// From [x, y], where x is square.
Reduction reduction_of(Matrix<> joined, Vector residual = {});

}  // namespace scree::core
