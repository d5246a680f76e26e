// The summary of some rows: their means, and a factor of their centred cross products.
// Blocks, threads, folds, streams and ranks all produce these, and all join them with the same merge.
#pragma once

#include <optional>

#include "factor/frame.hpp"
#include "run/threads.hpp"

namespace scree::core {

// With z = [x, y] centred and weighted:
enum class Form : std::uint8_t {
  norms,      // only each column's sum of squares
  gram,       // also the upper trapezoid of x^T z
  triangular  // also [r, c] with r^T [r, c] = x^T z, and the targets' residual sums of squares
};

struct Mass {
  Index rows = 0;
  double weight = 0;
  double divisor = 0;
};

// The relative error of a Gram entry whose terms were multiplied in a type of this epsilon.
double gram_noise(Index terms, double product_epsilon);

// Buffers for adding blocks of up to `height` rows.
template <class T>
struct BlockSpace {
  BlockSpace(Index height, Index features, Index columns, Form form);

  Matrix<T> block;    // with one row more, for the gap between the means
  Matrix<T> terms;    // per column: origin, mean, peak, unit
  Matrix<T> weights;  // per row: share of the block's weight, root of the share of its greatest
  Matrix<> wide;      // per column: origin, mean, reach and gap, in double
  Matrix<T> spare;    // float products before they are added in double, or the block by columns for QR
};

struct Partial {
  Partial(Index feature_count, Index target_count, Form kind);

  Index columns() const { return std::ssize(mean); }
  Index targets() const { return columns() - features; }

  // Adds rows of the sample, of whose features this summary holds those from `first_column` on. Products are in T.
  template <class T>
  void add(const Sample &sample, RowRange rows, Index first_column, BlockSpace<T> &space, lapack::Product how);

  // Adds a summary of the same form and columns.
  void merge(Partial other, Threads threads);

  Frame frame(const Preparation &preparation) const;

  // The matrix in the columns z / divisors, with z taken about the frame's mean, which need not be this summary's.
  struct Factor {
    Matrix<> matrix;
    Vector residual;
  };
  Factor factor(const Frame &frame, Values divisors, Threads threads) const;

  // That matrix without the targets' columns.
  Matrix<> feature_factor(const Frame &frame, Values divisors, Threads threads) const;

  // The triangular form of a Gram summary, if Cholesky's error test shows it as good as QR's.
  std::optional<Partial> by_cholesky(Threads threads) const;

  double squares_of(Index column) const {
    return form == Form::gram && column < features ? matrix(column, column) : squares[column];
  }

  Index features;
  Form form;
  Mass mass;
  double epsilon = kEpsilon;  // of the coarsest input type
  Vector mean;
  Vector mean_low;   // what rounding the mean lost, so that a large offset costs no digits
  Vector magnitude;  // a power of two by which each column is divided in all that follows
  Vector squares;
  Vector residual;
  Matrix<> matrix;

 private:
  void make_room(Index column, double reach);
  void rescale(Index column, double new_magnitude);
  void join(const Mass &other, const double *other_mean, const double *other_low, const double *reach, double *gap);
  void add_row(Values row, Threads threads);
  void absorb(View<double> rows, Threads threads);
};

}  // namespace scree::core
