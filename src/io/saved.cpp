// The saved form of a record, as docs/file-format.md lays it out.
#include <zlib.h>

#include "io/record.hpp"

namespace scree::core {
namespace {

// The first byte and the line ends show a transfer that changed the bytes as text.
constexpr std::string_view kMagic = "\x89SCREE\r\n";
constexpr std::uint64_t kVersion = 2;                                // each version only adds fields to the one before
constexpr std::uint64_t kLongestEmptySide = std::uint64_t{1} << 43;  // which the length does not bound
constexpr Index kChecksumBytes = 4;
constexpr Index kFieldHeaderBytes = 24;

// Integers are little-endian on every machine.
class Writer {
 public:
  explicit Writer(std::byte *at) : at_(at) {}
  void put(std::uint64_t value, int bytes) {
    std::byte *const start = std::exchange(at_, at_ + bytes);
    for (int i = 0; i < bytes; ++i) start[i] = static_cast<std::byte>(value >> (8 * i));
  }

 private:
  std::byte *at_;
};

class Reader {
 public:
  explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}
  std::uint64_t left() const { return rest_.size(); }
  std::uint64_t get(int bytes) {
    std::uint64_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::to_integer<std::uint64_t>(rest_[i]) << (8 * i);
    rest_ = rest_.subspan(bytes);
    return value;
  }

 private:
  std::span<const std::byte> rest_;
};

std::uint64_t checksum(std::span<const std::byte> bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size());
}

}  // namespace

Index Record::byte_count() const {
  Index count = kHeaderBytes + kChecksumBytes;
  for (const auto &[id, matrix] : fields()) count += kFieldHeaderBytes + 8 * matrix.rows * matrix.cols;
  return count;
}

Bytes Record::to_bytes() const {
  Bytes bytes(byte_count());
  Writer out(bytes.data());
  for (const char letter : kMagic) out.put(static_cast<unsigned char>(letter), 1);
  out.put(kVersion, 4);
  out.put(static_cast<std::uint64_t>(kind_), 4);
  out.put(bytes.size(), 8);
  out.put(count_, 8);
  // In the order of their numbers, so that equal objects have equal bytes.
  for (int id = 0; id < kFirstUnsaved; ++id) {
    if (!has(id)) continue;
    const In<> matrix = (*this)[id];
    for (const Index number : {Index{id}, matrix.rows, matrix.cols}) out.put(number, 8);
    for (Index j = 0; j < matrix.cols && matrix.rows > 0; ++j) {
      for (Index i = 0; i < matrix.rows; ++i) out.put(std::bit_cast<std::uint64_t>(matrix(i, j)), 8);
    }
  }
  out.put(checksum(std::span(bytes).first(bytes.size() - kChecksumBytes)), kChecksumBytes);
  return bytes;
}

void Record::check_header(std::span<const std::byte> start, Index length, Kind kind, std::string_view source) {
  const std::size_t seen = std::min(start.size(), kMagic.size());
  require(seen == 0 || std::memcmp(start.data(), kMagic.data(), seen) == 0, SCREE_ERROR_FORMAT, source,
          " was not saved by Scree: it does not start with Scree's signature");
  require(std::ssize(start) >= kHeaderBytes && length >= kHeaderBytes + kChecksumBytes, SCREE_ERROR_FORMAT, source,
          " is truncated: it has only ", length, " bytes");
  Reader in(start.subspan(kMagic.size()));
  const std::uint64_t version = in.get(4);
  const std::uint64_t found = in.get(4);
  const std::uint64_t stated = in.get(8);
  require(version >= 1, SCREE_ERROR_FORMAT, source, " has format version 0, but the first is 1");
  require(version <= kVersion, SCREE_ERROR_FORMAT, source, " has format version ", version,
          ", which is newer than this Scree's version ", kVersion);
  require(found == static_cast<std::uint64_t>(kind), SCREE_ERROR_FORMAT, source, " holds ", name_of_kind(found),
          ", not ", name_of_kind(static_cast<std::uint64_t>(kind)));
  const auto actual = static_cast<std::uint64_t>(length);
  require(stated == actual, SCREE_ERROR_FORMAT, source, stated > actual ? " is truncated" : " is altered", ": it has ",
          length, " bytes, but its header says ", stated);
}

Record Record::from_bytes(std::span<const std::byte> bytes, Kind kind, std::string_view source) {
  check_header(bytes, std::ssize(bytes), kind, source);
  const std::span body = bytes.first(bytes.size() - kChecksumBytes);
  require(checksum(body) == Reader(bytes.last(kChecksumBytes)).get(kChecksumBytes), SCREE_ERROR_FORMAT, source,
          " is altered: its checksum does not match");

  Record record(kind);
  record.source_ = source;
  Reader in(body.subspan(kHeaderBytes - 8));
  for (std::uint64_t fields = in.get(8); fields > 0; --fields) {
    record.expect(in.left() >= kFieldHeaderBytes, "it ends inside a field");
    const std::uint64_t id = in.get(8);
    const std::uint64_t rows = in.get(8);
    const std::uint64_t cols = in.get(8);
    record.expect(id < kFirstUnsaved && !record.has(static_cast<int>(id)), "a field's number is invalid or repeated");
    record.expect(std::max(rows, cols) <= kLongestEmptySide && (cols == 0 || rows <= in.left() / 8 / cols),
                  "a field is longer than the data");
    Matrix<> matrix = Matrix<>::unset(static_cast<Index>(rows), static_cast<Index>(cols));
    for (double &entry : matrix.flat()) entry = std::bit_cast<double>(in.get(8));
    record.put(static_cast<int>(id), std::move(matrix));
  }
  record.expect(in.left() == 0, "bytes follow its last field");
  return record;
}

In<> Record::checked(int id, Index rows, Index cols, Entries entries) const {
  require(has(id), SCREE_ERROR_FORMAT, source_, " is malformed: field ", id, " is missing");
  const In<> matrix = (*this)[id];
  require((rows == kAny || matrix.rows == rows) && (cols == kAny || matrix.cols == cols), SCREE_ERROR_FORMAT, source_,
          " is malformed: field ", id, " is ", matrix.rows, " x ", matrix.cols, ", which does not fit the others");
  require(entries == Entries::any || all_finite(matrix), SCREE_ERROR_FORMAT, source_, " is malformed: field ", id,
          " holds NaN or Inf");
  return matrix;
}

void Record::expect(bool condition, const char *what) const {
  require(condition, SCREE_ERROR_FORMAT, source_, " is malformed: ", what);
}

}  // namespace scree::core
