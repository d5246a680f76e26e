! Generated from capi/fortran/templates/scree_models.f90.in by capi/generate_bindings.py. Do not edit.
!> What PCA and ridge models share: their route, their fields, and the maps from rows to rows.
module scree_models
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int64, real32, real64
  use scree_calls, only: c_call
  use scree_messages, only: copy_c_string
  use scree_objects
  use scree_raw
  use scree_results
  use scree_views
  implicit none
  private
  public :: scree_model, model_sizes, get, apply, apply_into, run_map, to_scores, to_data, to_predictions, to_errors

  integer, parameter :: to_scores = 1, to_data = 2, to_predictions = 3, to_errors = 4

  type, abstract, extends(scree_object) :: scree_model
  contains
    procedure :: route, route_name
  end type

  interface
    !> run_map into a result that has just been reserved, for a job without options.
    pure module subroutine fill(self, job, map, x, mapped)
      class(scree_model), intent(in), target :: self
      type(c_call), intent(inout) :: job
      integer, intent(in) :: map
      type(scree_array), intent(in) :: x, mapped
    end subroutine
  end interface

  interface get
    module procedure get_vector, get_matrix, get_number, get_counts, get_flags, get_flag
  end interface

  interface apply_into
    module procedure apply_into_r32_vector, apply_into_r32_matrix, apply_into_r64_vector, apply_into_r64_matrix, &
        apply_into_described_matrix
  end interface

  interface apply
    module procedure apply_r32_vector, apply_r32_matrix, apply_r64_vector, apply_r64_matrix, apply_described_matrix
  end interface

