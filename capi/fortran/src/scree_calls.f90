!> One call into C: its keywords go in as options, and its first failure comes out through `stat` and `errmsg`.
module scree_calls
  use, intrinsic :: iso_c_binding
  use scree_raw
  implicit none
  private
  public :: c_call, scree_progress, copy_c_string, integer_or

  abstract interface
    !> Told the fraction of a job that is done. Returns true to cancel the job.
    logical function scree_progress(fraction)
      import :: c_double
      real(c_double), intent(in) :: fraction
    end function
  end interface

  interface
    integer(c_size_t) function strlen(text) bind(c)
      import :: c_ptr, c_size_t
      type(c_ptr), value :: text
    end function
  end interface

  !> Declare it a target if it takes a progress callback, and always end with `finish`.
  type :: c_call
    integer :: status = SCREE_OK
    character(:), allocatable :: message
    type(c_ptr) :: options = c_null_ptr ! null until an option is set
    type(c_funptr) :: progress = c_null_funptr
  contains
    procedure :: ok, check, check_range, check_allocation, refuse, finish, set, set_real, set_array
  end type

contains

  !> A subroutine, because gfortran keeps the length of a character(:) result in memory that threads share.
  subroutine copy_c_string(source, text)
    type(c_ptr), intent(in) :: source
    character(:), allocatable, intent(out) :: text
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(source, letters, [strlen(source)])
    allocate (character(size(letters)) :: text)
    text(:) = transfer(letters, text)
  end subroutine

  integer(c_int64_t) function integer_or(number, default)
    integer, intent(in), optional :: number
    integer, intent(in) :: default
    integer_or = default
    if (present(number)) integer_or = number
  end function

  logical function ok(self)
    class(c_call), intent(in) :: self
    ok = self%status == SCREE_OK
  end function

  !> Records a failure found on the Fortran side, unless there is an earlier one.
  subroutine refuse(self, status, message)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: status
    character(*), intent(in) :: message
    if (.not. self%ok()) return
    self%status = status
    self%message = message
  end subroutine

  !> Records the status of a C function, with positions counted from 1.
  subroutine check(self, status)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: status
    character(:), allocatable :: message
    if (status == SCREE_OK) return
    call copy_c_string(scree_last_error_from(1_c_int32_t), message)
    call respell(message, 'SCREE_OPT_')
    call self%refuse(status, message)
  end subroutine

  subroutine check_range(self, name, number, most)
    class(c_call), intent(inout) :: self
    character(*), intent(in) :: name
    integer, intent(in) :: number, most
    character(100) :: message
    if (1 <= number .and. number <= most) return
    write (message, '(2a, i0, a, i0)') name, ' is ', number, '; it must be from 1 to ', most
    call self%refuse(SCREE_ERROR_VALUE, trim(message))
  end subroutine

  subroutine check_allocation(self, stat)
    class(c_call), intent(inout) :: self
    integer, intent(in) :: stat
    if (stat /= 0) call self%refuse(SCREE_ERROR_MEMORY, 'could not allocate the result')
  end subroutine

  !> Turns each C name such as SCREE_OPT_FOLD_COUNT into its Fortran keyword, fold_count.
  subroutine respell(message, prefix)
    character(:), allocatable, intent(inout) :: message
    character(*), intent(in) :: prefix
    character(*), parameter :: upper = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ_', lower = 'abcdefghijklmnopqrstuvwxyz_'
    integer :: start, at, letter
    do
      start = index(message, prefix)
      if (start == 0) return
      message = message(:start - 1)//message(start + len(prefix):)
      do at = start, len(message)
        letter = index(upper, message(at:at))
        if (letter == 0) exit
        message(at:at) = lower(letter:letter)
      end do
    end do
  end subroutine

  !> Frees the options and reports as intrinsic statements do: a failure stops the program unless `stat` is present.
  subroutine finish(self, stat, errmsg)
    class(c_call), intent(inout) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (c_associated(self%options)) call scree_options_free(self%options)
    self%options = c_null_ptr
    if (present(stat)) stat = self%status
    if (self%ok()) return
    if (.not. present(stat)) error stop 'scree: '//self%message
    if (present(errmsg)) errmsg = self%message
  end subroutine

  !> Sets an option for each keyword that is present. Those of real type are left to set_real and set_array.
  subroutine set(self, threads, progress, center, scale, whiten, curve, per_target, statistics, leverage, solver, &
                 rule, cv, components, fold_count, seed, folds)
    class(c_call), intent(inout), target :: self
    procedure(scree_progress), optional :: progress
    logical, intent(in), optional :: center, scale, whiten, curve, per_target, statistics, leverage
    integer, intent(in), optional :: threads, solver, rule, cv, components, fold_count, seed, folds(:)
    call set_flag(self, SCREE_OPT_CENTER, center)
    call set_flag(self, SCREE_OPT_SCALE, scale)
    call set_flag(self, SCREE_OPT_WHITEN, whiten)
    call set_flag(self, SCREE_OPT_CURVE, curve)
    call set_flag(self, SCREE_OPT_PER_TARGET, per_target)
    call set_flag(self, SCREE_OPT_STATISTICS, statistics)
    call set_flag(self, SCREE_OPT_LEVERAGE, leverage)
    call set_integer(self, SCREE_OPT_THREADS, threads)
    call set_integer(self, SCREE_OPT_SOLVER, solver)
    call set_integer(self, SCREE_OPT_RULE, rule)
    call set_integer(self, SCREE_OPT_CV, cv)
    call set_integer(self, SCREE_OPT_COMPONENTS, components)
    call set_integer(self, SCREE_OPT_FOLD_COUNT, fold_count)
    call set_integer(self, SCREE_OPT_SEED, seed)
    if (present(folds)) call set_folds(self, int(folds, c_int64_t))
    if (present(progress)) call set_progress(self, progress)
  end subroutine

  subroutine need_options(self)
    type(c_call), intent(inout) :: self
    type(c_ptr) :: options
    if (c_associated(self%options)) return
    call self%check(scree_options_create(options))
    self%options = options
  end subroutine

  subroutine set_flag(self, key, flag)
    type(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    logical, intent(in), optional :: flag
    if (present(flag)) call set_integer(self, key, merge(1, 0, flag))
  end subroutine

  subroutine set_integer(self, key, number)
    type(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    integer, intent(in), optional :: number
    if (.not. present(number)) return
    call need_options(self)
    call self%check(scree_options_set_int(self%options, key, int(number, c_int64_t)))
  end subroutine

  subroutine set_real(self, key, number)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    real(c_double), intent(in) :: number
    call need_options(self)
    call self%check(scree_options_set_real(self%options, key, number))
  end subroutine

  subroutine set_array(self, key, array)
    class(c_call), intent(inout) :: self
    integer(c_int32_t), intent(in) :: key
    type(scree_array), intent(in) :: array
    call need_options(self)
    call self%check(scree_options_set_array(self%options, key, array))
  end subroutine

  subroutine set_folds(self, folds)
    type(c_call), intent(inout) :: self
    integer(c_int64_t), intent(in), target, contiguous :: folds(:)
    type(c_ptr) :: first
    first = c_null_ptr
    if (size(folds, kind=c_int64_t) > 0) first = c_loc(folds)
    call self%set_array(SCREE_OPT_FOLDS, scree_array(first, size(folds, kind=c_int64_t), 1, 1, 1, SCREE_I64, 0))
  end subroutine

  subroutine set_progress(self, progress)
    type(c_call), intent(inout), target :: self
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
end module
