!> Assertions and sample data for the Fortran tests.
module checks
  use, intrinsic :: iso_fortran_env, only: error_unit, int64, real32, real64
  implicit none
  private
  public :: check, check_near, conclude, sample, identity, record_progress, cancel_at_once, last_fraction, nan

  integer :: passed = 0, failed = 0
  real(real64) :: last_fraction = -1
  real(real64), protected :: nan = transfer(-1_int64, 1.0_real64) ! from its bits, since computing one would trap

  !> Equal sizes, and equal values to within what the kind of the first argument allows.
  interface check_near
    module procedure near_32, near_64
  end interface

contains

  subroutine check(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (condition) then
      passed = passed + 1
    else
      failed = failed + 1
      write (error_unit, '(2a)') 'FAILED: ', what
    end if
  end subroutine

  subroutine compare(actual, expected, tolerance, what)
    real(real64), intent(in) :: actual(:), expected(:), tolerance
    character(*), intent(in) :: what
    if (size(actual) /= size(expected) .or. size(actual) == 0) then
      call check(.false., what//' (size)')
    else
      call check(all(abs(actual - expected) <= tolerance*max(1.0_real64, maxval(abs(expected)))), what)
    end if
  end subroutine

  subroutine near_32(actual, expected, what)
    real(real32), intent(in) :: actual(:), expected(:)
    character(*), intent(in) :: what
    call compare(real(actual, real64), real(expected, real64), 1e-4_real64, what)
  end subroutine

  subroutine near_64(actual, expected, what)
    real(real64), intent(in) :: actual(:), expected(:)
    character(*), intent(in) :: what
    call compare(actual, expected, 1e-10_real64, what)
  end subroutine

  subroutine conclude()
    print '(i0, a, i0, a)', passed, ' passed, ', failed, ' failed'
    if (failed > 0 .or. passed == 0) error stop 1
  end subroutine

  !> The same numbers under every compiler (Park and Miller's generator). Column j has mean near j and width j.
  function sample(rows, cols, seed) result(x)
    integer, intent(in) :: rows, cols, seed
    real(real64), allocatable :: x(:, :)
    integer(int64), parameter :: modulus = 2147483647
    integer(int64) :: state
    integer :: i, j
    allocate (x(rows, cols))
    state = 123456_int64*seed
    do j = 1, cols
      do i = 1, rows
        state = modulo(48271*state, modulus)
        x(i, j) = j*(0.5_real64 + real(state, real64)/real(modulus, real64))
      end do
    end do
  end function

  function identity(order)
    integer, intent(in) :: order
    real(real64) :: identity(order, order)
    integer :: i
    identity = 0
    do i = 1, order
      identity(i, i) = 1
    end do
  end function

  logical function record_progress(fraction)
    real(real64), intent(in) :: fraction
    last_fraction = fraction
    record_progress = .false.
  end function

  logical function cancel_at_once(fraction)
    real(real64), intent(in) :: fraction
    cancel_at_once = fraction >= 0
  end function
end module
