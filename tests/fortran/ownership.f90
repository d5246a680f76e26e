!> Every way to copy, return or drop a model. Each result is checked after its source has gone; Valgrind or a sanitizer
!> checks that nothing is leaked or freed twice.
module ownership_cases
  use, intrinsic :: iso_fortran_env, only: real64
  use checks
  use scree
  implicit none

  type :: pipeline
    integer :: label = 0
    type(scree_pca) :: pca
    type(scree_stream) :: rows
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
    type(scree_pca) :: fixed(3), single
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
    fixed(:2) = [fitted(4), fitted(5)]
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
    type(scree_pca), allocatable :: kept
    character(200) :: message
    integer :: stat
    call original%add(sample(12, 5, 1))
    allocate (used, source=original)
    allocate (unused, source=original)
    call used%add(sample(3, 5, 2))
    call original%add(sample(1, 5, 2))
    call check(used%row_count() == 15, 'source=: a copy in use is independent')
    call check(original%row_count() == 13, 'source=: so is its original')
    call pca%fit(unused, stat=stat, errmsg=message)
    call check(stat == SCREE_ERROR_NULL .and. index(message, 'source=') > 0, 'source=: a lost value is reported')
    pca = fitted(2)
    allocate (kept, source=pca)
    call pca%clear()
    call expect(kept, 2, 'source=: a copy of an assigned model outlives it')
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

  !> More at once than the table of handles has buckets.
  subroutine test_many()
    type(scree_pca), allocatable :: models(:)
    integer :: i
    allocate (models(600))
    do i = 1, size(models)
      call models(i)%fit(sample(12, 5, 1), 2 - modulo(i, 2))
    end do
    call models(:300)%clear()
    call check(all([(models(i)%component_count(), i=301, 600)] == [(1, 2, i=1, 150)]), 'many models')
  end subroutine
end module

program ownership
  use ownership_cases
  use scree_handles, only: handle_count
  implicit none
  call test_scalars()
  call check(handle_count() == 0, 'scalars leave no handle')
  call test_arrays()
  call test_overlapping_arrays()
  call check(handle_count() == 0, 'arrays leave no handle')
  call test_components()
  call check(handle_count() == 0, 'components leave no handle')
  call test_sourced_allocation()
  call check(handle_count() == 0, 'source= leaves no handle')
  call test_many()
  call check(handle_count() == 0, 'many models leave no handle')
  call conclude()
end program
