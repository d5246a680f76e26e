! Arrays of kind wp, described to C where they lie.

!> The distance in elements between two entries of one array.
integer(c_int64_t) function distance(from, to)
  type(c_ptr), intent(in) :: from, to
  distance = (transfer(to, 0_c_intptr_t) - transfer(from, 0_c_intptr_t))/c_sizeof(0.0_wp)
end function

type(scree_array) function matrix_view(x) result(view)
  real(wp), intent(in), target :: x(:, :)
  view = scree_array(c_null_ptr, size(x, 1, c_int64_t), size(x, 2, c_int64_t), 1, size(x, 1, c_int64_t), &
                     element_type, 0)
  if (view%rows == 0 .or. view%cols == 0) return
  view%data = c_loc(x(1, 1))
  if (view%rows > 1) view%row_stride = distance(view%data, c_loc(x(2, 1)))
  if (view%cols > 1) view%col_stride = distance(view%data, c_loc(x(1, 2)))
end function

type(scree_array) function column_view(x) result(view)
  real(wp), intent(in), target :: x(:)
  view = scree_array(c_null_ptr, size(x, kind=c_int64_t), 1, 1, 1, element_type, 0)
  if (view%rows > 0) view%data = c_loc(x(1))
  if (view%rows > 1) view%row_stride = distance(view%data, c_loc(x(2)))
end function

type(scree_array) function row_view(x) result(view)
  real(wp), intent(in), target :: x(:)
  view = column_view(x)
  view = scree_array(view%data, 1, view%rows, 1, view%row_stride, element_type, 0)
end function

!> Rows for a collective call. A rank that has already failed must take part, or the others would wait for ever; a
!> shape that cannot be makes them fail with it.
type(scree_array) function shared_rows(job, x) result(view)
  type(c_call), intent(in) :: job
  real(wp), intent(in), target :: x(:, :)
  view = matrix_view(x)
  if (.not. job%ok()) view%rows = -1
end function

!> Sets an option for each keyword of real type that is present.
subroutine set_reals(job, weights, penalty, lambdas, df)
  type(c_call), intent(inout) :: job
  real(wp), intent(in), optional, target :: weights(:), penalty(:), lambdas(:), df
  if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, column_view(weights))
  if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, column_view(penalty))
  if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, column_view(lambdas))
  if (present(df)) call job%set_real(SCREE_OPT_DF, real(df, c_double))
end subroutine

real(c_double) function real_or_zero(number)
  real(wp), intent(in), optional :: number
  real_or_zero = 0
  if (present(number)) real_or_zero = real(number, c_double)
end function

!> Gives a result its shape, keeping its memory if it has that shape already. It is empty once the call has failed.
subroutine reserve_matrix(job, array, rows, cols)
  type(c_call), intent(inout) :: job
  real(wp), allocatable, intent(inout), target :: array(:, :)
  integer(c_int64_t), intent(in) :: rows, cols
  integer :: failed
  if (allocated(array)) then
    if (job%ok() .and. all(lbound(array) == 1 .and. shape(array, c_int64_t) == [rows, cols])) return
    deallocate (array)
  end if
  failed = 0
  if (job%ok()) allocate (array(rows, cols), stat=failed)
  call job%check_allocation(failed)
  if (.not. job%ok()) allocate (array(0, 0))
  if (size(array, kind=c_int64_t) > 0) call scree_prefer_huge_pages(c_loc(array), rows*cols*c_sizeof(0.0_wp))
end subroutine

subroutine reserve_vector(job, array, length)
  type(c_call), intent(inout) :: job
  real(wp), allocatable, intent(inout) :: array(:)
  integer(c_int64_t), intent(in) :: length
  integer :: failed
  if (allocated(array)) then
    if (job%ok() .and. lbound(array, 1) == 1 .and. size(array, kind=c_int64_t) == length) return
    deallocate (array)
  end if
  failed = 0
  if (job%ok()) allocate (array(length), stat=failed)
  call job%check_allocation(failed)
  if (.not. job%ok()) allocate (array(0))
end subroutine

!> An optional result. Its view stays unallocated if it is absent, and so reaches C as NULL.
subroutine offer_matrix(job, array, rows, cols, view)
  type(c_call), intent(inout) :: job
  real(wp), allocatable, intent(inout), optional, target :: array(:, :)
  integer(c_int64_t), intent(in) :: rows, cols
  type(scree_array), allocatable, intent(out) :: view
  if (.not. present(array)) return
  call reserve_matrix(job, array, rows, cols)
  view = matrix_view(array)
end subroutine

subroutine offer_vector(job, array, length, view)
  type(c_call), intent(inout) :: job
  real(wp), allocatable, intent(inout), optional, target :: array(:)
  integer(c_int64_t), intent(in) :: length
  type(scree_array), allocatable, intent(out) :: view
  if (.not. present(array)) return
  call reserve_vector(job, array, length)
  view = column_view(array)
end subroutine
