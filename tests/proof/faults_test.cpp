// Fails each allocation and each LAPACK call of each scenario in turn.
#include <boost/test/unit_test.hpp>
#include <iostream>
#include <string>

#include "proof/lapack_faults.hpp"
#include "proof/scenarios.hpp"
#include "support/heap.hpp"

namespace scree_test {
namespace {

// A fallback takes another route, so its answer agrees within the promise rather than to the bit.
Real tolerance_of(const Scenario &scenario) { return scenario.name.ends_with("float data") ? 1e-3 : 1e-8; }

struct Counts {
  Index refused = 0;
  Index survived = 0;
};

// Runs the scenario with the planned fault. Returns whether it gave an answer, which must then be the right one.
bool survives(const Scenario &scenario, const Matrix &expected, scree_status allowed) {
  try {
    const Real error = largest(scenario.run() - expected);
    if (!(error <= tolerance_of(scenario))) throw std::logic_error("the answer is off by " + std::to_string(error));
    return true;
  } catch (const Refusal &refusal) {
    if (refusal.status != allowed) throw;
    return false;
  }
}

void fail_each_event(const Scenario &scenario, Fault &fault, Fault::Span span, scree_status allowed, Counts &counts) {
  Index event = -1;
  try {
    const Matrix expected = scenario.run();
    do {
      fault.plan(++event, span);
      const std::int64_t live = live_allocations();
      const bool survived = survives(scenario, expected, allowed);
      if (live_allocations() != live) throw std::logic_error("memory leaked");
      if (fault.happened()) ++(survived ? counts.survived : counts.refused);
    } while (fault.happened());
  } catch (const std::exception &error) {
    BOOST_ERROR(scenario.name << ", failing event " << event << (span == Fault::Span::once ? "" : " and all later ones")
                              << ": " << error.what());
  }
  fault.clear();
  BOOST_TEST_MESSAGE(scenario.name << ": " << event << " events");
}

Counts fail_everywhere(const char *what, Fault &fault, Fault::Span span, scree_status allowed) {
  Counts counts;
  for (const Scenario &scenario : scenarios()) fail_each_event(scenario, fault, span, allowed, counts);
  std::cout << what << ": " << counts.refused << " refused and " << counts.survived << " answered, in "
            << scenarios().size() << " scenarios\n";
  return counts;
}

Counts fail_lapack(const char *what, std::string_view only, bool runs_first, Fault::Span span, scree_status allowed) {
  lapack_faults.only = only;
  lapack_faults.runs_first = runs_first;
  return fail_everywhere(what, lapack_faults.fault, span, allowed);
}

BOOST_AUTO_TEST_SUITE(allocations)

BOOST_AUTO_TEST_CASE(each_fails_alone) {
  BOOST_TEST(fail_everywhere("one allocation", allocation_fault, Fault::Span::once, SCREE_ERROR_MEMORY).refused > 0);
}

// Reporting the failure, also to other ranks, must need no memory.
BOOST_AUTO_TEST_CASE(all_fail_from_each_on) {
  BOOST_TEST(fail_everywhere("all later allocations", allocation_fault, Fault::Span::from_then_on, SCREE_ERROR_MEMORY)
                 .refused > 0);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(lapack)

BOOST_AUTO_TEST_CASE(each_call_fails) {
  for (const bool runs_first : {false, true}) {
    BOOST_TEST(fail_lapack("one LAPACK call", "", runs_first, Fault::Span::once, SCREE_ERROR_CONVERGENCE).survived > 0);
  }
  BOOST_TEST(
      fail_lapack("all later LAPACK calls", "", false, Fault::Span::from_then_on, SCREE_ERROR_CONVERGENCE).refused > 0);
  for (const std::string_view routine : routines_never_failed()) BOOST_ERROR("no scenario reaches " << routine);
}

// gesdd has overwritten its input by the time it gives up. No refusal is allowed.
BOOST_AUTO_TEST_CASE(gesvd_answers_when_gesdd_does_not_converge) {
  BOOST_TEST(fail_lapack("gesdd", "gesdd", true, Fault::Span::from_then_on, SCREE_OK).survived > 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace scree_test
