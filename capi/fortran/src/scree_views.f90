! Generated from capi/fortran/templates/scree_views.f90.in by capi/generate_bindings.py. Do not edit.
!> Fortran's arrays, described to C where they lie.
module scree_views
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
  use scree_raw
  implicit none
  private
  public :: scree_matrix, view, transposed, in_place, csr, csc

  !> A sparse or an integer matrix. It points into the user's arrays, so its constructors take only targets.
  type :: scree_matrix
    private
    type(scree_array) :: whole = scree_array(c_null_ptr, 0, 0, 0, 0, SCREE_F64, 0)
    type(scree_sparse) :: parts
  end type

  interface view
    module procedure view_r32, view_r64, view_i8, view_i16, view_i32, view_i64, column_r32, column_r64, column_i8, &
        column_i16, column_i32, column_i64, view_described
  end interface

  interface in_place
    module procedure in_place_r32, in_place_r64, in_place_i8, in_place_i16, in_place_i32, in_place_i64
  end interface

  interface csr
    module procedure sparse_r32_i32_i32_csr, sparse_r32_i32_i64_csr, sparse_r32_i64_i32_csr, sparse_r32_i64_i64_csr, &
        sparse_r64_i32_i32_csr, sparse_r64_i32_i64_csr, sparse_r64_i64_i32_csr, sparse_r64_i64_i64_csr, &
        sparse_i8_i32_i32_csr, sparse_i8_i32_i64_csr, sparse_i8_i64_i32_csr, sparse_i8_i64_i64_csr, &
        sparse_i16_i32_i32_csr, sparse_i16_i32_i64_csr, sparse_i16_i64_i32_csr, sparse_i16_i64_i64_csr, &
        sparse_i32_i32_i32_csr, sparse_i32_i32_i64_csr, sparse_i32_i64_i32_csr, sparse_i32_i64_i64_csr, &
        sparse_i64_i32_i32_csr, sparse_i64_i32_i64_csr, sparse_i64_i64_i32_csr, sparse_i64_i64_i64_csr
  end interface

  interface csc
    module procedure sparse_r32_i32_i32_csc, sparse_r32_i32_i64_csc, sparse_r32_i64_i32_csc, sparse_r32_i64_i64_csc, &
        sparse_r64_i32_i32_csc, sparse_r64_i32_i64_csc, sparse_r64_i64_i32_csc, sparse_r64_i64_i64_csc, &
        sparse_i8_i32_i32_csc, sparse_i8_i32_i64_csc, sparse_i8_i64_i32_csc, sparse_i8_i64_i64_csc, &
        sparse_i16_i32_i32_csc, sparse_i16_i32_i64_csc, sparse_i16_i64_i32_csc, sparse_i16_i64_i64_csc, &
        sparse_i32_i32_i32_csc, sparse_i32_i32_i64_csc, sparse_i32_i64_i32_csc, sparse_i32_i64_i64_csc, &
        sparse_i64_i32_i32_csc, sparse_i64_i32_i64_csc, sparse_i64_i64_i32_csc, sparse_i64_i64_i64_csc
  end interface

