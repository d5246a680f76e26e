program tour
  use, intrinsic :: iso_fortran_env, only: real64
  use scree
  implicit none
  real(real64) :: x(200, 4), y(200)
  real(real64), allocatable :: scores(:, :)
  type(scree_pca) :: pca
  type(scree_ridge) :: ridge
  character(200) :: message
  integer :: i, stat

  do i = 1, size(x, 1) ! four columns, but only two directions
    x(i, :) = [sin(0.1*i), cos(0.3*i), sin(0.1*i) + cos(0.3*i), 2*sin(0.1*i)]
    y(i) = 5 + 3*x(i, 1) - x(i, 2) + 0.1*sin(7.0*i)
  end do

  call pca%fit(x, variance=0.99, scale=.true.)
  scores = pca%scores(x)
  print '(i0, a, *(f6.3))', size(scores, 2), ' components with shares', pca%variance_ratio()

  call ridge%cross_validate(x(1::2, :), y(1::2)) ! the odd rows, without a copy
  print '(a, f5.2)', 'largest error on the even rows:', maxval(abs(ridge%predict_target(x(2::2, :), 1) - y(2::2)))

  call ridge%fit(x, y(:10), lambda=1, stat=stat, errmsg=message)
  if (stat /= SCREE_OK) print '(3a)', scree_status_name(stat), ': ', trim(message)
end program
