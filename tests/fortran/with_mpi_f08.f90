!> Collective calls on communicators of the module mpi_f08.
program with_mpi_f08
  use mpi_f08
  use scree_mpi
  use collective, only: test_collectives
  implicit none
  type(MPI_Comm) :: half
  include 'world_and_halves.inc'
end program
