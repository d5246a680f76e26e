!> One call into C: its keywords go in as options, and its first failure comes out through `stat` and `errmsg`.
module scree_calls
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
  use scree_messages, only: copy_last_error
  use scree_mpi_raw, only: scree_mpi_options_set_comm_f, scree_mpi_stream_reduce_f
  use scree_raw
  use scree_views, only: transposed
  implicit none
  private
  public :: c_call, scree_communicator, scree_progress

  abstract interface
    !> Told the fraction of a job that is done. Returns true to cancel the job.
    logical function scree_progress(fraction)
      import :: c_double
      real(c_double), intent(in) :: fraction
    end function

    !> Replaces each value by the greatest on any rank.
    subroutine maximum_over_ranks(handle, values)
      import :: c_int, int64
      integer(c_int), intent(in) :: handle
      integer(int64), intent(inout) :: values(2)
    end subroutine
  end interface

  !> Made by scree_comm of the module scree_mpi, which alone names the MPI functions and so alone links them.
  type :: scree_communicator
    integer(c_int) :: handle = 0
    procedure(scree_mpi_options_set_comm_f), pointer, nopass :: set_option => null()
    procedure(scree_mpi_stream_reduce_f), pointer, nopass :: stream_reduce => null()
    procedure(maximum_over_ranks), pointer, nopass :: greatest => null()
  end type

  !> Declare it a target. It ends with `finish`, or with `report` if it sets no option.
  type :: c_call
    character(24) :: name = '' ! that of the procedure which the user called
    logical :: cells_first = .false. ! whether that procedure's matrices have a column for each observation
    integer :: status = SCREE_OK
    character(:), allocatable :: message
    type(c_ptr) :: options = c_null_ptr ! null until an option is set
    type(c_funptr) :: progress = c_null_funptr
    type(scree_communicator) :: comm
  contains
    procedure :: begin, ok, is_collective, proceeds, observations, refuse, check, check_range, check_allocation
    procedure :: read_integer, read_real, set_flag, set_integer, set_real, set_array, set_progress, set_comm
    procedure :: join, report, finish
  end type

