program ranks
  use, intrinsic :: iso_fortran_env, only: real64
  use mpi_f08
  use scree
  use scree_mpi
  implicit none
  real(real64) :: x(100, 3)
  type(scree_ridge) :: ridge
  integer :: rank, i

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  x = reshape([(sin(real(i + 300*rank, real64)**2), i=1, 300)], shape(x)) ! this rank's rows
  call ridge%fit(x, matmul(x, [1, 2, 3]), lambda=1e-6, comm=scree_comm(MPI_COMM_WORLD))
  if (rank == 0) print '(a, 3f6.2)', 'coefficients:', ridge%coef()
  call MPI_Finalize()
end program
