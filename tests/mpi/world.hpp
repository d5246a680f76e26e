// What the MPI tests share: every rank makes all the data, and passes Scree its own part.
#pragma once

#include <scree/scree_mpi.h>

#include <array>
#include <cstdint>
#include <string>

#include "support/reference.hpp"

namespace scree_test {

int my_rank(MPI_Comm comm = MPI_COMM_WORLD);
int rank_count(MPI_Comm comm = MPI_COMM_WORLD);

// Uneven pieces grow with the rank, but for that of rank 1, which is empty.
enum class Split : std::uint8_t { even, uneven, all_on_last, one_on_others };
inline constexpr std::array all_splits{Split::even, Split::uneven, Split::all_on_last, Split::one_on_others};

// This rank's rows of `all`. A matrix with no columns stays as it is.
Matrix my_rows(const Matrix &all, Split split = Split::even, MPI_Comm comm = MPI_COMM_WORLD);
Problem my_part(const Problem &all, Split split = Split::even);

// Columns of unlike variance far from 0, with two targets and weights, some of them 0.
Problem make_problem(Index rows, Index cols);

// Checks that the last call gave every rank this status, and one message, which names the culprit. Collective.
void check_all_refused(scree_status status, scree_status expected, int culprit);
bool message_has(const std::string &text);

// Collective.
bool same_as_on_rank_0(const Bytes &mine, MPI_Comm comm = MPI_COMM_WORLD);

}  // namespace scree_test
