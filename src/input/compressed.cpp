#include "input/compressed.hpp"

#include <numeric>

namespace scree::core {
namespace {

// The kernels take 32-bit indices.
constexpr Index kLongestSide = std::numeric_limits<std::int32_t>::max();

template <class Use>
void visit_whole(const Table &table, Use use) {
  table.visit([&]<class T>(View<T> view) {
    if constexpr (std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::int64_t>) use(view);
  });
}

template <class To>
void copy_entries(const Table &vector, Index first, Index count, To *out) {
  vector.visit([&](auto view) {
    if (view.row_stride == 1) return static_cast<void>(std::copy_n(view.data + first, count, out));
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): 8-bit entries are numbers
    for (Index i = 0; i < count; ++i) out[i] = static_cast<To>(view(first + i, 0));
  });
}

// Entries [first, first + count) of a vector, in place if they are of type To and contiguous.
template <class To>
const To *contiguous(const Table &vector, Index first, Index count, std::vector<To> &spare) {
  const scree_array &array = vector.array();
  if (array.type == (std::is_same_v<To, double> ? SCREE_F64 : SCREE_I32) && array.row_stride == 1)
    return static_cast<const To *>(array.data) + first;
  spare.resize(count);
  copy_entries(vector, first, count, spare.data());
  return spare.data();
}

}  // namespace

Compressed::Compressed(const scree_array &array, const char *name)
    : names_{name + std::string("'s offsets"), name + std::string("'s indices"), name + std::string("'s values")},
      line_length_(array.type == SCREE_CSR ? array.cols : array.rows),
      by_rows_(array.type == SCREE_CSR) {
  require(array.data != nullptr, SCREE_ERROR_NULL, name, " has NULL for its data");
  require(array.row_stride == 0 && array.col_stride == 0, SCREE_ERROR_VALUE, name,
          " is sparse, so its strides must be 0, ", "but they are ", array.row_stride, " and ", array.col_stride);
  require(std::max(array.rows, array.cols) <= kLongestSide, SCREE_ERROR_TOO_LARGE, name, " is ", array.rows, " x ",
          array.cols, ", but a side of a sparse matrix is at most ", kLongestSide);
  const scree_sparse &sparse = *static_cast<const scree_sparse *>(array.data);
  origin_ = sparse.origin;
  require(origin_ == 0 || origin_ == 1, SCREE_ERROR_VALUE, name, "'s origin is ", origin_, ", but must be 0 or 1");
  given_ = {Table::vector(&sparse.offsets, names_[0].c_str()),
            Table::vector(&sparse.indices, names_[1].c_str(), Empty::allowed),
            Table::vector(&sparse.values, names_[2].c_str(), Empty::allowed)};
  parts_ = {given_[0], given_[1], given_[2]};
  parts_.offsets.require_whole();
  parts_.indices.require_whole();
  const Index expected = (by_rows_ ? array.rows : array.cols) + 1;
  require(parts_.offsets.rows() == expected, SCREE_ERROR_SHAPE, names_[0], " have ", parts_.offsets.rows(),
          " entries, but its ", expected - 1, by_rows_ ? " rows need " : " columns need ", expected);
  require(parts_.indices.rows() == parts_.values.rows(), SCREE_ERROR_SHAPE, names_[1], " have ", parts_.indices.rows(),
          " entries, but its values have ", parts_.values.rows());
  check_offsets();
  if (check_indices()) return;
  parts_.values.needs_origin() ? sort_and_add_repeats(sorted_integers_) : sort_and_add_repeats(sorted_.values);
}

void Compressed::check_offsets() const {
  const Index end = parts_.indices.rows() + origin_;
  visit_whole(parts_.offsets, [&](auto offsets) {
    require(offsets(0, 0) == origin_, SCREE_ERROR_VALUE, names_[0], " start at ", offsets(0, 0),
            ", but must start at the origin, ", origin_);
    for (Index i = 1; i < offsets.rows; ++i) {
      if (offsets(i, 0) >= offsets(i - 1, 0) && offsets(i, 0) <= end) continue;
      require(offsets(i, 0) <= end, SCREE_ERROR_VALUE, names_[0], " hold ", offsets(i, 0), " at entry ", Position{i},
              ", past the end of its ", parts_.indices.rows(), " indices");
      fail(SCREE_ERROR_VALUE, names_[0], " fall from ", offsets(i - 1, 0), " to ", offsets(i, 0), " at entry ",
           Position{i});
    }
  });
}

// Returns whether each line's indices ascend.
bool Compressed::check_indices() const {
  bool all_ascend = true;
  visit_whole(parts_.indices, [&](auto indices) {
    const auto is_inside = [&](Index entry) {
      return indices(entry, 0) >= origin_ && indices(entry, 0) < line_length_ + origin_;
    };
    for (Index line = 0, first = 0, end = 0; line < lines(); ++line, first = end) {
      end = start(line + 1);
      int falls = 0;
      for (Index entry = first + 1; entry < end; ++entry) falls |= indices(entry, 0) <= indices(entry - 1, 0) ? 1 : 0;
      all_ascend &= falls == 0;
      if (first == end || (falls == 0 && is_inside(first) && is_inside(end - 1))) continue;
      for (Index entry = first; entry < end; ++entry) {
        require(is_inside(entry), SCREE_ERROR_VALUE, names_[1], " hold ", indices(entry, 0), " at entry ",
                Position{entry}, by_rows_ ? ", in row " : ", in column ", Position{line}, ", but must be from ",
                origin_, " to ", line_length_ + origin_ - 1);
      }
    }
  });
  return all_ascend;
}

