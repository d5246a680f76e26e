// One factorisation that answers for every lambda: beta = v diag(d / (d^2 + lambda)) u^T y.
#pragma once

#include "factor/decompose.hpp"
#include "factor/directions.hpp"

namespace scree::core {

// What lambda does to each direction. The formulas never square d, which could overflow or vanish.
struct Filter {
  Vector d;        // in the units of z; positive
  Index free = 0;  // these first directions are not penalised
  Index used = 0;  // directions from here on are dropped (principal component regression)

  Index rank() const { return std::ssize(d); }

  // d^2 / (d^2 + lambda), and 1 less that without cancellation.
  double shrinkage(Index j, double lambda) const { return j < used ? 1 / (1 + burden(j, lambda)) : 0; }
  double loss(Index j, double lambda) const { return j < used ? 1 / (1 + 1 / burden(j, lambda)) : 1; }

  // d / (d^2 + lambda).
  double gain(Index j, double lambda) const { return j < used ? 1 / (d[j] + (j < free ? 0 : lambda / d[j])) : 0; }

  double df(double lambda) const;

 private:
  double burden(Index j, double lambda) const { return j < free ? 0 : lambda / d[j] / d[j]; }
};

// From the singular values of z / frame.size. No components means all.
Filter filter_of(Vector d, const Frame &frame, Index free = 0, Index components = 0);

struct RidgeNeeds {
  Index components = 0;     // 0 is all
  bool residuals = false;   // the residual sums of squares must keep the promise too
  bool least_norm = false;  // lambda is 0, so the rank is decided at the input's own precision
};

// Targets are in units of frame.target_size.
struct RidgeSpectrum {
  Frame frame;
  Filter filter;
  Matrix<> v;       // features x rank; left out by the wide Gram route
  Matrix<> u;       // rows x rank; held only where the data itself was factored, or is wide
  Matrix<> c;       // u^T y
  Vector residual;  // the sums of squares of y - u c
  Vector amplification;
  int route = 0;

  // For leverages: [z v / d, the mean's direction] times this is an orthonormal u, which has its own u^T y.
  Matrix<> correction;
  Matrix<> corrected_c;
  const Matrix<> &row_c() const { return correction.empty() ? c : corrected_c; }

  bool has_v() const { return v.rows > 0; }
  bool has_u() const { return u.rows > 0; }

  // The residual degrees of freedom of least squares. With none, the fit interpolates.
  Index spare() const { return frame.rows - (frame.centered ? 1 : 0) - filter.rank(); }

  // The residual sum of squares at lambda.
  double rss(Index target, double lambda) const;

  // v times `combination`. The sample is needed where v is left out.
  Matrix<> along_v(In<> combination, const Sample *sample, Job &job) const;
};

RidgeSpectrum ridge_spectrum(const Source &source, const Preparation &preparation, RidgeNeeds needs, Job &job);

// Without trying the Gram route, for when it is known to fail.
RidgeSpectrum ridge_spectrum_by_gesdd(const Sample &sample, Frame frame, const Preparation &preparation,
                                      RidgeNeeds needs, Job &job);

// The root's spectrum on every rank, where each has the same frame.
void share(RidgeSpectrum &spectrum, const Peers &peers);

// sqrt(w / sum(w)) for each row: the direction that centring removes.
Vector mean_direction(const Sample &sample, const Frame &frame);

}  // namespace scree::core
