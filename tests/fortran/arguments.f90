!> The forms that an argument may take, and calls from pure code.
program arguments
  use, intrinsic :: iso_fortran_env, only: int8, int16, int64, real32, real64
  use checks
  use scree
  implicit none
  integer, parameter :: n = 30, p = 4
  real(real64) :: x(n, p), y(n)

  x = sample(n, p, 1)
  y = sum(x, 2) + [sample(n, 1, 2)]
  call test_scalars()
  call test_components()
  call test_absent()
  call test_pure()
  call conclude()

contains

  subroutine test_scalars()
    integer, parameter :: widest = max(selected_real_kind(18), real64)
    type(scree_pca) :: pca(3)
    type(scree_ridge) :: ridge(6)
    type(scree_stream) :: stream
    integer :: i
    call pca(1)%fit(x, variance=0.75)
    call pca(2)%fit(real(x, real32), variance=0.75_real64)
    call pca(3)%fit(x, 2_int64, variance=1)
    call check(all(pca%component_count() == 2), 'variance and components of any kind')
    call ridge(1)%fit(x, y, lambda=2)
    call ridge(2)%fit(x, y, 2.0)
    call ridge(3)%fit(x, y, 2_int8, threads=1_int16)
    call ridge(4)%fit(x, y, 2.0_widest)
    call ridge(5)%fit(real(x, real32), real(y, real32), 2.0_real64)
    call stream%create(size(x, 2, int64), 1_int8)
    call stream%add(x, y)
    call ridge(6)%fit(stream, 2.0_real32)
    do i = 1, size(ridge)
      call check_near(ridge(i)%lambda(), [2.0_real64], 'lambda of any kind')
    end do
    call ridge(1)%fit(x, y, df=3)
    call check_near(ridge(1)%df(), [3.0_real64], 'df as an integer')
    call check(scree_select_rank([4.0, 2.0, 1.0, 1.0], stream%row_count(), p, 0.7_real64) == 1, 'rows as int64')
  end subroutine

  !> Arrays of one component of a derived type, as a mesh often keeps its data.
  subroutine test_components()
    type :: cell
      integer :: label
      real(real64) :: other, value
    end type
    type(cell) :: cells(n, p)
    type(scree_pca) :: direct, copied
    cells%other = -1
    cells%value = x
    call direct%fit(cells%value, variance=cells(1, 1)%value/2, weights=cells(:, 2)%value, &
                    column_weights=cells(1, :)%value)
    call copied%fit(x, variance=x(1, 1)/2, weights=x(:, 2), column_weights=x(1, :))
    call check_near([direct%scores(cells%value)], [copied%scores(x)], 'components of a derived type')
  end subroutine

  !> A wrapper may pass on its own optional arguments, and an unallocated one counts as absent.
  subroutine test_absent(components, variance, weights, stat)
    integer, intent(in), optional :: components
    real(real64), intent(in), optional :: variance, weights(:)
    integer, intent(out), optional :: stat
    integer, allocatable :: threads
    type(scree_pca) :: pca
    call pca%fit(x, components, variance, weights=weights, threads=threads, stat=stat)
    call check(pca%component_count() == p, 'absent arguments are passed on')
  end subroutine

  pure function through_both(pca, ridge, row) result(values)
    type(scree_pca), intent(in) :: pca
    type(scree_ridge), intent(in) :: ridge
    real(real64), intent(in) :: row(pca%feature_count())
    real(real64) :: values(pca%component_count() + 2*ridge%target_count())
    values = [pca%scores(row), ridge%predict(pca%reconstruct(pca%scores(row))), ridge%predict_se(row)]
  end function

  subroutine test_pure()
    type(scree_pca) :: pca
    type(scree_ridge) :: ridge
    real(real64) :: found(n, p + 2), expected(n, p + 2)
    integer :: i
    call pca%fit(x)
    call ridge%fit(x, y, 1, statistics=.true.)
    do concurrent(i=1:n)
      found(i, :) = through_both(pca, ridge, x(i, :))
    end do
    call pca%scores_into(x, expected(:, :p))
    call ridge%predict_into(x, expected(:, p + 1))
    call ridge%predict_se_into(x, expected(:, p + 2:))
    call check_near([found], [expected], 'maps in a pure function')
  end subroutine
end program
