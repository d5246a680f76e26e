// An image is a signature, the kind, the count of fields, a directory entry for each, and then their entries.
#include "io/record.hpp"
#include "lapack/products.hpp"

namespace scree::core {
namespace {

// A handle starts with 0 where an image has this. It changes with the layout of the directory or of any field.
constexpr double kSignature = 0x5C2EE0002;

constexpr Index kHeaderSize = 3;
constexpr Index kEntrySize = 4;  // id, rows, columns, whether it is column-major

template <class T>
View<T> packed(T *start, Index rows, Index cols, bool by_columns) {
  return {start, rows, cols, by_columns ? 1 : std::max<Index>(cols, 1), by_columns ? std::max<Index>(rows, 1) : 1};
}

}  // namespace

bool Record::is_image(const void *handle) {
  double first = 0;
  std::memcpy(&first, handle, sizeof first);
  return std::bit_cast<std::uint64_t>(first) != 0;
}

Index Record::image_size() const {
  Index size = kHeaderSize;
  for (const auto &[id, entries] : fields()) size += kEntrySize + entries.rows * entries.cols;
  return size;
}

void Record::write_image(double *image) const {
  double *directory = std::ranges::copy(std::array{kSignature, real(Index(kind_)), real(Index(count_))}, image).out;
  double *next = directory + kEntrySize * count_;
  for (const auto &[id, entries] : fields()) {
    const bool by_columns = entries.layout() == Layout::columns;
    const std::array entry{real(id), real(entries.rows), real(entries.cols), by_columns ? 1.0 : 0.0};
    directory = std::ranges::copy(entry, directory).out;
    lapack::copy(entries, packed(next, entries.rows, entries.cols, by_columns));
    next += entries.rows * entries.cols;
  }
}

Record Record::over_image(const double *image, Kind kind, const char *name) {
  require(std::bit_cast<std::uint64_t>(image[0]) == std::bit_cast<std::uint64_t>(kSignature), SCREE_ERROR_FORMAT, name,
          " is neither a handle nor an image that this library made");
  require(image[1] == real(Index(kind)), SCREE_ERROR_FORMAT, name, " is an image of ",
          name_of_kind(static_cast<std::uint64_t>(image[1])), ", not of ", name_of_kind(Index(kind)));
  Record record(kind);
  const auto count = static_cast<Index>(image[2]);
  const double *next = image + kHeaderSize + kEntrySize * count;
  for (Index i = 0; i < count; ++i) {
    const double *const entry = image + kHeaderSize + kEntrySize * i;
    const In<> entries = packed(next, static_cast<Index>(entry[1]), static_cast<Index>(entry[2]), entry[3] != 0);
    record.lend(static_cast<int>(entry[0]), entries);
    next += entries.rows * entries.cols;
  }
  return record;
}

}  // namespace scree::core
