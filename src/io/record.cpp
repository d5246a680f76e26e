#include "io/record.hpp"

namespace scree::core {

Record Record::copy() const {
  Record made(kind_);
  for (const auto &[id, entries] : fields()) made.put(id, Matrix<>::copy_of(entries, entries.layout()));
  return made;
}

In<> Record::put(int id, Vector values) {
  vectors_.reserve(kMostFields / 4);
  return lend(id, as_column(vectors_.emplace_back(std::move(values))));
}

In<> Record::lend(int id, In<> entries) {
  const std::size_t at = position(id);
  expect(at < kMostFields, "it has too many fields");
  fields_[at] = {id, entries};
  count_ = std::max(count_, at + 1);
  return entries;
}

View<double> Record::hold(Matrix<> matrix) {
  matrices_.reserve(kMostFields / 8);
  return matrices_.emplace_back(std::move(matrix));
}

View<double> Record::edit(int id) {
  const In<> entries = (*this)[id];
  return {const_cast<double *>(entries.data), entries.rows, entries.cols, entries.row_stride, entries.col_stride};
}

const char *name_of_kind(std::uint64_t kind) {
  constexpr std::array kNames{"a PCA model", "a ridge model", "a stream"};
  return kind >= 1 && kind <= kNames.size() ? kNames[kind - 1] : "an object of unknown kind";
}

}  // namespace scree::core
