! The fit of client.c, on one rank.
program client_mpi
  use mpi_f08, only: MPI_COMM_WORLD, MPI_Finalize, MPI_Init
  use scree, only: scree_ridge
  use scree_mpi, only: scree_comm
  implicit none
  type(scree_ridge) :: ridge
  call MPI_Init()
  call ridge%fit(reshape([1d0, 2d0, 3d0], [3, 1]), [2d0, 4d0, 6d0], lambda=2d0, comm=scree_comm(MPI_COMM_WORLD))
  print '(a, f9.6)', 'slope', ridge%coef()
  call MPI_Finalize()
end program
