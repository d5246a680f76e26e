!> Scree over MPI. Give a call `comm=scree_comm(communicator)`, and it becomes collective.
module scree_mpi
  use, intrinsic :: iso_c_binding, only: c_int
  use, intrinsic :: iso_fortran_env, only: int64
  use mpi_f08, only: MPI_Allreduce, MPI_Comm, MPI_COMM_NULL, MPI_Finalized, MPI_Initialized, MPI_INTEGER8, MPI_MAX
  use scree_calls, only: scree_communicator
  use scree_mpi_raw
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
    from_integer%set_option => scree_mpi_options_set_comm_f
    from_integer%stream_reduce => scree_mpi_stream_reduce_f
    from_integer%greatest => greatest
  end function

  type(scree_communicator) function from_type(comm)
    type(MPI_Comm), intent(in) :: comm
    from_type = from_integer(comm%MPI_VAL)
  end function

  !> Does nothing where MPI would end the program. The call into C that follows reports the cause.
  subroutine greatest(handle, values)
    integer(c_int), intent(in) :: handle
    integer(int64), intent(inout) :: values(2)
    integer(int64) :: own(2)
    logical :: started, ended
    call MPI_Initialized(started)
    call MPI_Finalized(ended)
    if (.not. started .or. ended .or. handle == MPI_COMM_NULL%MPI_VAL) return
    own = values
    call MPI_Allreduce(own, values, size(own), MPI_INTEGER8, MPI_MAX, MPI_Comm(handle))
  end subroutine
end module