contains

  pure subroutine begin(self, name, cells_first)
    class(c_call), intent(inout) :: self
    character(*), intent(in) :: name
    logical, intent(in), optional :: cells_first
    self%name = name
    if (present(cells_first)) self%cells_first = cells_first
  end subroutine

  pure logical function ok(self)
    class(c_call), intent(in) :: self
    ok = self%status == SCREE_OK
  end function

  pure logical function is_collective(self)
    class(c_call), intent(in) :: self
    is_collective = associated(self%comm%set_option)
  end function

  !> Whether to call C. A rank that has already failed must take part, or the others would wait for ever. It passes a
  !> null handle or a shape that cannot be, which makes them fail with it.
  pure logical function proceeds(self)
    class(c_call), intent(in) :: self
    proceeds = self%ok() .or. self%is_collective()
  end function

  !> A matrix of the user's as C wants it, with a row for each observation.
  pure type(scree_array) function observations(self, matrix)
    class(c_call), intent(in) :: self
    type(scree_array), intent(in) :: matrix
    observations = matrix
    if (self%cells_first) observations = transposed(matrix)
    if (.not. self%ok()) observations%rows = -1
  end function

  !> Records a failure, unless there is an earlier one. Its message starts with the procedure's name.
  pure subroutine refuse(self, status, message)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: status
    character(*), intent(in) :: message
    if (.not. self%ok()) return
    self%status = status
    self%message = message
    if (index(message, trim(self%name)//' ') /= 1) self%message = trim(self%name)//': '//message
  end subroutine

  !> Records the status of a C function.
  subroutine check(self, status)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: status
    character(:), allocatable :: message
    if (status == SCREE_OK) return
    call copy_last_error(self%cells_first, message)
    call self%refuse(status, message)
  end subroutine

  pure subroutine check_range(self, name, number, most)
    class(c_call), intent(inout) :: self
    character(*), intent(in) :: name
    integer(int64), intent(in) :: number, most
    character(100) :: message
    if (1 <= number .and. number <= most) return
    write (message, '(2a, i0, a, i0)') name, ' is ', number, '; it must be from 1 to ', most
    call self%refuse(SCREE_ERROR_VALUE, trim(message))
  end subroutine

  pure subroutine check_allocation(self, stat)
    class(c_call), intent(inout) :: self
    integer, intent(in) :: stat
    if (stat /= 0) call self%refuse(SCREE_ERROR_MEMORY, 'could not allocate the result')
  end subroutine

  !> The value of an integer of any kind; 0 if it is absent.
  pure subroutine read_integer(self, name, number, value)
    class(c_call), intent(inout) :: self
    character(*), intent(in) :: name
    class(*), intent(in), optional :: number
    integer(int64), intent(out) :: value
    logical :: found
    value = 0
    if (.not. present(number)) return
    call as_integer(number, value, found)
    if (.not. found) call self%refuse(SCREE_ERROR_TYPE, name//' must be an integer')
  end subroutine

  pure subroutine as_integer(number, value, found)
    class(*), intent(in) :: number
    integer(int64), intent(out) :: value
    logical, intent(out) :: found
    found = .true.
    select type (number)
    type is (integer(int8)); value = number
    type is (integer(int16)); value = number
    type is (integer(int32)); value = number
    type is (integer(int64)); value = number
    class default
      value = 0
      found = .false.
    end select
  end subroutine

  !> The value of a real or an integer of any kind; 0 if it is absent.
  pure subroutine read_real(self, name, number, value)
    class(c_call), intent(inout) :: self
    character(*), intent(in) :: name
    class(*), intent(in), optional :: number
    real(real64), intent(out) :: value
    ! Where a compiler lacks one of these it repeats another kind, so each needs a construct of its own.
    integer, parameter :: extended = max(selected_real_kind(18), real64)
    integer, parameter :: quadruple = max(selected_real_kind(33), real64)
    integer(int64) :: whole
    logical :: found
    value = 0
    if (.not. present(number)) return
    select type (number)
    type is (real(real64)); value = number; return
    type is (real(real32)); value = number; return
    end select
    select type (number)
    type is (real(extended)); value = real(number, real64); return
    end select
    select type (number)
    type is (real(quadruple)); value = real(number, real64); return
    end select
    call as_integer(number, whole, found)
    value = real(whole, real64)
    if (.not. found) call self%refuse(SCREE_ERROR_TYPE, name//' must be a real or an integer')
  end subroutine

  subroutine need_options(self)
    type(c_call), intent(inout) :: self
    type(c_ptr) :: options
    if (c_associated(self%options)) return
    call self%check(scree_options_create(options))
    self%options = options
  end subroutine

  subroutine set_flag(self, key, flag)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    logical, intent(in) :: flag
    call need_options(self)
    call self%check(scree_options_set_int(self%options, key, merge(1_int64, 0_int64, flag)))
  end subroutine

  subroutine set_integer(self, key, name, number)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    character(*), intent(in) :: name
    class(*), intent(in) :: number
    integer(int64) :: value
    call self%read_integer(name, number, value)
    call need_options(self)
    call self%check(scree_options_set_int(self%options, key, value))
  end subroutine

  subroutine set_real(self, key, name, number)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    character(*), intent(in) :: name
    class(*), intent(in) :: number
    real(real64) :: value
    call self%read_real(name, number, value)
    call need_options(self)
    call self%check(scree_options_set_real(self%options, key, value))
  end subroutine

  subroutine set_array(self, key, array)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    type(scree_array), intent(in) :: array
    call need_options(self)
    call self%check(scree_options_set_array(self%options, key, array))
  end subroutine

  subroutine set_progress(self, progress)
    class(c_call), intent(inout), target :: self
    procedure(scree_progress) :: progress
    self%progress = c_funloc(progress)
    call need_options(self)
    call self%check(scree_options_set_progress(self%options, c_funloc(relay_progress), c_loc(self%progress)))
  end subroutine

  recursive integer(c_int32_t) function relay_progress(fraction, user) bind(c, name='scree_fortran_relay_progress')
    real(c_double), value :: fraction
    type(c_ptr), value :: user
    type(c_funptr), pointer :: address
    procedure(scree_progress), pointer :: progress
    call c_f_pointer(user, address)
    call c_f_procpointer(address, progress)
    relay_progress = merge(1_c_int32_t, 0_c_int32_t, progress(fraction))
  end function

  subroutine join(self, comm)
    class(c_call), intent(inout) :: self
    type(scree_communicator), intent(in) :: comm
    self%comm = comm
    if (.not. self%is_collective()) call self%refuse(SCREE_ERROR_NULL, 'comm is not set: make it with scree_comm')
  end subroutine

  !> Makes the options collective. The ranks of a field each hold their own cells.
  subroutine set_comm(self, comm)
    class(c_call), intent(inout) :: self
    type(scree_communicator), intent(in) :: comm
    call self%join(comm)
    if (.not. self%is_collective()) return
    call need_options(self)
    call self%check(comm%set_option(self%options, comm%handle))
    if (self%cells_first) call self%set_integer(SCREE_OPT_SPLIT, 'split', SCREE_SPLIT_COLUMNS)
  end subroutine

  !> Reports as intrinsic statements do: a failure stops the program unless `stat` is present.
  pure subroutine report(self, stat, errmsg)
    class(c_call), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (present(stat)) stat = self%status
    if (self%ok()) return
    if (.not. present(stat)) error stop 'scree: '//self%message
    if (present(errmsg)) errmsg = self%message
  end subroutine

  subroutine finish(self, stat, errmsg)
    class(c_call), intent(inout) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (c_associated(self%options)) call scree_options_free(self%options)
    self%options = c_null_ptr
    call self%report(stat, errmsg)
  end subroutine
end module
