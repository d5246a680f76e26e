#include "io/record.hpp"

#include <tuple>

namespace scree::core {

Record &Record::operator=(Record &&other) noexcept {
  std::tie(kind_, source_, count_, slots_) = std::tie(other.kind_, other.source_, other.count_, other.slots_);
  std::uninitialized_copy_n(other.fields_.begin(), count_, fields_.begin());
  matrices_ = std::move(other.matrices_);
  vectors_ = std::move(other.vectors_);
  return *this;
}

Record Record::copy() const {
  Record made(kind_);
  for (const auto &[id, entries] : fields()) made.put(id, Matrix<>::copy_of(entries, entries.layout()));
  return made;
}

In<> Record::put(int id, Vector values) {
  vectors_.reserve(kMostFields / 3);
  return lend(id, as_column(vectors_.emplace_back(std::move(values))));
}

In<> Record::lend(int id, In<> entries) {
  if (!has(id)) {
    expect(count_ < kMostFields, "it has too many fields");
    slots_[id] = static_cast<std::uint8_t>(++count_);
  }
  std::construct_at(&fields_[slots_[id] - 1], Field{id, entries});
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
