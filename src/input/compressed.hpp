// A caller's sparse matrix, checked once. Its lines are the rows of CSR, or the columns of CSC.
#pragma once

#include <string>

#include "input/table.hpp"

namespace scree::core {

// The lines that it gives have ascending indices and no repeats. A matrix that is not stored so is copied once.
class Compressed {
 public:
  Compressed(const scree_array &array, const char *name);
  Compressed(const Compressed &) = delete;
  Compressed &operator=(const Compressed &) = delete;
  ~Compressed() = default;

  bool by_rows() const { return by_rows_; }
  Index lines() const { return parts_.offsets.rows() - 1; }
  Index line_length() const { return line_length_; }
  Index entries() const { return start(lines()); }

  // Where a line's entries start, counted from 0.
  Index start(Index line) const { return static_cast<Index>(parts_.offsets(line, 0)) - origin_; }

  // The caller's three arrays.
  std::span<const Table> given_parts() const { return given_; }

  // For lines that are not stored as the kernels take them.
  struct Scratch {
    std::vector<Index> offsets;
    std::vector<std::int32_t> indices;
    Vector values;
  };

  // Lines from `first` on; and the same of the transposed matrix.
  simd::Lines load(Index first, Index count, Scratch &scratch) const;
  simd::Lines load_across(Index first, Index count, Scratch &scratch) const;

  // As Table::read.
  template <class T>
  void read(Range rows, Range cols, const double *origin, View<T> out) const;

  // The row and column of an entry in this block that is NaN or Inf.
  std::optional<std::pair<Index, Index>> find_not_finite(Range rows, Range cols) const;

 private:
  struct Parts {
    Table offsets;
    Table indices;
    Table values;
  };

  void check_offsets() const;
  bool check_indices() const;
  template <class Sum>
  void sort_and_add_repeats(std::vector<Sum> &sums);

  // The first entry of a line whose index is not below `least`.
  Index first_from(Index line, Index least) const;

  // Calls use(line's position in `lines`, index, value) for the entries whose indices are in [least, most].
  template <class Use>
  void for_each_entry(Range lines, Index least, Index most, Use use) const;

  std::array<std::string, 3> names_;
  std::array<Table, 3> given_;
  Parts parts_;
  Scratch sorted_;
  std::vector<std::int64_t> sorted_integers_;  // its values, where a double would round them
  Index origin_ = 0;
  Index line_length_;
  bool by_rows_;
};

}  // namespace scree::core
