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
    else
      call ridge%fit(x, y, 1.0_real64, comm=comm, stat=stat)
    end if
    call check(stat /= SCREE_OK, 'a missing lambda fails every rank')
    call test_never_created(comm, rank, x)
    call test_split_columns(comm, rank, ranks)
    call conclude()
  end subroutine

  subroutine test_never_created(comm, rank, x)
    type(scree_communicator), intent(in) :: comm
    integer, intent(in) :: rank
    real(real64), intent(in) :: x(:, :)
    type(scree_stream) :: own, total
    type(scree_ridge) :: ridge, whole
    integer :: stat
    call total%add(x)
    call own%reduce(comm, total)
    call check(.not. total%is_ready(), 'reduce: no rank has created its stream')
    call ridge%fit(own, 1, comm=comm, stat=stat)
    call check(stat == SCREE_ERROR_NULL, 'a fit of no stream fails every rank')
    if (rank == 0) call own%add(x(:, 2:), x(:, 1))
    call own%reduce(comm, total)
    call check(total%row_count() == size(x, 1) .and. total%target_count() == 1, 'reduce: one rank has a stream')
    call ridge%fit(own, 1, comm=comm)
    call whole%fit(x(:, 2:), x(:, 1), 1)
    call check_near([ridge%coef()], [whole%coef()], 'a fit where one rank has a stream')
  end subroutine

  subroutine test_split_columns(comm, rank, ranks)
    type(scree_communicator), intent(in) :: comm
    integer, intent(in) :: rank, ranks
    integer, parameter :: n = 12, p = 30, k = 3, split = SCREE_SPLIT_COLUMNS
    real(real64) :: x(n, p), u(p, n), volume(p), y(n), a(k, n), fitted(n, 1)
    real(real64), allocatable :: expected(:, :), s(:), vt(:, :), whole_s(:), t2(:), whole_t2(:), coef(:, :)
    type(scree_pod) :: pod, whole_pod
    type(scree_pod_stream) :: history
    type(scree_ridge) :: ridge, whole
    integer :: first, last, i, stat

    x = sample(n, p, 1)
    u = transpose(x)
    y = sum(x, 2)
    volume = [sample(p, 1, 2)]
    first = min(p, p*rank/max(1, ranks - 1)) + 1 ! the last of several ranks has no columns
    last = min(p, p*(rank + 1)/max(1, ranks - 1))

    call whole_pod%fit(u, k, cell_weights=volume)
    call pod%fit(u(first:last, :), k, cell_weights=volume(first:last), comm=comm)
    expected = whole_pod%modes()
    call check_piece([pod%modes()], [expected(first:last, :)], 'pod: modes')
    call pod%scores_into(u(first:last, :), a, comm=comm)
    call check_near([a], [whole_pod%scores(u)], 'pod: scores')
    call pod%distances(u(first:last, :), t2, comm=comm)
    call whole_pod%distances(u, whole_t2)
    call check_near(t2, whole_t2, 'pod: distances')
    call pod%scores_into(u(first:last, :), a, stat)
    call check(stat /= SCREE_OK .or. ranks == 1, 'a piece is refused without its communicator')

    call history%create(last - first + 1, components=n, cell_weights=volume(first:last), comm=comm)
    do i = 1, n
      call history%add(u(first:last, i), comm=comm)
    end do
    if (rank == 0) then
      call history%add(u(first:last, 1), weight='heavy', comm=comm, stat=stat)
    else
      call history%add(u(first:last, 1), weight=1, comm=comm, stat=stat)
    end if
    call check(stat /= SCREE_OK .and. history%row_count() == n, 'one bad weight leaves every stream as it was')
    call pod%fit(history, k, comm=comm)
    call check_piece([pod%modes()], [expected(first:last, :)], 'pod stream: modes')
    call check_near([pod%scores(history)], [whole_pod%scores(u)], 'pod stream: scores')

    call whole%fit(x, y, 2)
    call ridge%fit(x(:, first:last), y, 2, comm=comm, split=split)
    call ridge%predict_into(x(:, first:last), fitted, comm=comm, split=split)
    call check_near([fitted], [whole%predict(x)], 'split columns: predict')
    expected = whole%coef()
    call scree_ridge_path(x(:, first:last), y, [2.0_real64], coef, comm=comm, split=split)
    call check_piece([coef], expected(first:last, 1), 'split columns: path')
    call scree_svd(x, whole_s, vt=expected, components=k)
    call scree_svd(x(:, first:last), s, vt=vt, components=k, comm=comm, split=split)
    call check_near([s, vt], [whole_s, expected(:, first:last)], 'split columns: svd')
    call check(count(scree_select_columns(x(:, first:last), comm=comm, split=split)) == last - first + 1, &
               'split columns: select_columns')
  end subroutine

  !> A piece may be empty.
  subroutine check_piece(actual, expected, what)
    real(real64), intent(in) :: actual(:), expected(:)
    character(*), intent(in) :: what
    call check_near([actual, 0.0_real64], [expected, 0.0_real64], what)
  end subroutine
end module
