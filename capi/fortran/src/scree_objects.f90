!> What models and streams share: a value that lives in C, saving and loading.
module scree_objects
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call
  use scree_handles, only: c_functions, copy_ticket, hold, redeem, serialise, ticket
  use scree_mpi_raw
  use scree_raw, only: SCREE_ERROR_NULL, SCREE_ERROR_VALUE
  implicit none
  private
  public :: scree_object, scree_communicator, adopt, borrow, borrow_to_change, copy_object, is_collective

  type, abstract :: scree_object
    type(ticket), allocatable, private :: value
  contains
    procedure(list_functions), deferred, nopass :: functions
    procedure :: is_ready, clear, save, load, to_bytes, from_bytes
  end type

  abstract interface
    function list_functions() result(c)
      import :: c_functions
      type(c_functions) :: c
    end function
  end interface

  !> Made by scree_comm of the module scree_mpi, which alone names the MPI functions and so alone links them.
  type :: scree_communicator
    integer(c_int) :: handle = 0
    procedure(scree_mpi_pca_fit_f), pointer, nopass :: pca_fit => null()
    procedure(scree_mpi_ridge_fit_f), pointer, nopass :: ridge_fit => null()
    procedure(scree_mpi_ridge_cv_f), pointer, nopass :: ridge_cv => null()
    procedure(scree_mpi_stream_reduce_f), pointer, nopass :: stream_reduce => null()
  end type

contains

  !> Whether the call is to go over `comm`.
  logical function is_collective(job, comm)
    type(c_call), intent(inout) :: job
    type(scree_communicator), intent(in), optional :: comm
    is_collective = present(comm)
    if (.not. is_collective) return
    is_collective = associated(comm%pca_fit)
    if (.not. is_collective) call job%refuse(SCREE_ERROR_NULL, 'comm is not set: make it with scree_comm')
  end function

  !> Takes over the new `handle` of a call that succeeded. After a failure the object stays as it was.
  subroutine adopt(self, job, handle)
    class(scree_object), intent(inout) :: self
    type(c_call), intent(in) :: job
    type(c_ptr), intent(in) :: handle
    if (.not. job%ok()) return
    if (.not. allocated(self%value)) allocate (self%value)
    call hold(self%value, self%functions(), handle)
  end subroutine

  !> The object's handle; null after a failure.
  subroutine borrow(self, job, handle)
    class(scree_object), intent(in) :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    handle = c_null_ptr
    if (.not. self%is_ready()) then
      call job%refuse(SCREE_ERROR_NULL, 'the model or stream is empty: fit, create or load it first')
    end if
    if (job%ok()) call redeem(self%value, self%functions(), job, handle)
  end subroutine

  !> The same, for a call that changes a stream.
  subroutine borrow_to_change(self, job, handle)
    class(scree_object), intent(inout) :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    call borrow(self, job, handle)
    call adopt(self, job, handle)
  end subroutine

  subroutine copy_object(to, from)
    class(scree_object), intent(inout) :: to
    class(scree_object), intent(in) :: from
    type(ticket) :: blank
    type(c_call) :: job
    if (allocated(from%value)) then
      call copy_ticket(to%value, from%value, from%functions(), job)
    else if (allocated(to%value)) then
      call copy_ticket(to%value, blank, from%functions(), job)
    end if
    call job%finish()
  end subroutine

  !> Whether it has been fitted, created or loaded.
  elemental logical function is_ready(self)
    class(scree_object), intent(in) :: self
    is_ready = allocated(self%value)
    if (is_ready) is_ready = .not. self%value%is_blank
  end function

  !> Frees its memory now rather than at the end of its scope.
  impure elemental subroutine clear(self)
    class(scree_object), intent(inout) :: self
    if (allocated(self%value)) deallocate (self%value)
  end subroutine

  subroutine check_path(job, path)
    type(c_call), intent(inout) :: job
    character(*), intent(in) :: path
    if (index(path, c_null_char) > 0) call job%refuse(SCREE_ERROR_VALUE, 'path holds a null character')
  end subroutine

  !> Replaces the file atomically. Trailing blanks in `path` are ignored, as by `open`.
  subroutine save(self, path, stat, errmsg)
    class(scree_object), intent(in) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    c = self%functions()
    call check_path(job, path)
    call borrow(self, job, handle)
    if (job%ok()) call job%check(c%save(handle, trim(path)//c_null_char))
    call job%finish(stat, errmsg)
  end subroutine

  subroutine load(self, path, stat, errmsg)
    class(scree_object), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    c = self%functions()
    call check_path(job, path)
    if (job%ok()) call job%check(c%load(trim(path)//c_null_char, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> The bytes of the file that `save` would write.
  function to_bytes(self, stat, errmsg) result(bytes)
    class(scree_object), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), allocatable :: bytes(:)
    type(c_call) :: job
    type(c_ptr) :: handle
    call borrow(self, job, handle)
    if (job%ok()) call serialise(self%functions(), handle, job, bytes)
    if (.not. job%ok()) bytes = [integer(c_int8_t) ::]
    call job%finish(stat, errmsg)
  end function

  subroutine from_bytes(self, bytes, stat, errmsg)
    class(scree_object), intent(inout) :: self
    integer(c_int8_t), intent(in), target, contiguous :: bytes(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), target :: nothing ! c_loc is not defined for an empty array
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: first, handle
    c = self%functions()
    first = c_loc(nothing)
    if (size(bytes, kind=c_int64_t) > 0) first = c_loc(bytes)
    call job%check(c%from_bytes(first, size(bytes, kind=c_int64_t), handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine
end module
