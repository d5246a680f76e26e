#include "models/summary_io.hpp"

namespace scree::core {
namespace {

enum Field : std::uint8_t { kScalars = 1, kMean, kMeanLow, kMagnitude, kSquares, kResidual, kTriangle, kCross };

}  // namespace

Record to_record(const Partial &summary) {
  const Index features = summary.features;
  Vector triangle;
  triangle.reserve(features * (features + 1) / 2);
  for (Index j = 0; j < features; ++j)
    triangle.insert(triangle.end(), summary.matrix.at(0, j), summary.matrix.at(j + 1, j));
  Record record(Kind::stream);
  record.put(kScalars, std::array{real(summary.mass.rows), summary.mass.weight, summary.mass.divisor, summary.epsilon});
  record.put(kMean, summary.mean);
  record.put(kMeanLow, summary.mean_low);
  record.put(kMagnitude, summary.magnitude);
  record.put(kSquares, summary.squares);
  record.put(kResidual, summary.residual);
  record.put(kTriangle, triangle);
  record.put(kCross, Matrix<>::copy_of(summary.matrix.col_range(features, summary.targets())));
  return record;
}

Partial summary_from(Record record) {
  const Matrix<> cross = record.take(kCross, Record::kAny, Record::kAny);
  const Index features = cross.rows;
  record.expect(features > 0 && features <= Index{1} << 20, "its count of columns is out of range");
  const Vector triangle = record.take_vector(kTriangle, features * (features + 1) / 2);
  const Vector scalars = record.take_vector(kScalars, 4);

  Partial summary(features, cross.cols, Form::triangular);
  summary.mean = record.take_vector(kMean, summary.columns());
  summary.mean_low = record.take_vector(kMeanLow, summary.columns());
  summary.magnitude = record.take_vector(kMagnitude, summary.columns());
  summary.squares = record.take_vector(kSquares, summary.columns());
  summary.residual = record.take_vector(kResidual, summary.targets());
  summary.matrix.fill([&](Index i, Index j) {
    return j >= features ? cross(i, j - features) : (i <= j ? triangle[j * (j + 1) / 2 + i] : 0);
  });
  record.expect(is_whole(scalars[0], 0, 0x1p53) && (scalars[0] > 0 ? scalars[1] > 0 : scalars[1] == 0) &&
                    scalars[2] >= 0 && (scalars[3] == kEpsilon || scalars[3] == kEpsilonOf<float>) &&
                    std::ranges::all_of(summary.magnitude,
                                        [](double value) { return value > 0 && value == power_of_two(value); }),
                "a number is out of its range");
  // The factorisations rely on each column's stated length.
  Vector lengths(summary.columns());
  add_squares(summary.matrix, lengths);
  for (Index j = 0; j < summary.columns(); ++j) {
    const double residual = j < features ? 0 : summary.residual[j - features];
    record.expect(residual >= 0 &&
                      std::abs(lengths[j] + residual - summary.squares[j]) <= 1e-3 * summary.squares[j] + kTiny &&
                      summary.squares[j] >= 0 && summary.squares[j] < 1e100,
                  "its factor does not match its sums of squares");
  }
  summary.mass = {static_cast<Index>(scalars[0]), scalars[1], scalars[2]};
  summary.epsilon = scalars[3];
  return summary;
}

Partial reduce(Partial summary, const Peers &peers, Threads threads) {
  if (!peers.in_group()) return summary;
  const auto decode = [](std::span<const std::byte> bytes) {
    return summary_from(Record::from_bytes(bytes, Kind::stream, "another rank's summary"));
  };
  Bytes bytes = to_record(summary).to_bytes();
  peers.reduce(bytes, [&](std::span<std::byte> into, std::span<const std::byte> from) {
    summary.merge(decode(from), threads);
    std::ranges::copy(to_record(summary).to_bytes(), into.begin());
  });
  return decode(bytes);
}

}  // namespace scree::core
