!> Threads share one model, and meanwhile make, copy and drop their own.
program threads
  use, intrinsic :: iso_fortran_env, only: real64
  use checks
  use scree
  implicit none
  type(scree_pca) :: common
  real(real64) :: x(30, 5)
  logical :: agreed(2000)
  integer :: i

  x = sample(30, 5, 1)
  call common%fit(x, 3)
  !$omp parallel do num_threads(4)
  do i = 1, size(agreed)
    agreed(i) = agrees(1 + modulo(i, 30))
  end do
  call check(all(agreed), 'threads agree')
  call common%clear()
  call conclude()

contains

  logical function agrees(row)
    integer, intent(in) :: row
    type(scree_pca) :: copy, own
    character(200) :: message
    integer :: stat
    copy = common
    call own%fit(x, 3)
    call own%fit(x, weights=x(:row - 1, 1), stat=stat, errmsg=message)
    agrees = all(abs(copy%scores(x(row, :)) - common%scores(x(row, :))) <= 0) .and. index(message, 'weights') > 0
    if (any(abs(own%variance() - common%variance()) > 1e-12_real64)) agrees = .false.
  end function
end program
