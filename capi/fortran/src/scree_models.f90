!> What PCA and ridge models share: their fields, copied out as real64 arrays, and their route.
module scree_models
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call, copy_c_string
  use scree_handles, only: c_functions
  use scree_objects, only: borrow, scree_object
  use scree_raw, only: scree_array, scree_route_name
  implicit none
  private
  public :: scree_model, field_extent, look_up, get_matrix, get_column

  type, abstract, extends(scree_object) :: scree_model
  contains
    procedure :: route, route_name
  end type

contains

  !> The SCREE_ROUTE_* that the fit took; 0 for an empty model.
  integer function route(self)
    class(scree_model), intent(in) :: self
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    c = self%functions()
    call borrow(self, job, handle)
    route = c%route(handle)
    if (self%is_ready()) call job%finish()
  end function

  !> 'gesdd', 'gram', 'qr' or 'krylov'; 'unknown' for an empty model.
  function route_name(self) result(name)
    class(scree_model), intent(in) :: self
    character(:), allocatable :: name
    call copy_c_string(scree_route_name(int(self%route(), c_int32_t)), name)
  end function

  !> The view of a field; 0 x 0 after a failure.
  subroutine look_up(self, field, job, view)
    class(scree_model), intent(in) :: self
    integer(c_int32_t), intent(in) :: field
    type(c_call), intent(inout) :: job
    type(scree_array), intent(out) :: view
    type(c_functions) :: c
    type(c_ptr) :: handle
    c = self%functions()
    call borrow(self, job, handle)
    if (job%ok()) call job%check(c%get(handle, field, view))
    if (.not. job%ok()) view = scree_array(c_null_ptr, 0, 0, 0, 0, 0, 0)
  end subroutine

  !> The number of rows of a field that every model has; 0 for an empty model.
  integer function field_extent(self, field)
    class(scree_model), intent(in) :: self
    integer(c_int32_t), intent(in) :: field
    type(c_call) :: job
    type(scree_array) :: view
    call look_up(self, field, job, view)
    field_extent = int(view%rows)
    if (self%is_ready()) call job%finish()
  end function

  !> Copies column `j` of a view, counted from 1.
  subroutine copy_column(view, j, column)
    type(scree_array), intent(in) :: view
    integer(c_int64_t), intent(in) :: j
    real(c_double), intent(out), contiguous :: column(:)
    real(c_double), pointer, contiguous :: storage(:)
    integer(c_int64_t) :: i, first
    if (view%rows == 0) return
    first = 1 + (j - 1)*view%col_stride
    call c_f_pointer(view%data, storage, [first + (view%rows - 1)*view%row_stride])
    do i = 1, view%rows
      column(i) = storage(first + (i - 1)*view%row_stride)
    end do
  end subroutine

  subroutine get_matrix(self, field, values, stat, errmsg)
    class(scree_model), intent(in) :: self
    integer(c_int32_t), intent(in) :: field
    real(c_double), allocatable, intent(out) :: values(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(scree_array) :: view
    integer(c_int64_t) :: j
    integer :: failed
    call look_up(self, field, job, view)
    allocate (values(view%rows, view%cols), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (values(0, 0))
    do j = 1, size(values, 2, c_int64_t)
      call copy_column(view, j, values(:, j))
    end do
    call job%finish(stat, errmsg)
  end subroutine

  !> One column of a field: the first, or that of a `target`.
  subroutine get_column(self, field, values, stat, errmsg, target)
    class(scree_model), intent(in) :: self
    integer(c_int32_t), intent(in) :: field
    real(c_double), allocatable, intent(out) :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: target
    type(c_call) :: job
    type(scree_array) :: view
    integer(c_int64_t) :: j
    integer :: failed
    call look_up(self, field, job, view)
    j = 1
    if (present(target)) then
      call job%check_range('target', target, int(view%cols))
      j = target
    end if
    if (job%ok()) then
      allocate (values(view%rows), stat=failed)
      call job%check_allocation(failed)
    end if
    if (job%ok()) call copy_column(view, j, values)
    if (.not. job%ok()) allocate (values(0))
    call job%finish(stat, errmsg)
  end subroutine
end module
