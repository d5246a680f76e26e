// Numbered matrices of doubles: what a model or a stream is made of, in memory, in an image and in a file.
#pragma once

#include <cstring>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "run/peers.hpp"

namespace scree::core {

// These numbers are in files.
enum class Kind : std::uint8_t { pca = 1, ridge = 2, stream = 3 };

class Record {
 public:
  struct Field {
    int id;
    In<> entries;
  };

  // Fields from this number up to 255 are derived from the others, and are never saved.
  static constexpr int kFirstUnsaved = 200;

  explicit Record(Kind kind) : kind_(kind) {}
  Record(Record &&other) noexcept : kind_(other.kind_) { *this = std::move(other); }
  Record &operator=(Record &&other) noexcept;
  Record(const Record &) = delete;
  Record &operator=(const Record &) = delete;
  ~Record() = default;

  // Each sets a field, or replaces it. `lend` makes no copy, for entries that outlive the record or that it holds.
  In<> put(int id, Matrix<> matrix) { return lend(id, hold(std::move(matrix))); }
  In<> put(int id, Vector values);
  In<> lend(int id, In<> entries);
  View<double> hold(Matrix<> matrix);

  // A struct of doubles as one column.
  template <class Scalars>
  void put_scalars(int id, const Scalars &scalars) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): Scalars may be one double
    const auto values = std::bit_cast<std::array<double, sizeof(Scalars) / sizeof(double)>>(scalars);
    put(id, Vector(values.begin(), values.end()));
  }

  std::span<const Field> fields() const { return std::span(fields_).first(count_); }
  bool has(int id) const { return slots_[id] != 0; }

  // An absent field is empty, and its scalars are the defaults.
  In<> operator[](int id) const { return has(id) ? fields_[slots_[id] - 1].entries : In<>(); }
  Values values(int id) const { return column((*this)[id], 0); }
  template <class Scalars>
  Scalars scalars(int id) const {
    Scalars read{};
    if (has(id)) std::memcpy(static_cast<void *>(&read), (*this)[id].data, sizeof read);
    return read;
  }

  // For a field that the record holds, or that is in an image of the caller's.
  View<double> edit(int id);

  // A record that borrows the fields of which wanted(id) is true.
  template <class Wanted>
  Record lent(Wanted wanted) const {
    Record part(kind_);
    for (const auto &[id, entries] : fields()) {
      if (wanted(id)) part.lend(id, entries);
    }
    return part;
  }

  // One that holds copies of all the fields.
  Record copy() const;

  // ---- Images (image.cpp): the fields and their directory, as one array without pointers ----

  // In doubles.
  Index image_size() const;
  void write_image(double *image) const;

  // A record that borrows the image's fields; `name` is the argument's.
  static Record over_image(const double *image, Kind kind, const char *name);
  static bool is_image(const void *handle);

  // ---- The saved form (saved.cpp): the fields with a header and a checksum ----

  Index byte_count() const;
  Bytes to_bytes() const;

  // Refuses damage of any kind; `source` names the file or argument in messages.
  static Record from_bytes(std::span<const std::byte> bytes, Kind kind, std::string_view source);

  // Refuses a header that does not start a record of this kind and length, so that a foreign file is never read whole.
  static constexpr Index kHeaderBytes = 32;
  static void check_header(std::span<const std::byte> start, Index length, Kind kind, std::string_view source);

  // A loaded field, column-major, after checking its shape and entries.
  static constexpr Index kAny = -1;
  enum class Entries : std::uint8_t { finite, any };
  In<> checked(int id, Index rows, Index cols = 1, Entries entries = Entries::finite) const;

  // Refuses a loaded record whose contents do not fit together.
  void expect(bool condition, const char *what) const;

 private:
  static constexpr std::size_t kMostFields = 34;

  Kind kind_;
  std::string_view source_;
  std::size_t count_ = 0;
  std::array<std::uint8_t, 256> slots_{};  // for each id, its place among the fields, counted from 1
  // In place, so that using an image allocates nothing, and unset past the count, so that it takes little time.
  union {
    std::array<Field, kMostFields> fields_;
  };
  std::vector<Matrix<>> matrices_;
  std::vector<Vector> vectors_;
};

// "a PCA model", and so on.
const char *name_of_kind(std::uint64_t kind);

// Whether a stored number is a whole one in [least, most].
inline bool is_whole(double value, double least, double most) {
  return value >= least && value <= most && value == std::floor(value);
}

}  // namespace scree::core
