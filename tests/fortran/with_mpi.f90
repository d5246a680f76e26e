!> Collective calls on communicators of the module mpi.
program with_mpi
  use mpi
  use scree_mpi
  use collective, only: test_collectives
  implicit none
  integer :: half
  include 'world_and_halves.inc'
end program
