! The body of a program that checks every procedure and keyword against its definition, for data of kind wp.
implicit none
integer, parameter :: n = 40, p = 4, t = 2
real(wp) :: x(n, p), y(n, t), w(n), centred(n, p)
integer :: row

x = real(sample(n, p, 1), wp)
y = real(sample(n, t, 2), wp) + matmul(x, reshape([1, -2, 3, 0, 0, 1, 1, -1], [p, t]))
w = [(real(merge(1, 0, row <= n/2), wp), row=1, n)] ! the same as deleting the second half
centred = x - spread(sum(x, 1)/n, 1, n)

call test_svd()
call test_selection()
call test_pca_fields()
call test_pca_keywords()
call test_pca_maps()
call test_sections()
call test_ridge_fit()
call test_ridge_keywords()
call test_ridge_statistics()
call test_cross_validation()
call test_choosing()
call test_column_weights()
call test_spectrum()
call test_path()
call test_streams()
call test_single_rows()
call test_saving()
call test_progress()
call conclude()

contains

!> Models hold real64, but are only as accurate as their data.
subroutine check_field(actual, expected, what)
  real(real64), intent(in) :: actual(:), expected(:)
  character(*), intent(in) :: what
  call check_near(real(actual, wp), real(expected, wp), what)
end subroutine

include 'svd.inc'
include 'pca.inc'
include 'ridge.inc'
include 'streams.inc'
