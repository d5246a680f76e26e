!> Each collective call against the same call on all the rows in one process.
module collective
  use, intrinsic :: iso_fortran_env, only: real32, real64
  use checks
  use scree
  implicit none
  private
  public :: test_collectives

contains

  subroutine test_collectives(comm, rank, ranks)
    type(scree_communicator), intent(in) :: comm
    integer, intent(in) :: rank, ranks
    integer, parameter :: n = 60
    real(real64), parameter :: grid(3) = [1, 10, 100]
    real(real64) :: x(n, 4), y(n), w(n)
    type(scree_pca) :: pca, whole_pca
    type(scree_ridge) :: ridge, whole
    type(scree_stream) :: own, total
    integer :: folds(n), first, step, i, stat

    x = sample(n, 4, 1)
    y = sum(x, 2) + [sample(n, 1, 2)]
    w = [sample(n, 1, 3)]
    folds = [(modulo(i, 3), i=1, n)]
    step = max(1, ranks - 1) ! the last of several ranks has no rows
    first = merge(rank + 1, n + 1, rank < step)

    call pca%fit(x(first::step, :), 2, scale=.true., weights=w(first::step), comm=comm)
    call whole_pca%fit(x, 2, scale=.true., weights=w)
    call check_near([pca%scores(x)], [whole_pca%scores(x)], 'pca')
    call pca%fit(real(x(first::step, :), real32), 2, comm=comm)
    call whole_pca%fit(x, 2)
    call check_near(real(pca%variance(), real32), real(whole_pca%variance(), real32), 'pca of real32')

    call ridge%fit(x(first::step, :), y(first::step), 2.0_real64, comm=comm)
    call whole%fit(x, y, 2.0_real64)
    call check_near([ridge%predict(x)], [whole%predict(x)], 'ridge')
    call ridge%cross_validate(x(first::step, :), y(first::step), grid, folds=folds(first::step), comm=comm)
    call whole%cross_validate(x, y, grid, folds=folds)
    call check_near([ridge%cv_error()], [whole%cv_error()], 'cross-validation')

    call own%add(x(first::step, :))
    call own%reduce(comm, total)
    call pca%fit(total, 2)
    call check_near(pca%variance(), whole_pca%variance(), 'reduce')
    call check(own%row_count() == size(y(first::step)), 'reduce leaves its stream as it was')

    ! One rank's mistakes, which the Fortran side finds before the collective call, must fail all and hang none.
    if (rank == 0) then
      call ridge%fit(x, y, comm=comm, stat=stat)
      call own%clear()
    else
      call ridge%fit(x, y, 1.0_real64, comm=comm, stat=stat)
    end if
    call check(stat /= SCREE_OK, 'a missing lambda fails every rank')
    call own%reduce(comm, total, stat)
    call check(stat == SCREE_ERROR_NULL, 'an empty stream fails every rank')
    call conclude()
  end subroutine
end module
