!> Sparse and integer matrices must give what the same numbers give as a dense real matrix.
program matrices
  use, intrinsic :: iso_fortran_env, only: int8, int16, int32, int64, real32, real64
  use checks
  use scree
  implicit none
  integer, parameter :: n = 30, p = 6
  real(real64) :: x(n, p), y(n)

  x = anint(40*sample(n, p, 1)/spread([1, 2, 3, 4, 5, 6], 1, n))
  where (sample(n, p, 2)/spread([1, 2, 3, 4, 5, 6], 1, n) < 1) x = 0
  y = sum(x, 2) + [sample(n, 1, 3)]
  call test_sparse()
  call test_integers()
  call conclude()

contains

  subroutine compare(a, dense, what)
    type(scree_matrix), intent(in) :: a
    real(real64), intent(in) :: dense(n, p)
    character(*), intent(in) :: what
    real(real64), allocatable :: s(:), t2(:), coef(:, :), expected(:)
    type(scree_pca) :: pca, dense_pca
    type(scree_pod) :: pod, dense_pod
    type(scree_ridge) :: ridge, dense_ridge
    type(scree_stream) :: stream
    call scree_svd(a, s)
    call scree_svd(dense, expected)
    call check_near(s, expected, what//': svd')
    call check(all(scree_select_columns(a, 450) .eqv. scree_select_columns(dense, 450)), what//': select_columns')
    call pca%fit(a, 2)
    call dense_pca%fit(dense, 2)
    call check_near([pca%scores(a)], [dense_pca%scores(dense)], what//': pca')
    call pca%distances(a, t2)
    call dense_pca%distances(dense, expected)
    call check_near(t2, expected, what//': distances')
    call pod%fit(a, 2)
    call dense_pod%fit(dense, 2)
    call check_near([pod%scores(a)], [dense_pod%scores(dense)], what//': pod')

    call dense_ridge%fit(dense, y, 3)
    call ridge%fit(a, y, 3)
    call check_near([ridge%predict(a)], [dense_ridge%predict(dense)], what//': ridge')
    call ridge%cross_validate(a, y, [3.0_real64])
    call check_near(ridge%predict_target(a, 1), [dense_ridge%predict(dense)], what//': cross-validation')
    call scree_ridge_path(a, y, [3.0_real64], coef)
    call check_near([coef], [dense_ridge%coef()], what//': path')
    call stream%add(a, y)
    call ridge%fit(stream, 3)
    call check_near([ridge%coef()], [dense_ridge%coef()], what//': stream')
  end subroutine

  !> The columns of `dense` in compressed form, counted from 1.
  subroutine compress(dense, offsets, indices, values)
    real(real64), intent(in) :: dense(:, :)
    integer(int32), allocatable, intent(out) :: offsets(:), indices(:)
    real(real64), allocatable, intent(out) :: values(:)
    integer :: i
    offsets = [(1 + count(dense(:, :i) > 0), i=0, size(dense, 2))]
    indices = pack(spread([(i, i=1, size(dense, 1))], 2, size(dense, 2)), dense > 0)
    values = pack(dense, dense > 0)
  end subroutine

  subroutine test_sparse()
    integer(int32), allocatable, target :: offsets(:), indices(:)
    integer(int64), allocatable, target :: long_offsets(:), long_indices(:)
    real(real64), allocatable, target :: values(:)
    real(real32), allocatable, target :: short_values(:)
    integer(int8), allocatable, target :: bytes(:)
    type(scree_matrix) :: a, never_made
    type(scree_pca) :: pca
    character(200) :: message
    integer :: stat
    call compress(transpose(x), offsets, indices, values)
    a = scree_csr(offsets, indices, values, cols=p)
    call compare(a, x, 'csr')
    values(:) = 2*values
    call compare(a, 2*x, 'csr: the values are read in place')

    call compress(x, offsets, indices, values)
    long_offsets = offsets
    short_values = real(values, real32)
    call compare(scree_csc(long_offsets, indices, short_values, rows=n), x, 'csc of real32')
    offsets = offsets - 1
    long_indices = indices - 1
    bytes = int(3*values - merge(256, 0, 3*values > 127), int8)
    call compare(scree_csc(offsets, long_indices, bytes, n, origin=0, unsigned=.true.), 3*x, 'csc of bytes, from 0')

    indices(5) = n + 1
    call pca%fit(scree_csc(long_offsets, indices, values, n), stat=stat, errmsg=message)
    call check(stat /= SCREE_OK .and. index(message, ' 5') > 0, 'an index out of range: '//trim(message))
    call pca%fit(never_made, stat=stat)
    call check(stat == SCREE_ERROR_SHAPE, 'a matrix that was never made is empty')
  end subroutine

  subroutine test_integers()
    integer(int8), target :: bytes(n, p)
    integer(int16), target :: words(n, p + 1)
    integer(int32), target :: whole(n, p)
    type(scree_pca) :: pca
    integer :: stat
    bytes = int(x - 30, int8)
    call compare(scree_dense(bytes), x - 30, 'int8')
    call compare(scree_dense(bytes, unsigned=.true.), modulo(x - 30, 256.0_real64), 'unsigned int8')
    words(:, 2:) = int(x - 30, int16)
    call compare(scree_dense(words(:, 2:), unsigned=.false.), x - 30, 'int16')
    call compare(scree_dense(words(:, 2:), unsigned=.true.), modulo(x - 30, 65536.0_real64), 'unsigned int16')
    whole = nint(x)
    call compare(scree_dense(whole), x, 'int32')
    call pca%fit(scree_dense(whole, unsigned=.true.), stat=stat)
    call check(stat == SCREE_ERROR_TYPE, 'there is no unsigned int32')
  end subroutine
end program
