// Fits over the ranks against the fit of one process.
#include <boost/test/unit_test.hpp>
#include <vector>

#include "mpi/traffic.hpp"
#include "mpi/world.hpp"

namespace scree_test {
namespace {

template <class Model>
void check_same(const Model &shared, const Model &alone, std::initializer_list<std::int32_t> fields,
                Real tolerance = 1e-9) {
  BOOST_TEST(same_as_on_rank_0(to_bytes(shared)));
  for (const std::int32_t field : fields) {
    BOOST_TEST_INFO("field " << field);
    BOOST_TEST(largest(shared[field] - alone[field]) <= tolerance * largest(alone[field]));
  }
}

void check_same_pca(const Pca &shared, const Pca &alone, Real tolerance = 1e-9) {
  check_same(shared, alone,
             {SCREE_PCA_COMPONENTS, SCREE_PCA_VARIANCE, SCREE_PCA_CUMULATIVE, SCREE_PCA_MEAN, SCREE_PCA_SCALE},
             tolerance);
}

// Tall and wide, with and without options, in every split of the rows.
void for_each_problem(const std::function<void(const Problem &all, const Problem &mine, Split split)> &check) {
  std::vector<Problem> problems{make_problem(200, 6), make_problem(200, 6), make_problem(9, 15)};
  problems[0].weights = {};
  problems[1].scale = true;
  for (std::size_t at = 0; at < problems.size(); ++at) {
    for (const Split split : all_splits) {
      BOOST_TEST_CONTEXT("problem " << at << ", split " << static_cast<int>(split)) {
        check(problems[at], my_part(problems[at], split), split);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(pca_matches_one_process_and_scores_locally) {
  for_each_problem([](const Problem &all, const Problem &mine, Split) {
    const Pca shared(scree_mpi_pca_fit, MPI_COMM_WORLD, Array(mine.x), 0, 0.9, Options(mine.settings()));
    const Pca alone = fit_pca(all.x, 0, 0.9, all.settings());
    check_same_pca(shared, alone);
    if (my_rank() == rank_count() - 1) BOOST_TEST(largest(shared.scores(mine.x) - alone.scores(mine.x)) < 1e-8);
  });
}

BOOST_AUTO_TEST_CASE(ranks_may_differ_in_type_layout_and_threads) {
  const Matrix x = (make_problem(200, 6).x + -1e6).as(SCREE_F32);
  const Array mine(my_rows(x).as(my_rank() % 2 == 0 ? SCREE_F64 : SCREE_F32),
                   all_layouts.at(my_rank() % all_layouts.size()));
  const Options threads(Settings{{SCREE_OPT_THREADS, my_rank() + 1}});
  check_same_pca(Pca(scree_mpi_pca_fit, MPI_COMM_WORLD, mine, 3, 0, threads), fit_pca(x.as(SCREE_F64), 3), 1e-4);
}

BOOST_AUTO_TEST_CASE(ridge_matches_one_process) {
  for_each_problem([](const Problem &all, const Problem &mine, Split) {
    for (const double lambda : {0.0, 3.0}) {
      check_same(
          Ridge(scree_mpi_ridge_fit, MPI_COMM_WORLD, Array(mine.x), Array(mine.y), lambda, Options(mine.settings())),
          fit_ridge(all.x, all.y, lambda, all.settings()), {SCREE_RIDGE_COEF, SCREE_RIDGE_INTERCEPT, SCREE_RIDGE_DF});
    }
  });
}

BOOST_AUTO_TEST_CASE(cross_validation_matches_one_process) {
  for_each_problem([](const Problem &all, const Problem &mine, Split split) {
    const Matrix lambdas = column({100, 0.1, 3});
    // Folds that span ranks, of which some rank has no row.
    const Matrix folds =
        Matrix::generate(all.x.rows(), 1, [](Index i, Index) { return 10 * (i / 3 % 3); }).as(SCREE_I64);
    const auto check = [&](const Setting &for_all, const Setting &for_me) {
      check_same(Ridge(scree_mpi_ridge_cv, MPI_COMM_WORLD, Array(mine.x), Array(mine.y), Array(lambdas),
                       Options(mine.settings() + for_me)),
                 fit_ridge_cv(all.x, all.y, lambdas, all.settings() + for_all),
                 {SCREE_RIDGE_CV_ERROR, SCREE_RIDGE_LAMBDA, SCREE_RIDGE_COEF});
    };
    for (const Setting &method :
         Settings{{SCREE_OPT_CV, SCREE_CV_LOO}, {SCREE_OPT_CV, SCREE_CV_GCV}, {SCREE_OPT_FOLD_COUNT, 3}}) {
      check(method, method);
    }
    check({SCREE_OPT_FOLDS, folds}, {SCREE_OPT_FOLDS, my_rows(folds, split)});
  });
}

BOOST_AUTO_TEST_CASE(the_search_for_lambda_matches_one_process) {
  const Problem all = make_problem(60, 10);
  const Problem mine = my_part(all);
  // A minimum is flat, so its place has about half the digits of its value.
  check_same(Ridge(scree_mpi_ridge_cv, MPI_COMM_WORLD, Array(mine.x), Array(mine.y), nullptr, nullptr),
             fit_ridge_cv(all.x, all.y), {SCREE_RIDGE_LAMBDA, SCREE_RIDGE_COEF}, 1e-5);
}

BOOST_AUTO_TEST_CASE(streams_reduce_and_go_on) {
  for_each_problem([](const Problem &all, const Problem &mine, Split) {
    Stream stream(all.x.cols(), all.y.cols());
    stream.add(mine.x, mine.y, mine.weights, 7);
    const Bytes before = to_bytes(stream);
    const Stream whole(scree_mpi_stream_reduce, MPI_COMM_WORLD, stream);
    BOOST_TEST(same_as_on_rank_0(to_bytes(whole)));
    BOOST_TEST((to_bytes(stream) == before));
    const Settings scale{{SCREE_OPT_SCALE, all.scale}};
    check_same_pca(whole.pca(3, 0, scale), fit_pca(all.x, 3, 0, all.settings()));
    check_same(whole.ridge(2, scale), fit_ridge(all.x, all.y, 2, all.settings()), {SCREE_RIDGE_COEF});
  });
}

BOOST_AUTO_TEST_CASE(fortran_handles_give_the_same_bits) {
  MPI_Comm world = MPI_COMM_WORLD;
  const int handle = scree_mpi_handle(static_cast<void *>(&world));
  const Problem mine = my_part(make_problem(50, 4));
  const Array x(mine.x), y(mine.y);
  Stream stream(4, 0);
  stream.add(mine.x);
  const auto same = [](const auto &a, const auto &b) { return to_bytes(a) == to_bytes(b); };
  BOOST_TEST(same(Pca(scree_mpi_pca_fit_f, handle, x, 2, 0, nullptr), Pca(scree_mpi_pca_fit, world, x, 2, 0, nullptr)));
  BOOST_TEST(same(Ridge(scree_mpi_ridge_fit_f, handle, x, y, 1, nullptr),
                  Ridge(scree_mpi_ridge_fit, world, x, y, 1, nullptr)));
  BOOST_TEST(same(Ridge(scree_mpi_ridge_cv_f, handle, x, y, nullptr, nullptr),
                  Ridge(scree_mpi_ridge_cv, world, x, y, nullptr, nullptr)));
  BOOST_TEST(same(Stream(scree_mpi_stream_reduce_f, handle, stream), Stream(scree_mpi_stream_reduce, world, stream)));
}

// Two halves fit different data at once, while a receive for any message waits on each half's communicator.
BOOST_AUTO_TEST_CASE(only_the_given_communicator_is_used_and_its_messages_are_left_alone) {
  const int colour = my_rank() % 2;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, colour, 0, &half);
  int received = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &request);

  const Matrix x = make_problem(40, 3 + colour).x;
  const Pca shared(scree_mpi_pca_fit, half, Array(my_rows(x, Split::even, half)), 2, 0, nullptr);
  BOOST_TEST(largest(shared[SCREE_PCA_COMPONENTS] - fit_pca(x, 2)[SCREE_PCA_COMPONENTS]) < 1e-9);

  const int sent = 42;
  MPI_Send(&sent, 1, MPI_INT, my_rank(half), 0, half);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  BOOST_TEST(received == sent);
  MPI_Comm_free(&half);
}

BOOST_AUTO_TEST_CASE(a_communicator_keeps_one_duplicate_which_follows_its_error_handler) {
  const Array x(my_rows(make_problem(40, 3).x));
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &comm);
  take_traffic();
  for (MPI_Errhandler handler : {MPI_ERRORS_ARE_FATAL, MPI_ERRORS_RETURN, MPI_ERRORS_ARE_FATAL}) {
    MPI_Comm_set_errhandler(comm, handler);
    const Pca pca(scree_mpi_pca_fit, comm, x, 2, 0, nullptr);
    MPI_Errhandler followed = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(last_duplicate(), &followed);
    BOOST_TEST((followed == handler));
    MPI_Errhandler_free(&followed);
  }
  MPI_Comm_free(&comm);
  const Traffic traffic = take_traffic();
  BOOST_TEST(traffic.duplicated == 1);
  BOOST_TEST(traffic.freed == 2);
}

BOOST_AUTO_TEST_CASE(traffic_does_not_grow_with_the_rows) {
  const auto traffic = [](Index rows) {
    const Problem mine = my_part(make_problem(rows, 8));
    const Array x(mine.x), y(mine.y), lambdas(column({1, 10}));
    take_traffic();
    const Pca pca(scree_mpi_pca_fit, MPI_COMM_WORLD, x, 2, 0, nullptr);
    for (const std::int32_t method : {SCREE_CV_LOO, SCREE_CV_FOLDS}) {
      const Ridge ridge(scree_mpi_ridge_cv, MPI_COMM_WORLD, x, y, lambdas, Options(Settings{{SCREE_OPT_CV, method}}));
    }
    return take_traffic().bytes;
  };
  const std::int64_t few = traffic(500);
  BOOST_TEST((few > 0) == (rank_count() > 1));
  BOOST_TEST(traffic(20000) == few);
}

}  // namespace
}  // namespace scree_test
