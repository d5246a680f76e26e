!> C's strings and messages, in the words of the Fortran module.
module scree_messages
  use, intrinsic :: iso_c_binding
  use scree_raw, only: scree_last_error_from
  implicit none
  private
  public :: copy_c_string, copy_last_error

  character(*), parameter :: upper = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789'
  character(*), parameter :: lower = 'abcdefghijklmnopqrstuvwxyz_0123456789'

  interface
    integer(c_size_t) function strlen(text) bind(c)
      import :: c_ptr, c_size_t
      type(c_ptr), value :: text
    end function
  end interface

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

  !> The message of a C function that has just failed, with positions counted from 1.
  subroutine copy_last_error(cells_first, message)
    logical, intent(in) :: cells_first
    character(:), allocatable, intent(out) :: message
    call copy_c_string(scree_last_error_from(1_c_int32_t), message)
    call respell(message, 'SCREE_OPT_')
    call respell(message, 'SCREE_PCA_')
    call respell(message, 'SCREE_RIDGE_')
    if (.not. cells_first) return
    call rename(message, 'row', 'snapshot')
    call rename(message, 'column', merge('mode', 'cell', index(message, 'scores ') == 1))
    call rename(message, 'feature', 'cell')
    call transpose_shapes(message)
  end subroutine

  !> Turns each C name such as SCREE_OPT_FOLD_COUNT into its Fortran name, fold_count.
  subroutine respell(message, prefix)
    character(:), allocatable, intent(inout) :: message
    character(*), intent(in) :: prefix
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

  !> Replaces `old` wherever it starts a word.
  subroutine rename(message, old, new)
    character(:), allocatable, intent(inout) :: message
    character(*), intent(in) :: old, new
    integer :: start
    do
      start = index(' '//message, ' '//old)
      if (start == 0) return
      message = message(:start - 1)//new//message(start + len(old):)
    end do
  end subroutine

  !> Turns each shape such as 7 x 30 into 30 x 7.
  subroutine transpose_shapes(message)
    character(*), intent(inout) :: message
    character(*), parameter :: digits = '0123456789', times = ' x '
    integer :: at, first, last
    at = 1
    do while (at + len(times) <= len(message))
      first = verify(message(:at - 1), digits, back=.true.) + 1
      last = at + len(times) + verify(message(at + len(times):)//' ', digits) - 2
      if (message(at:at + len(times) - 1) == times .and. first < at .and. last >= at + len(times)) then
        message(first:last) = message(at + len(times):last)//times//message(first:at - 1)
        at = last
      end if
      at = at + 1
    end do
  end subroutine
end module