contains

  !> The distance in elements between two entries of one array.
  pure integer(int64) function distance(from, to, bits)
    type(c_ptr), intent(in) :: from, to
    integer, intent(in) :: bits
    distance = (transfer(to, 0_c_intptr_t) - transfer(from, 0_c_intptr_t))/(bits/8)
  end function

  pure function view_r32(x) result(array)
    real(real32), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_F32, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  pure function view_r64(x) result(array)
    real(real64), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_F64, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  pure function view_i8(x) result(array)
    integer(int8), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_I8, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  pure function view_i16(x) result(array)
    integer(int16), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_I16, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  pure function view_i32(x) result(array)
    integer(int32), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_I32, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  pure function view_i64(x) result(array)
    integer(int64), intent(in), target :: x(:, :)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, 1, int64), size(x, 2, int64), 1, size(x, 1, int64), SCREE_I64, 0)
    if (array%rows == 0 .or. array%cols == 0) return
    array%data = c_loc(x(1, 1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2, 1)), storage_size(x))
    if (array%cols > 1) array%col_stride = distance(array%data, c_loc(x(1, 2)), storage_size(x))
  end function

  !> A vector is one column.
  pure function column_r32(x) result(array)
    real(real32), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_F32, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function column_r64(x) result(array)
    real(real64), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_F64, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function column_i8(x) result(array)
    integer(int8), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_I8, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function column_i16(x) result(array)
    integer(int16), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_I16, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function column_i32(x) result(array)
    integer(int32), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_I32, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function column_i64(x) result(array)
    integer(int64), intent(in), target :: x(:)
    type(scree_array) :: array
    array = scree_array(c_null_ptr, size(x, kind=int64), 1, 1, 1, SCREE_I64, 0)
    if (array%rows > 0) array%data = c_loc(x(1))
    if (array%rows > 1) array%row_stride = distance(array%data, c_loc(x(2)), storage_size(x))
  end function

  pure function view_described(x) result(array)
    type(scree_matrix), intent(in), target :: x
    type(scree_array) :: array
    array = x%whole
    if (array%type == SCREE_CSR .or. array%type == SCREE_CSC) array%data = c_loc(x%parts)
  end function

  pure type(scree_array) function transposed(array)
    type(scree_array), intent(in) :: array
    transposed = scree_array(array%data, array%cols, array%rows, array%col_stride, array%row_stride, array%type, 0)
    if (array%type == SCREE_CSR) transposed%type = SCREE_CSC
    if (array%type == SCREE_CSC) transposed%type = SCREE_CSR
  end function

  !> Fortran has no unsigned integers, so a keyword says that the bits stand for them. A wider type has no unsigned
  !> form, and gets a code that C refuses.
  pure type(scree_array) function with_sign(array, unsigned)
    type(scree_array), intent(in) :: array
    logical, intent(in), optional :: unsigned
    with_sign = array
    if (.not. present(unsigned)) return
    if (.not. unsigned) return
    select case (array%type)
    case (SCREE_I8); with_sign%type = SCREE_U8
    case (SCREE_I16); with_sign%type = SCREE_U16
    case default; with_sign%type = 0
    end select
  end function

  !> A dense matrix of any type of element.
  function in_place_r32(x, unsigned) result(matrix)
    real(real32), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  function in_place_r64(x, unsigned) result(matrix)
    real(real64), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  function in_place_i8(x, unsigned) result(matrix)
    integer(int8), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  function in_place_i16(x, unsigned) result(matrix)
    integer(int16), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  function in_place_i32(x, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  function in_place_i64(x, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: x(:, :)
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix%whole = with_sign(view(x), unsigned)
  end function

  !> `across` is the number of columns of a CSR matrix, or of rows of a CSC one.
  type(scree_matrix) function compressed(layout, offsets, indices, values, across, origin) result(matrix)
    integer(c_int32_t), intent(in) :: layout
    type(scree_array), intent(in) :: offsets, indices, values
    integer, intent(in) :: across
    integer, intent(in), optional :: origin
    matrix%parts = scree_sparse(offsets, indices, values, 1)
    if (present(origin)) matrix%parts%origin = origin
    matrix%whole = scree_array(c_null_ptr, offsets%rows - 1, across, 0, 0, SCREE_CSR, 0)
    if (layout == SCREE_CSC) matrix%whole = transposed(matrix%whole)
  end function

  function sparse_r32_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r32_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r32_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r32_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r32_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r32_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r32_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r32_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r64_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r64_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r64_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r64_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r64_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r64_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_r64_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_r64_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    real(real64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i8_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i8_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i8_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i8_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i8_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i8_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i8_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i8_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int8), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i16_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i16_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i16_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i16_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i16_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i16_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i16_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i16_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int16), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i32_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i32_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i32_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i32_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i32_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i32_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i32_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i32_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int32), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i64_i32_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i64_i32_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i64_i32_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i64_i32_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int32), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i64_i64_i32_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i64_i64_i32_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int32), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function

  function sparse_i64_i64_i64_csr(offsets, indices, values, cols, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: cols
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSR, view(offsets), view(indices), with_sign(view(values), unsigned), cols, origin)
  end function

  function sparse_i64_i64_i64_csc(offsets, indices, values, rows, origin, unsigned) result(matrix)
    integer(int64), intent(in), pointer, contiguous :: offsets(:)
    integer(int64), intent(in), pointer, contiguous :: indices(:)
    integer(int64), intent(in), pointer, contiguous :: values(:)
    integer, intent(in) :: rows
    integer, intent(in), optional :: origin
    logical, intent(in), optional :: unsigned
    type(scree_matrix) :: matrix
    matrix = compressed(SCREE_CSC, view(offsets), view(indices), with_sign(view(values), unsigned), rows, origin)
  end function
end module