template <class Sum>
void Compressed::sort_and_add_repeats(std::vector<Sum> &sums) {
  sorted_.offsets.assign(1, 0);
  sorted_.indices.reserve(entries());
  sums.reserve(entries());
  std::vector<std::pair<Index, Sum>> line;
  for (Index i = 0; i < lines(); ++i) {
    line.clear();
    for_each_entry({i, 1}, 0, line_length_,
                   [&](Index, Index index, auto value) { line.emplace_back(index, static_cast<Sum>(value)); });
    std::ranges::sort(line, {}, [](const auto &entry) { return entry.first; });
    for (Index k = 0; k < std::ssize(line); ++k) {
      const auto [index, value] = line[k];
      if (k == 0 || index != line[k - 1].first) {
        sorted_.indices.push_back(static_cast<std::int32_t>(index));
        sums.push_back(value);
      } else if constexpr (std::is_integral_v<Sum>) {
        require(!__builtin_add_overflow(sums.back(), value, &sums.back()), SCREE_ERROR_RANGE, names_[2],
                " overflow where they add up, in ", by_rows_ ? "row " : "column ", Position{i});
      } else {
        sums.back() += value;
      }
    }
    sorted_.offsets.push_back(std::ssize(sorted_.indices));
  }
  const std::array arrays{
      scree_vector_i64(sorted_.offsets.data(), std::ssize(sorted_.offsets)),
      scree_vector_i32(sorted_.indices.data(), std::ssize(sorted_.indices)),
      scree_strided(sums.data(), std::is_integral_v<Sum> ? SCREE_I64 : SCREE_F64, std::ssize(sums), 1, 1, 1)};
  parts_ = {Table::input(arrays.data(), ""), Table::input(&arrays[1], ""), Table::input(&arrays[2], "")};
  origin_ = 0;
}

simd::Lines Compressed::load(Index first, Index count, Scratch &scratch) const {
  const Index base = start(first);
  scratch.offsets.resize(count + 1);
  for (Index i = 0; i <= count; ++i) scratch.offsets[i] = start(first + i) - base;
  return {count, scratch.offsets.data(), contiguous(parts_.indices, base, scratch.offsets.back(), scratch.indices),
          contiguous(parts_.values, base, scratch.offsets.back(), scratch.values), origin_};
}

Index Compressed::first_from(Index line, Index least) const {
  Index entry = start(line);
  visit_whole(parts_.indices, [&](auto indices) {
    for (Index beyond = least > 0 ? start(line + 1) : entry; entry < beyond;) {
      const Index middle = std::midpoint(entry, beyond);
      if (indices(middle, 0) - origin_ < least) {
        entry = middle + 1;
      } else {
        beyond = middle;
      }
    }
  });
  return entry;
}

template <class Use>
void Compressed::for_each_entry(Range lines, Index least, Index most, Use use) const {
  const auto walk = [&](auto indices, auto values) {
    for (Index i = 0; i < lines.count; ++i) {
      const Index end = start(lines[i] + 1);
      Index entry = first_from(lines[i], least);
      for (; entry < end && indices(entry, 0) - origin_ <= most; ++entry)
        use(i, indices(entry, 0) - origin_, values(entry, 0));
    }
  };
  visit_whole(parts_.indices, [&](auto indices) { parts_.values.visit([&](auto values) { walk(indices, values); }); });
}

// A counting sort of the entries whose indices are in the range.
simd::Lines Compressed::load_across(Index first, Index count, Scratch &scratch) const {
  std::vector<Index> &next = scratch.offsets;
  next.assign(count + 2, 0);
  for_each_entry({0, lines()}, first, first + count - 1, [&](Index, Index index, auto) { ++next[index - first + 2]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  scratch.indices.resize(next.back());
  scratch.values.resize(next.back());
  for_each_entry({0, lines()}, first, first + count - 1, [&](Index line, Index index, auto value) {
    const Index at = next[index - first + 1]++;
    scratch.indices[at] = static_cast<std::int32_t>(line);
    scratch.values[at] = static_cast<double>(value);
  });
  return {count, next.data(), scratch.indices.data(), scratch.values.data(), 0};
}

template <class T>
void Compressed::read(Range rows, Range cols, const double *origin, View<T> out) const {
  const bool shifted = given_[2].needs_origin();
  out.fill([&](Index, Index j) { return shifted ? -origin[j] : 0; });
  const Range along = by_rows_ ? cols : rows;
  for_each_entry(by_rows_ ? rows : cols, along[0], along[along.count - 1], [&](Index line, Index index, auto value) {
    const Index at = along.position_of(index);
    if (along[at] != index) return;
    const auto [i, j] = by_rows_ ? std::pair(line, at) : std::pair(at, line);
    if constexpr (std::is_same_v<decltype(value), std::int64_t>) {
      out(i, j) = static_cast<T>(less_origin(value, origin[j]));
    } else {
      out(i, j) += static_cast<T>(value);
    }
  });
}

std::optional<std::pair<Index, Index>> Compressed::find_not_finite(Range rows, Range cols) const {
  const auto [lines, along] = by_rows_ ? std::pair(rows, cols) : std::pair(cols, rows);
  std::optional<std::pair<Index, Index>> found;
  if (along.count == 0) return found;
  for_each_entry(lines, along[0], along[along.count - 1], [&](Index line, Index index, auto value) {
    if (found || std::isfinite(static_cast<double>(value)) || along[along.position_of(index)] != index) return;
    found = by_rows_ ? std::pair(lines[line], index) : std::pair(index, lines[line]);
  });
  return found;
}

template void Compressed::read(Range, Range, const double *, View<float>) const;
template void Compressed::read(Range, Range, const double *, View<double>) const;

}  // namespace scree::core
