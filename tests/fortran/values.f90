!> Every way to copy, return or drop a model. Each result is checked after its source has gone; Valgrind or a sanitizer
!> checks that nothing is leaked, read after it is freed, or freed twice.
module value_cases
  use, intrinsic :: iso_fortran_env, only: real64
  use checks
  use scree
  implicit none

  type :: pipeline
    integer :: label = 0
    type(scree_pca) :: pca
    type(scree_stream) :: rows
  end type

  type :: holder
    type(scree_pca), allocatable :: pca
  end type

contains

  !> Models are told apart by their number of components.
  function fitted(components) result(pca)
    integer, intent(in) :: components
    type(scree_pca) :: pca
    call pca%fit(sample(12, 5, 1), components)
  end function

  function allocated_fit(components) result(pca)
    integer, intent(in) :: components
    type(scree_pca), allocatable :: pca
    allocate (pca)
    call pca%fit(sample(12, 5, 1), components)
  end function

  function built(components) result(made)
    integer, intent(in) :: components
    type(pipeline) :: made
    call made%rows%add(sample(12, 5, 1))
    call made%pca%fit(made%rows, components)
  end function

  subroutine expect(pca, components, what)
    type(scree_pca), intent(in) :: pca
    integer, intent(in) :: components
    character(*), intent(in) :: what
    call check(all(shape(pca%scores(sample(2, 5, 2))) == [2, components]), what)
  end subroutine

  subroutine reset(pca)
    type(scree_pca), intent(out) :: pca
    call check(.not. pca%is_ready(), 'intent(out) empties a model')
  end subroutine

  subroutine test_scalars()
    type(scree_pca) :: a, b, empty
    type(scree_ridge) :: ridge
    a = fitted(1)
    a = fitted(2)
    call expect(a, 2, 'a function result')
    call expect(fitted(3), 3, 'a function result as an argument')
    a = allocated_fit(3)
    b = a
    call a%truncate(1)
    call expect(b, 3, 'a copy is independent')
    b = b
    b = b
    call expect(b, 3, 'assignment to itself')
    b = empty
    call check(.not. b%is_ready(), 'assignment of an empty model')
    call b%fit(sample(12, 5, 1), 4)
    call expect(b, 4, 'a fit after that')
    call reset(b)
    block
      type(scree_ridge) :: inner
      call inner%fit(sample(12, 5, 1), sample(12, 2, 2), 1.0_real64)
      ridge = inner
    end block
    call check(size(ridge%df()) == 2, 'a copy outlives its block')
    call a%clear()
    call a%clear()
  end subroutine

  subroutine test_arrays()
    type(scree_pca) :: fixed(3), single, other
    type(scree_pca), allocatable :: models(:), moved(:)
    integer :: i
    allocate (models(3))
    do i = 1, 3
      call models(i)%fit(sample(12, 5, 1), i)
    end do
    call move_alloc(models, moved)
    fixed = moved(3:1:-1)
    deallocate (moved)
    do i = 1, 3
      call expect(fixed(i), 4 - i, 'reversed, moved and assigned')
    end do
    do i = 1, 2
      fixed(i) = fixed(size(fixed) - 2)
    end do
    call expect(fixed(2), 3, 'one element to the next')
    single = fitted(2)
    fixed = single
    call expect(fixed(3), 2, 'a scalar to an array')
    single = fitted(5) ! gfortran 12 leaks a function result with allocatable parts inside the brackets
    other = fitted(4)
    fixed(:2) = [other, single]
    call expect(fixed(2), 5, 'an array constructor')
  end subroutine

  subroutine fill(from_function, from_variable)
    type(pipeline), intent(inout) :: from_function, from_variable
    type(pipeline) :: local
    from_function = built(2)
    local = built(3)
    from_variable = local
    call local%rows%add(sample(4, 5, 3))
  end subroutine

  subroutine test_components()
    type(pipeline) :: first, second
    integer :: round
    do round = 1, 2
      call fill(first, second)
      call expect(first%pca, 2, 'a component of a function result')
      call expect(second%pca, 3, 'a component of an assigned structure')
      call first%rows%add(sample(1, 5, 3))
      call check(first%rows%row_count() == 13, 'a stream in a function result goes on')
      call check(second%rows%row_count() == 12, 'a stream in an assigned structure is independent')
    end do
  end subroutine

  subroutine test_sourced_allocation()
    type(scree_stream) :: original
    type(scree_stream), allocatable :: used, unused
    type(scree_pca) :: pca
    class(*), allocatable :: anything
    call original%add(sample(12, 5, 1))
    allocate (used, source=original)
    allocate (unused, source=original)
    call used%add(sample(3, 5, 2))
    call original%add(sample(1, 5, 2))
    call check(all([used%row_count(), original%row_count(), unused%row_count()] == [15, 13, 12]), 'source=: streams')
    call pca%fit(unused, 2)
    allocate (anything, source=pca)
    call pca%clear()
    select type (anything)
    type is (scree_pca)
      call expect(anything, 2, 'source=: a polymorphic copy outlives its original')
    class default
      call check(.false., 'source=: a polymorphic copy keeps its type')
    end select
  end subroutine

  !> What a search for the best model does: the copies must not follow later fits.
  subroutine test_automatic_allocation()
    type(scree_pca), allocatable :: list(:), assigned
    type(pipeline), allocatable :: history(:)
    type(pipeline) :: now(2), before(2)
    type(holder) :: trial, best
    integer :: k
    allocate (list(0), history(0), trial%pca)
    do k = 1, 3
      call trial%pca%fit(sample(12, 5, 1), k)
      now(2)%pca = trial%pca
      list = [list, trial%pca]
      history = [history, now(2)]
      if (k /= 2) cycle
      assigned = trial%pca
      best = trial
      before = now
    end do
    call check(size(list) == 3 .and. size(history) == 3, 'arrays grow by assignment')
    do k = 1, 3
      call expect(list(k), k, 'an element of a grown array')
      call expect(history(k)%pca, k, 'a component in a grown array')
    end do
    call expect(assigned, 2, 'assignment to an unallocated model')
    call expect(best%pca, 2, 'an allocatable component')
    call expect(before(2)%pca, 2, 'a component in an assigned array')
    call check(all(list%component_count() == [1, 2, 3]), 'the size functions are elemental')
  end subroutine

  !> A stream changes its array in place when it has room, which a copy must not see.
  subroutine test_streams_in_place()
    type(scree_stream) :: stream, copy
    type(scree_pca) :: pca
    real(real64) :: x(40, 5)
    integer :: row
    x = sample(40, 5, 1)
    do row = 1, size(x, 1)
      copy = stream
      call stream%add(x(row, :))
    end do
    call pca%fit(copy)
    call check_near(pca%mean(), sum(x(:39, :), 1)/39, 'a copy of a stream stays behind')
    call pca%fit(stream)
    call check_near(pca%mean(), sum(x, 1)/40, 'a stream goes on after each copy')
  end subroutine

  subroutine test_overlapping_arrays()
    type(scree_pca) :: models(3)
    integer :: round
    call models(1)%fit(sample(12, 5, 1), 1)
    call models(2)%fit(sample(12, 5, 1), 2)
    do round = 1, 3
      models = models(3:1:-1)
    end do
    call check(.not. models(1)%is_ready(), 'reversed in place: an empty model')
    call expect(models(2), 2, 'reversed in place: the middle')
    call expect(models(3), 1, 'reversed in place: the last')
  end subroutine
end module

program values
  use value_cases
  implicit none
  call test_scalars()
  call test_arrays()
  call test_overlapping_arrays()
  call test_components()
  call test_sourced_allocation()
  call test_automatic_allocation()
  call test_streams_in_place()
  call conclude()
end program
