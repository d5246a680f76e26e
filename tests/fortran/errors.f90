!> Bad input, and what the library says about itself. With an argument, it fails without `stat` and so must stop.
program errors
  use, intrinsic :: iso_fortran_env, only: int8, real64
  use checks
  use scree
  implicit none
  real(real64) :: x(20, 3), y(20), bad(20, 3)
  character(300) :: message
  integer :: stat

  x = sample(20, 3, 1)
  y = sum(x, 2)
  bad = x
  bad(17, 3) = nan
  if (command_argument_count() > 0) call fail_without_stat()
  call test_reporting()
  call test_empty_objects()
  call test_arguments()
  call test_names()
  call test_files()
  call test_library()
  call conclude()

contains

  subroutine fail_without_stat()
    type(scree_pca) :: pca
    call pca%fit(bad, errmsg=message)
    stop 'went on'
  end subroutine

  subroutine expect(status, words)
    integer, intent(in) :: status
    character(*), intent(in) :: words
    call check(stat == status .and. index(message, words) > 0, &
               'wanted "'//words//'" but got '//scree_status_name(stat)//': '//trim(message))
    call check(index(message, 'SCREE_') == 0, 'a C name in: '//trim(message))
    message = ''
  end subroutine

  subroutine test_reporting()
    type(scree_pca) :: pca
    character(5) :: short
    message = 'untouched'
    call pca%fit(x, 2, stat=stat, errmsg=message)
    call expect(SCREE_OK, 'untouched')
    call pca%fit(bad, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NOT_FINITE, 'row 17, column 3')
    call pca%fit(bad(20:1:-1, 2:), stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NOT_FINITE, 'row 4, column 2')
    call check(pca%component_count() == 2, 'a failed fit leaves the model as it was')
    short = ''
    call pca%fit(bad, stat=stat, errmsg=short)
    call check(short /= '', 'a short errmsg takes the start of the message')
    call check(size(pca%scores(x(:, :2), stat, message)) == 0, 'a failed function returns an empty array')
    call expect(SCREE_ERROR_SHAPE, 'x')
  end subroutine

  subroutine test_empty_objects()
    type(scree_pca) :: pca
    type(scree_stream) :: stream
    type(scree_communicator) :: unset
    call check(.not. pca%is_ready(), 'a new model is empty')
    call check(pca%component_count() == 0, 'an empty model has no components')
    call check(pca%route_name() == 'unknown', 'an empty model has no route')
    call check(size(pca%scores(x, stat, message)) == 0, 'an empty model has no scores')
    call expect(SCREE_ERROR_NULL, 'is empty')
    call check(size(pca%components(stat, message)) == 0, 'an empty model has no fields')
    call expect(SCREE_ERROR_NULL, 'is empty')
    call check(size(pca%to_bytes(stat, message)) == 0, 'an empty model has no bytes')
    call expect(SCREE_ERROR_NULL, 'is empty')
    call pca%fit(stream, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NULL, 'is empty')
    call pca%fit(x, comm=unset, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NULL, 'scree_comm')
    call stream%add(bad, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NOT_FINITE, 'row 17')
    call check(.not. stream%is_ready(), 'a failed first add leaves the stream empty')
    call check(stream%row_count() == 0, 'an empty stream has no rows')
  end subroutine

  subroutine test_arguments()
    type(scree_ridge) :: ridge
    real(real64), allocatable :: s(:), u(:, :), coef(:, :)
    call ridge%fit(x, y, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_OPTION, 'exactly one of lambda')
    call ridge%fit(x, y, 1.0_real64, df=2.0_real64, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_OPTION, 'exactly one of lambda')
    call ridge%fit(x(1:0, :), y(1:0), 1.0_real64, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_SHAPE, 'x')
    call ridge%cross_validate(x, y, fold_count=1, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_OPTION, 'fold_count is 1')
    call ridge%fit(x, y, 1.0_real64)
    call check(size(ridge%coef_target(2, stat, message)) == 0, 'no coefficients of a missing target')
    call expect(SCREE_ERROR_VALUE, 'target is 2; it must be from 1 to 1')
    call check(size(ridge%predict_target(x, 0, stat, message)) == 0, 'no predictions of a missing target')
    call expect(SCREE_ERROR_VALUE, 'target is 0')
    call check(size(ridge%r2(stat, message)) == 0, 'no statistics unless asked for')
    call expect(SCREE_ERROR_VALUE, 'statistics')
    call scree_svd(x, s, u, components=4, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_VALUE, 'components is 4; it must be from 1 to 3')
    call scree_ridge_path(x, y, y(1:0), coef, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_SHAPE, 'lambdas')
  end subroutine

  !> A message names the procedure that was called, and speaks of its arguments.
  subroutine test_names()
    type(scree_pca) :: pca
    type(scree_pod) :: pod
    type(scree_ridge) :: ridge
    real(real64), allocatable :: s(:)
    call ridge%fit(x, y, 1)
    call check(size(ridge%r2(stat, message)) == 0 .and. index(message, 'field 1') == 0, 'no field is named by number')
    call expect(SCREE_ERROR_VALUE, 'r2 needs a fit with statistics')
    call ridge%predict_into(x(:, :2), y, stat, message)
    call expect(SCREE_ERROR_SHAPE, 'predict_into: x')
    call scree_svd(bad, s, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NOT_FINITE, 'scree_svd: ')
    call pca%fit(x, 0.95, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_TYPE, 'fit: components must be an integer')
    call ridge%fit(x, y, 'one', stat=stat, errmsg=message)
    call expect(SCREE_ERROR_TYPE, 'fit: lambda must be a real or an integer')
    call pod%fit(bad, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_NOT_FINITE, 'snapshot 3, cell 17')
    call pod%fit(x, cell_weights=-y, stat=stat, errmsg=message)
    call expect(SCREE_ERROR_VALUE, 'cell_weights')
    call pod%fit(x, 2)
    call pod%reconstruct_into(x(:2, :), bad(:12, :), stat, message)
    call expect(SCREE_ERROR_SHAPE, 'reconstruct_into: x is 12 x 3, but must be 20 x 3')
    call pod%reconstruct_into(x(:4, :), bad, stat, message)
    call expect(SCREE_ERROR_SHAPE, 'scores has 4 modes')
    call ridge%fit(sample(400, 40, 1), sample(400, 1, 2), 1, spectrum=.false.) ! large enough not to need it
    call check(size(ridge%df(stat, message)) == 0, 'no df without the spectrum')
    call expect(SCREE_ERROR_VALUE, 'spectrum')
  end subroutine

  subroutine test_files()
    type(scree_pca) :: pca
    type(scree_ridge) :: ridge
    call pca%fit(x)
    call pca%load('no-such-file.scree', stat, message)
    call expect(SCREE_ERROR_IO, 'no-such-file.scree')
    call pca%save('cut'//achar(0)//'short', stat, message)
    call expect(SCREE_ERROR_VALUE, 'null character')
    call ridge%from_bytes(pca%to_bytes(), stat)
    call check(stat == SCREE_ERROR_FORMAT, 'bytes of another kind')
    call pca%from_bytes([integer(int8) ::], stat)
    call check(stat == SCREE_ERROR_FORMAT, 'no bytes')
    call check(pca%is_ready(), 'a failed load leaves the model as it was')
  end subroutine

  subroutine test_library()
    character(20) :: version
    write (version, '(i0, 2(".", i0))') SCREE_VERSION_MAJOR, SCREE_VERSION_MINOR, SCREE_VERSION_PATCH
    call check(scree_version() == version, 'version')
    call check(scree_status_name(SCREE_ERROR_SHAPE) == 'SCREE_ERROR_SHAPE', 'status name')
    call check(scree_route_name(SCREE_ROUTE_KRYLOV) == 'krylov', 'route name')
    call check(any(scree_backend_name() == [character(9) :: 'OpenBLAS', 'FlexiBLAS', 'MKL', 'BLIS', 'generic']), &
               'backend name')
    call check(len(scree_backend_version()) > 0, 'backend version')
    call check(len(scree_backend_kernel()) > 0, 'backend kernel')
    call check(scree_backend_threads() >= 1, 'backend threads')
    call check(scree_default_threads() >= 1, 'default threads')
  end subroutine
end program
