// A failure on one rank must end the call on all, with the same status and a message that names the rank.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <string>

#include "mpi/traffic.hpp"
#include "mpi/world.hpp"
#include "proof/faults.hpp"

namespace scree_test {
namespace {

// A good call, which one rank then spoils.
struct Call {
  Problem mine = my_part(make_problem(40, 4));
  Index components = 2;
  double lambda = 1;
  Matrix lambdas = column({1, 2});
  Settings settings;

  [[nodiscard]] scree_status pca() const {
    return status_of<Pca>(scree_mpi_pca_fit, Array(mine.x), components, 0, Options(settings));
  }
  [[nodiscard]] scree_status ridge() const {
    return status_of<Ridge>(scree_mpi_ridge_fit, Array(mine.x), Array(mine.y), lambda, Options(settings));
  }
  [[nodiscard]] scree_status cv() const {
    return status_of<Ridge>(scree_mpi_ridge_cv, Array(mine.x), Array(mine.y), Array(lambdas), Options(settings));
  }

  template <class Model, class Function, class... Arguments>
  static scree_status status_of(Function *function, const Arguments &...arguments) {
    try {
      const Model model(function, MPI_COMM_WORLD, arguments...);
      return SCREE_OK;
    } catch (const Refusal &refusal) {
      return refusal.status;
    }
  }
};

using Fit = scree_status (Call::*)() const;

void check_spoiled(int culprit, const std::function<void(Call &)> &spoil, std::initializer_list<Fit> fits,
                   scree_status expected) {
  Call call;
  if (my_rank() == culprit) spoil(call);
  for (const Fit fit : fits) {
    check_all_refused((call.*fit)(), expected, culprit);
    BOOST_TEST((Call().*fit)() == SCREE_OK);  // no stray message is left
  }
}

BOOST_AUTO_TEST_CASE(bad_input_on_one_rank_fails_on_all) {
  const auto all_fits = {&Call::pca, &Call::ridge, &Call::cv};
  for (int culprit = 0; culprit < rank_count(); ++culprit) {
    const bool mine = my_rank() == culprit;
    check_spoiled(culprit, [](Call &call) { call.mine.x(1, 2) = NAN; }, all_fits, SCREE_ERROR_NOT_FINITE);
    check_spoiled(
        culprit, [](Call &call) { call.mine.y = call.mine.y.top(1); }, {&Call::ridge, &Call::cv}, SCREE_ERROR_SHAPE);
    check_spoiled(culprit, [](Call &call) { call.lambda = -1; }, {&Call::ridge}, SCREE_ERROR_VALUE);
    check_spoiled(
        culprit, [](Call &call) { call.settings = {{SCREE_OPT_SOLVER, SCREE_SOLVER_GESDD}}; }, all_fits,
        SCREE_ERROR_OPTION);

    const Array x(Call().mine.x);
    scree_pca *pca = nullptr;
    check_all_refused(scree_mpi_pca_fit(MPI_COMM_WORLD, mine ? nullptr : x.operator->(), 2, 0, nullptr, &pca),
                      SCREE_ERROR_NULL, culprit);
    check_all_refused(scree_mpi_pca_fit(MPI_COMM_WORLD, x, 2, 0, nullptr, mine ? nullptr : &pca), SCREE_ERROR_NULL,
                      culprit);
    BOOST_TEST(pca == nullptr);
  }
}

BOOST_AUTO_TEST_CASE(ranks_that_disagree_fail_on_all) {
  const auto all_fits = {&Call::pca, &Call::ridge, &Call::cv};
  for (int culprit = 1; culprit < rank_count(); ++culprit) {
    const auto check = [&](const std::function<void(Call &)> &spoil, std::initializer_list<Fit> fits) {
      check_spoiled(culprit, spoil, fits, SCREE_ERROR_RANKS);
    };
    check([](Call &call) { call.mine.x = call.mine.x.left(3); }, all_fits);
    check([](Call &call) { call.mine.y = call.mine.y.left(1); }, {&Call::ridge, &Call::cv});
    check([](Call &call) { call.settings = {{SCREE_OPT_SCALE, 1}}; }, all_fits);
    check([](Call &call) { call.settings = {{SCREE_OPT_PENALTY, column({1, 1, 2, 1})}}; }, {&Call::ridge});
    check([](Call &call) { call.settings = {{SCREE_OPT_CV, SCREE_CV_GCV}}; }, {&Call::cv});
    check([](Call &call) { call.components = 3; }, {&Call::pca});
    check([](Call &call) { call.lambda = 2; }, {&Call::ridge});
    check([](Call &call) { call.lambdas[1] = 3; }, {&Call::cv});
    const bool mine = my_rank() == culprit;
    check_all_refused(mine ? Call().pca() : Call().ridge(), SCREE_ERROR_RANKS, culprit);
    check_all_refused(Call::status_of<Stream>(scree_mpi_stream_reduce, Stream(mine ? 3 : 4, 0)), SCREE_ERROR_RANKS,
                      culprit);
  }
  BOOST_TEST(Call().pca() == SCREE_OK);
}

BOOST_AUTO_TEST_CASE(no_rows_on_any_rank_is_refused) {
  Call call;
  call.mine.x = call.mine.x.top(0);
  BOOST_TEST(call.pca() == SCREE_ERROR_SHAPE);
}

BOOST_AUTO_TEST_CASE(one_rank_cancels_for_all) {
  const int culprit = rank_count() - 1;
  for (double when : {0.0, 1.0}) {
    const Options options;
    const auto cancel = [](double fraction, void *user) -> std::int32_t {
      return fraction >= *static_cast<double *>(user);
    };
    if (my_rank() == culprit) require(scree_options_set_progress(options, cancel, &when));
    check_all_refused(Call::status_of<Pca>(scree_mpi_pca_fit, Array(Call().mine.x), 2, 0, options),
                      SCREE_ERROR_CANCELLED, culprit);
  }
}

BOOST_AUTO_TEST_CASE(each_failed_allocation_on_one_rank_fails_on_all) {
  const Array x(Call().mine.x);
  for (const int culprit : {0, rank_count() - 1}) {
    Index event = 0;
    for (int happened = 1; happened != 0; ++event) {
      if (my_rank() == culprit) allocation_fault.plan(event, Fault::Span::from_then_on);
      const scree_status status =
          Call::status_of<Pca>(exposed<scree_mpi_pca_fit, Exposure::Reach::thread>, x, 2, 0, nullptr);
      happened = allocation_fault.happened() ? 1 : 0;
      allocation_fault.clear();
      MPI_Bcast(&happened, 1, MPI_INT, culprit, MPI_COMM_WORLD);
      if (happened != 0) check_all_refused(status, SCREE_ERROR_MEMORY, culprit);
    }
    BOOST_TEST(event > 1);
  }
}

// Only an error in the last roll call, which has already released the others, is the culprit's alone.
BOOST_AUTO_TEST_CASE(each_transport_error_on_one_rank_fails_on_all) {
  Call call;
  call.settings = {{SCREE_OPT_FOLD_COUNT, 2}};
  BOOST_TEST(call.cv() == SCREE_OK);
  for (int culprit = 0; culprit < rank_count(); ++culprit) {
    take_traffic();
    BOOST_TEST(call.cv() == SCREE_OK);
    const Traffic whole = take_traffic();
    std::int64_t calls = whole.collectives + whole.messages;
    MPI_Bcast(&calls, 1, MPI_INT64_T, culprit, MPI_COMM_WORLD);
    for (std::int64_t at = 1; at <= calls; ++at) {
      if (my_rank() == culprit) spoil_call(at);
      const scree_status status = call.cv();
      BOOST_TEST_CONTEXT("call " << at << " of " << calls) {
        if (at < calls) check_all_refused(status, SCREE_ERROR_RANKS, culprit);
        if (at == calls) BOOST_TEST(status == (my_rank() == culprit ? SCREE_ERROR_RANKS : SCREE_OK));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(unusable_communicators_are_refused) {
  const Array x(Call().mine.x);
  scree_pca *pca = nullptr;
  BOOST_TEST(scree_mpi_pca_fit(MPI_COMM_NULL, x, 2, 0, nullptr, &pca) == SCREE_ERROR_RANKS);
  BOOST_TEST(message_has("MPI_COMM_NULL"));
  BOOST_TEST(scree_mpi_pca_fit_f(scree_mpi_handle(nullptr), x, 2, 0, nullptr, &pca) == SCREE_ERROR_RANKS);
  BOOST_TEST(scree_mpi_options_set_comm(Options(), MPI_COMM_NULL) == SCREE_ERROR_RANKS);
  BOOST_TEST(scree_mpi_options_set_comm(nullptr, MPI_COMM_WORLD) == SCREE_ERROR_NULL);
  if (rank_count() == 1) return;  // an intercommunicator needs two groups

  const int colour = my_rank() % 2;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm bridge = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, colour, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - colour, 0, &bridge);
  BOOST_TEST(scree_mpi_pca_fit(bridge, x, 2, 0, nullptr, &pca) == SCREE_ERROR_RANKS);
  BOOST_TEST(message_has("intercommunicator"));
  MPI_Comm_free(&bridge);
  MPI_Comm_free(&half);
}

}  // namespace
}  // namespace scree_test
