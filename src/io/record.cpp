#include "io/record.hpp"

#include <zlib.h>

#include <cstring>

namespace scree::core {
namespace {

// The first byte and the line ends show a transfer that changed the bytes as text.
constexpr std::string_view kMagic = "\x89SCREE\r\n";
constexpr std::uint64_t kVersion = 1;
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

const char *name_of(std::uint64_t kind) {
  constexpr std::array kNames{"a PCA model", "a ridge model", "a stream"};
  return kind >= 1 && kind <= kNames.size() ? kNames[kind - 1] : "an object of unknown kind";
}

}  // namespace

Index Record::byte_count() const {
  Index count = kHeaderBytes + kChecksumBytes;
  for (const auto &[id, matrix, owned] : fields_) count += kFieldHeaderBytes + 8 * matrix.rows * matrix.cols;
  return count;
}

Bytes Record::to_bytes() const {
  Bytes bytes(byte_count());
  Writer out(bytes.data());
  for (const char letter : kMagic) out.put(static_cast<unsigned char>(letter), 1);
  out.put(kVersion, 4);
  out.put(static_cast<std::uint64_t>(kind_), 4);
  out.put(bytes.size(), 8);
  out.put(fields_.size(), 8);
  for (const auto &[id, matrix, owned] : fields_) {
    for (const Index number : {Index{id}, matrix.rows, matrix.cols}) out.put(number, 8);
    for (Index j = 0; j < matrix.cols; ++j) {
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
  require(version == kVersion, SCREE_ERROR_FORMAT, source, " has format version ", version,
          version > kVersion ? ", which is newer than this Scree's version " : ", but the first is ", kVersion);
  require(found == static_cast<std::uint64_t>(kind), SCREE_ERROR_FORMAT, source, " holds ", name_of(found), ", not ",
          name_of(static_cast<std::uint64_t>(kind)));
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
    record.expect(id < 1024 && !record.has(static_cast<int>(id)), "a field's number is invalid or repeated");
    // An empty field's other side is the size of some other field, so the length bounds it too.
    record.expect(std::max(rows, cols) <= body.size() && (cols == 0 || rows <= in.left() / 8 / cols),
                  "a field is longer than the data");
    Matrix<> matrix = Matrix<>::unset(static_cast<Index>(rows), static_cast<Index>(cols));
    for (double &entry : matrix.flat()) entry = std::bit_cast<double>(in.get(8));
    record.put(static_cast<int>(id), std::move(matrix));
  }
  record.expect(in.left() == 0, "bytes follow its last field");
  return record;
}

Matrix<> Record::take(int id, Index rows, Index cols, Entries entries) {
  require(has(id), SCREE_ERROR_FORMAT, source_, " is malformed: field ", id, " is missing");
  Matrix<> matrix = std::move(std::ranges::find(fields_, id, &Field::id)->owned);
  require((rows == kAny || matrix.rows == rows) && (cols == kAny || matrix.cols == cols), SCREE_ERROR_FORMAT, source_,
          " is malformed: field ", id, " is ", matrix.rows, " x ", matrix.cols, ", which does not fit the others");
  require(entries == Entries::any || all_finite(matrix), SCREE_ERROR_FORMAT, source_, " is malformed: field ", id,
          " holds NaN or Inf");
  return matrix;
}

Vector Record::take_vector(int id, Index size) {
  const Matrix<> column = take(id, size, 1);
  return {column.data, column.data + column.rows};
}

void Record::expect(bool condition, const char *what) const {
  require(condition, SCREE_ERROR_FORMAT, source_, " is malformed: ", what);
}

Record from_root(const Peers &peers, Kind kind, const std::function<Bytes()> &make) {
  Bytes bytes = peers.is_root() ? make() : Bytes();
  peers.share(bytes);
  return Record::from_bytes(bytes, kind, "the first rank's message");
}

}  // namespace scree::core
