!> Scree over MPI. Give a fit `comm=scree_comm(communicator)`, and it becomes collective over every rank's rows.
module scree_mpi
  use, intrinsic :: iso_c_binding, only: c_int
  use mpi_f08, only: MPI_Comm
  use scree_mpi_raw
  use scree_objects, only: scree_communicator
  implicit none
  private
  public :: scree_comm

  !> Takes a communicator of the module mpi or of mpi_f08. The result holds no resource, and needs no freeing.
  interface scree_comm
    module procedure from_integer, from_type
  end interface

contains

  type(scree_communicator) function from_integer(comm)
    integer, intent(in) :: comm
    from_integer%handle = int(comm, c_int)
    from_integer%pca_fit => scree_mpi_pca_fit_f
    from_integer%ridge_fit => scree_mpi_ridge_fit_f
    from_integer%ridge_cv => scree_mpi_ridge_cv_f
    from_integer%stream_reduce => scree_mpi_stream_reduce_f
  end function

  type(scree_communicator) function from_type(comm)
    type(MPI_Comm), intent(in) :: comm
    from_type = from_integer(comm%MPI_VAL)
  end function
end module
