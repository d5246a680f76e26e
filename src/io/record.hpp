// The saved form of a model or stream: numbered matrices of doubles, with a header and a checksum.
#pragma once

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "run/peers.hpp"

namespace scree::core {

// These numbers are in files. The last is only ever sent between ranks.
enum class Kind : std::uint8_t { pca = 1, ridge = 2, stream = 3, message = 4 };

class Record {
 public:
  explicit Record(Kind kind) : kind_(kind) { fields_.reserve(16); }

  void put(int id, Matrix<> matrix) { fields_.push_back({id, matrix, std::move(matrix)}); }
  void put(int id, Values values) { put(id, column_of(values)); }

  // Without a copy, for entries that outlive the record.
  void lend(int id, In<> entries) { fields_.push_back({id, entries, {}}); }

  Index byte_count() const;
  Bytes to_bytes() const;

  // Refuses damage of any kind; `source` names the file or argument in messages.
  static Record from_bytes(std::span<const std::byte> bytes, Kind kind, std::string_view source);

  // Refuses a header that does not start a record of this kind and length, so that a foreign file is never read whole.
  static constexpr Index kHeaderBytes = 32;
  static void check_header(std::span<const std::byte> start, Index length, Kind kind, std::string_view source);

  static constexpr Index kAny = -1;
  enum class Entries : std::uint8_t { finite, any };

  bool has(int id) const { return std::ranges::find(fields_, id, &Field::id) != fields_.end(); }

  // Moves a field out, column-major, after checking its shape and entries.
  Matrix<> take(int id, Index rows, Index cols, Entries entries = Entries::finite);
  Vector take_vector(int id, Index size);

  // Refuses a record whose contents do not fit together.
  void expect(bool condition, const char *what) const;

 private:
  struct Field {
    int id;
    In<> entries;
    Matrix<> owned;
  };

  Kind kind_;
  std::string_view source_;
  std::vector<Field> fields_;
};

// Every rank gets the root's record. `make` runs on the root alone.
Record from_root(const Peers &peers, Kind kind, const std::function<Bytes()> &make);

// Whether a stored number is a whole one in [least, most].
inline bool is_whole(double value, double least, double most) {
  return value >= least && value <= most && value == std::floor(value);
}

}  // namespace scree::core
