#include "input/agreement.hpp"

#include "io/record.hpp"

namespace scree::core {

void require_agreement(const Peers &peers, const Terms &terms, const Options &options) {
  if (peers.size() == 1) return;
  struct Term {
    const char *name;
    double value;
    bool readable = true;
  };
  const bool by_columns = options.splits_columns();
  std::vector<Term> mine{
      {"the function that is called", fingerprint(Vector(terms.call.begin(), terms.call.end())), false},
      {"SCREE_OPT_SPLIT", options.fingerprint(SCREE_OPT_SPLIT), false},
      {"the number of rows of x", by_columns ? real(terms.rows) : 0},
      {"the number of columns of x", by_columns ? 0 : real(terms.columns)},
      {"the number of targets", real(terms.targets)},
      {"components", real(terms.components)},
      {"variance", terms.threshold},
      {"lambda", terms.lambda},
      {"lambdas", fingerprint(terms.lambdas), false},
      {"y, or its weights,", by_columns ? terms.y : 0, false},
      {"the fit or stream that this piece is from", terms.object, false},
      {"the use of SCREE_OPT_FOLDS", options.has(SCREE_OPT_FOLDS) ? 1.0 : 0.0, false}};
  const Keys local = keys(SCREE_OPT_THREADS) | (by_columns ? keys(SCREE_OPT_COLUMN_WEIGHTS, SCREE_OPT_PENALTY)
                                                           : keys(SCREE_OPT_WEIGHTS, SCREE_OPT_FOLDS));
  for (int key = 1; key <= Options::kLastKey; ++key) {
    mine.push_back({Options::name(key), (keys(key) & local) != 0 ? 0 : options.fingerprint(key), false});
  }
  Vector first(mine.size());
  std::ranges::transform(mine, first.begin(), &Term::value);
  peers.share(std::span(first));
  for (std::size_t i = 0; i < mine.size(); ++i) {
    if (std::bit_cast<std::uint64_t>(mine[i].value + 0.0) == std::bit_cast<std::uint64_t>(first[i] + 0.0)) continue;
    require(mine[i].readable, SCREE_ERROR_RANKS, mine[i].name, " differs from that on rank 0");
    fail(SCREE_ERROR_RANKS, mine[i].name, " is ", mine[i].value, ", but ", first[i], " on rank 0");
  }
}

Terms terms_of(Terms terms, const Sample &sample) {
  terms.rows = sample.x.rows();
  terms.columns = sample.x.cols();
  terms.targets = sample.targets();
  const Range rows = sample.row_range();
  for (Index i = 0; sample.column_peers.in_group() && i < rows.count; ++i) {
    terms.y = fingerprint(std::array{terms.y, real(rows[i]), sample.weight(rows[i])});
    for (Index k = 0; k < sample.targets(); ++k) terms.y = fingerprint(std::array{terms.y, sample.y(rows[i], k)});
  }
  return terms;
}

Piece Piece::of(const Peers &column_peers, Index columns, double mark) {
  if (column_peers.size() == 1) return {};
  Piece piece{real(column_peers.before(columns)), real(columns), mark};
  column_peers.sum({&piece.total, 1});
  return piece;
}

bool Piece::fits(Index columns) const {
  if (is_whole()) return columns > 0;
  return core::is_whole(total, 1, 0x1p53) && core::is_whole(first, 0, total - real(columns));
}

Peers Piece::peers(Index columns, const char *name, Terms terms, const Options &options, const Peers &all) const {
  const bool split = all.size() > 1 && options.splits_columns();
  require(split || is_whole(), SCREE_ERROR_RANKS, name, " holds ", columns, " of ", static_cast<Index>(total),
          " columns that are split between ranks, so this call needs their communicator and SCREE_SPLIT_COLUMNS");
  require(!split || !is_whole(), SCREE_ERROR_RANKS, "SCREE_OPT_SPLIT splits the columns, but ", name,
          " holds all of its own");
  terms.object = mark;
  require_agreement(all, terms, options);
  if (!split) return {};
  const Piece found = of(all, columns, mark);
  require(found.first == first && found.total == total, SCREE_ERROR_RANKS, name, " holds the columns from ",
          Position{static_cast<Index>(first)}, " on, of ", static_cast<Index>(total),
          ", but here they would be those from ", Position{static_cast<Index>(found.first)}, " on, of ",
          static_cast<Index>(found.total));
  return all;
}

}  // namespace scree::core
