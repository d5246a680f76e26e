// A stream of few rows holds the rows, not a square of its columns.
#include "support/heap.hpp"
#include "unit/checks.hpp"

BOOST_AUTO_TEST_SUITE(fields)
BOOST_AUTO_TEST_SUITE(wide_streams)

constexpr Shape snapshots{7, 24000};

TYPED_TEST(snapshots_of_a_large_mesh_are_exact_and_take_the_memory_of_their_rows) {
  const Problem problem = ordinary(snapshots, real);
  const Index data_bytes = 8 * problem.x.size();
  Stream stream(snapshots.cols, 1);
  stream.add(problem.x.top(4), problem.y.top(4), {}, 1);
  Stream other(snapshots.cols, 1);
  other.add(problem.x.rows_from(4), problem.y.rows_from(4));
  check(heap_use([&] { require(scree_stream_merge(stream, other)); }).peak_bytes < 8 * data_bytes,
        "merging needs no square");
  check(scree_stream_memory(stream) < 4 * data_bytes, "the stream holds no square");
  check(std::ssize(to_bytes(stream)) < 3 * data_bytes, "nor does its file");
  check_pca(reloaded(stream).pca(4), problem, 4, real);
  check_line(stream.ridge(50), reference_ridge(problem, 50), problem, real);
}

// Somewhere on the way the rows give way to a triangular factor.
TYPED_TEST(a_stream_is_exact_at_every_length) {
  Problem all = ordinary({40, 9}, real, 2);
  all.x = real(all.x + real.pick(1e6L, 100.0L));
  all.weights = Random().uniform(40, 1, 0.2, 3);
  Stream stream(9, 2);
  stream.add(all.x.top(2), all.y.top(2), all.weights.top(2));
  for (Index rows = 3; rows <= 40; ++rows) {
    stream.add(all.x.row(rows - 1), all.y.row(rows - 1), all.weights.row(rows - 1));
    stream = reloaded(stream);
    const Problem seen{.x = all.x.top(rows), .y = all.y.top(rows), .weights = all.weights.top(rows)};
    check_pca(stream.pca(2), seen, 2, real);
    check_line(stream.ridge(1), reference_ridge(seen, 1), seen, real);
  }
}

BOOST_AUTO_TEST_CASE(short_and_long_streams_merge_either_way) {
  const Problem problem = ordinary({60, 12}, f64);
  for (const Index first : {0, 3, 11, 30, 57, 60}) {
    const Given given("rows in the first", first);
    Stream into(12, 1);
    Stream from(12, 1);
    into.add(problem.x.top(first), problem.y.top(first));
    from.add(problem.x.rows_from(first), problem.y.rows_from(first));
    require(scree_stream_merge_with(into, from, Options({{SCREE_OPT_THREADS, 2}})));
    check_pca(into.pca(5), problem, 5, f64);
    check_line(into.ridge(0), reference_ridge(problem, 0), problem, f64);
  }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE_END()
