// One way of spreading a problem over the ranks, with the communicator as an option.
#pragma once

#include <functional>

#include "mpi/world.hpp"

namespace scree_test {

struct Spread {
  bool by_columns = true;
  Split split = Split::uneven;
  MPI_Comm comm = MPI_COMM_WORLD;

  // This rank's part of a matrix that has a row for each row of x, or for each column of x.
  [[nodiscard]] Matrix per_row(const Matrix &all) const { return by_columns ? all : my_rows(all, split, comm); }
  [[nodiscard]] Matrix per_column(const Matrix &all) const { return by_columns ? my_rows(all, split, comm) : all; }
  [[nodiscard]] Matrix part(const Matrix &x) const { return per_row(per_column(x.t()).t()).as(x.type()); }

  // This rank's part of `all`, with the communicator and the split.
  [[nodiscard]] Options options(const Settings &all = {}) const { return linked(part(all)); }
  [[nodiscard]] Settings part(Settings all) const;
  [[nodiscard]] Options linked(const Settings &mine) const;

  [[nodiscard]] Pca pca(const Matrix &x, Index components, double variance = 0, const Settings &all = {}) const {
    return Pca(scree_pca_fit, Array(part(x)), components, variance, options(all));
  }
  [[nodiscard]] Ridge ridge(const Matrix &x, const Matrix &y, double lambda, const Settings &all = {}) const {
    return Ridge(scree_ridge_fit, Array(part(x)), Array(per_row(y)), lambda, options(all));
  }

  // Each compares this rank's part of a result with the whole result of one process, and checks that what is not
  // split has the same bits on every rank.
  void check_shared(const Matrix &mine, const Matrix &whole, Real tolerance) const;
  void check_per_row(const Matrix &mine, const Matrix &whole, Real tolerance) const;
  void check_per_column(const Matrix &mine, const Matrix &whole, Real tolerance) const;
  void check_fields(const Pca &mine, const Pca &whole, Real tolerance = 1e-9) const;
  void check_fields(const Ridge &mine, const Ridge &whole, Real tolerance = 1e-9) const;
};

// By rows and by columns, in every split.
void for_each_spread(const std::function<void(const Spread &)> &check);

// Cell sizes, of which every fifth is 0, and x with NaN in those columns.
Matrix cell_weights(Index cols);
Matrix masked(const Matrix &x);

}  // namespace scree_test