contains

  !> The SCREE_ROUTE_* that the fit took; 0 for an empty model.
  integer function route(self)
    class(scree_model), intent(in), target :: self
    type(c_functions) :: c
    c = self%functions()
    route = c%route(handle_of(self))
  end function

  !> 'gesdd', 'gram', 'qr' or 'krylov'; 'unknown' for an empty model.
  function route_name(self) result(name)
    class(scree_model), intent(in) :: self
    character(:), allocatable :: name
    call copy_c_string(scree_route_name(int(self%route(), c_int32_t)), name)
  end function

  !> Reads a model's sizes from the field that holds its rows, and from two whose lengths are the other sizes.
  type(sizes) function model_sizes(self, rows, per_feature, per_output) result(known)
    class(scree_model), intent(in), target :: self
    integer(c_int32_t), intent(in) :: rows, per_feature, per_output
    type(scree_array) :: field
    type(c_functions) :: c
    type(c_ptr) :: handle
    real(c_double), pointer :: count
    c = self%functions()
    handle = handle_of(self)
    if (c%get(handle, per_feature, field) == SCREE_OK) known%features = field%rows
    if (c%get(handle, per_output, field) == SCREE_OK) known%outputs = field%rows
    if (c%get(handle, rows, field) /= SCREE_OK) return ! a ridge model from a file of format 1 does not know them
    call c_f_pointer(field%data, count)
    known%rows = nint(count, int64)
  end function

  !> The view of a field; 0 x 0 after a failure.
  subroutine look_up(self, job, key, field)
    class(scree_model), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    type(scree_array), intent(out) :: field
    type(c_functions) :: c
    type(c_ptr) :: handle
    c = self%functions()
    call borrow(self, job, handle)
    if (job%ok()) call job%check(c%get(handle, key, field))
    if (.not. job%ok()) field = scree_array(c_null_ptr, 0, 0, 0, 0, 0, 0)
  end subroutine

  subroutine copy_entries(field, values)
    type(scree_array), intent(in) :: field
    real(real64), intent(out) :: values(field%rows, field%cols)
    real(c_double), pointer, contiguous :: storage(:)
    integer(int64) :: i, j
    if (size(values, kind=int64) == 0) return
    call c_f_pointer(field%data, storage, [1 + (field%rows - 1)*field%row_stride + (field%cols - 1)*field%col_stride])
    do j = 1, field%cols
      do i = 1, field%rows
        values(i, j) = storage(1 + (i - 1)*field%row_stride + (j - 1)*field%col_stride)
      end do
    end do
  end subroutine

  !> A copy of a field; empty or zero after a failure.
  subroutine get_vector(self, job, key, values)
    class(scree_model), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    real(real64), allocatable, intent(out), target :: values(:)
    type(scree_array) :: field
    call look_up(self, job, key, field)
    if (job%cells_first) field = transposed(field)
    call reserve(job, values, [field%rows, field%cols])
    call prefer_huge_pages(view(values))
    if (job%ok()) call copy_entries(field, values)
  end subroutine

  subroutine get_matrix(self, job, key, values)
    class(scree_model), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    real(real64), allocatable, intent(out), target :: values(:, :)
    type(scree_array) :: field
    call look_up(self, job, key, field)
    if (job%cells_first) field = transposed(field)
    call reserve(job, values, [field%rows, field%cols])
    call prefer_huge_pages(view(values))
    if (job%ok()) call copy_entries(field, values)
  end subroutine

  subroutine get_number(self, job, key, number)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    real(real64), intent(out) :: number
    real(real64), allocatable :: values(:)
    call get(self, job, key, values)
    number = sum(values)
  end subroutine

  subroutine get_counts(self, job, key, counts)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    integer, allocatable, intent(out) :: counts(:)
    real(real64), allocatable :: values(:)
    call get(self, job, key, values)
    counts = nint(values)
  end subroutine

  subroutine get_flags(self, job, key, flags)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    logical, allocatable, intent(out) :: flags(:)
    real(real64), allocatable :: values(:)
    call get(self, job, key, values)
    flags = values > 0
  end subroutine

  subroutine get_flag(self, job, key, flag)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    logical, intent(out) :: flag
    real(real64) :: number
    call get(self, job, key, number)
    flag = number > 0
  end subroutine

  !> Each of x and `mapped` has a row for each observation.
  recursive subroutine run_map(self, job, map, x, mapped)
    class(scree_model), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    type(scree_array), intent(in) :: x, mapped
    type(c_ptr) :: handle
    call borrow(self, job, handle)
    if (.not. job%proceeds()) return
    select case (map)
    case (to_scores); call job%check(scree_pca_scores_with(handle, x, mapped, job%options))
    case (to_data); call job%check(scree_pca_reconstruct(handle, x, mapped))
    case (to_predictions); call job%check(scree_ridge_predict_with(handle, x, mapped, job%options))
    case (to_errors); call job%check(scree_ridge_predict_se_with(handle, x, mapped, job%options))
    end select
  end subroutine

  !> A vector is one observation.
  pure type(scree_array) function rows_of(job, array, is_vector)
    type(c_call), intent(in) :: job
    type(scree_array), intent(in) :: array
    logical, intent(in) :: is_vector
    if (is_vector) then
      rows_of = transposed(array)
    else
      rows_of = job%observations(array)
    end if
  end function

  !> Maps x into an array of the user's.
  recursive subroutine apply_into_r32_vector(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real32), intent(in), target :: x(:)
    real(real32), intent(inout), target :: mapped(:)
    call run_map(self, job, map, rows_of(job, view(x), rank(x) == 1), rows_of(job, view(mapped), rank(x) == 1))
  end subroutine

  recursive subroutine apply_into_r32_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(inout), target :: mapped(:, :)
    call run_map(self, job, map, rows_of(job, view(x), rank(x) == 1), rows_of(job, view(mapped), rank(x) == 1))
  end subroutine

  recursive subroutine apply_into_r64_vector(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real64), intent(in), target :: x(:)
    real(real64), intent(inout), target :: mapped(:)
    call run_map(self, job, map, rows_of(job, view(x), rank(x) == 1), rows_of(job, view(mapped), rank(x) == 1))
  end subroutine

  recursive subroutine apply_into_r64_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(inout), target :: mapped(:, :)
    call run_map(self, job, map, rows_of(job, view(x), rank(x) == 1), rows_of(job, view(mapped), rank(x) == 1))
  end subroutine

  recursive subroutine apply_into_described_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(inout), target :: mapped(:, :)
    call run_map(self, job, map, rows_of(job, view(x), rank(x) == 1), rows_of(job, view(mapped), rank(x) == 1))
  end subroutine

  !> Maps x into a new array, which is empty after a failure.
  pure subroutine apply_r32_vector(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real32), intent(in), target :: x(:)
    real(real32), allocatable, intent(out), target :: mapped(:)
    type(scree_array) :: rows
    type(sizes) :: known
    integer(int64) :: extents(2)
    rows = rows_of(job, view(x), rank(x) == 1)
    known = sizes_of(self)
    extents = [rows%rows, merge(known%features, known%outputs, map == to_data)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, mapped, extents)
    call fill(self, job, map, rows, rows_of(job, view(mapped), rank(x) == 1))
    if (.not. job%ok()) call reserve(job, mapped, extents)
  end subroutine

  pure subroutine apply_r32_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real32), intent(in), target :: x(:, :)
    real(real32), allocatable, intent(out), target :: mapped(:, :)
    type(scree_array) :: rows
    type(sizes) :: known
    integer(int64) :: extents(2)
    rows = rows_of(job, view(x), rank(x) == 1)
    known = sizes_of(self)
    extents = [rows%rows, merge(known%features, known%outputs, map == to_data)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, mapped, extents)
    call fill(self, job, map, rows, rows_of(job, view(mapped), rank(x) == 1))
    if (.not. job%ok()) call reserve(job, mapped, extents)
  end subroutine

  pure subroutine apply_r64_vector(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real64), intent(in), target :: x(:)
    real(real64), allocatable, intent(out), target :: mapped(:)
    type(scree_array) :: rows
    type(sizes) :: known
    integer(int64) :: extents(2)
    rows = rows_of(job, view(x), rank(x) == 1)
    known = sizes_of(self)
    extents = [rows%rows, merge(known%features, known%outputs, map == to_data)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, mapped, extents)
    call fill(self, job, map, rows, rows_of(job, view(mapped), rank(x) == 1))
    if (.not. job%ok()) call reserve(job, mapped, extents)
  end subroutine

  pure subroutine apply_r64_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    real(real64), intent(in), target :: x(:, :)
    real(real64), allocatable, intent(out), target :: mapped(:, :)
    type(scree_array) :: rows
    type(sizes) :: known
    integer(int64) :: extents(2)
    rows = rows_of(job, view(x), rank(x) == 1)
    known = sizes_of(self)
    extents = [rows%rows, merge(known%features, known%outputs, map == to_data)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, mapped, extents)
    call fill(self, job, map, rows, rows_of(job, view(mapped), rank(x) == 1))
    if (.not. job%ok()) call reserve(job, mapped, extents)
  end subroutine

  pure subroutine apply_described_matrix(self, job, map, x, mapped)
    class(scree_model), intent(in) :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    type(scree_matrix), intent(in), target :: x
    real(real64), allocatable, intent(out), target :: mapped(:, :)
    type(scree_array) :: rows
    type(sizes) :: known
    integer(int64) :: extents(2)
    rows = rows_of(job, view(x), rank(x) == 1)
    known = sizes_of(self)
    extents = [rows%rows, merge(known%features, known%outputs, map == to_data)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, mapped, extents)
    call fill(self, job, map, rows, rows_of(job, view(mapped), rank(x) == 1))
    if (.not. job%ok()) call reserve(job, mapped, extents)
  end subroutine
end module
