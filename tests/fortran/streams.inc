subroutine test_streams()
  type(scree_stream) :: stream, rest, unlabelled
  type(scree_pca) :: pca, whole_pca
  type(scree_ridge) :: ridge, whole
  call stream%add(x(:10, :), y(:10, :))
  call stream%add(x(11:11, :), y(11:11, :))
  call stream%add(x(12:12, :), y(12:12, :), weights=[0.0_wp])
  call stream%add(x(1:0, :), y(1:0, :))
  call rest%create(features=p, targets=t)
  call rest%add(x(12:, :), y(12:, :), threads=1)
  call stream%merge(rest)
  call check(stream%row_count() == n, 'stream: rows')
  call check(stream%feature_count() == p, 'stream: features')
  call check(stream%target_count() == t, 'stream: targets')

  call ridge%fit(stream, 2.0_real64, scale=.true., penalty=[1, 2, 3, 4]*1.0_real64, statistics=.true.)
  call whole%fit(x, y, 2.0_wp, scale=.true., penalty=[1, 2, 3, 4]*1.0_wp, statistics=.true.)
  call check_field([ridge%coef(), ridge%r2()], [whole%coef(), whole%r2()], 'stream: ridge')
  call ridge%fit(stream, df=1.5_real64, center=.false., components=3)
  call whole%fit(x, y, df=1.5_wp, center=.false., components=3)
  call check_field([ridge%coef()], [whole%coef()], 'stream: ridge by df')
  call ridge%cross_validate(stream, [1, 10]*1.0_real64, per_target=.true.)
  call whole%cross_validate(x, y, [1, 10]*1.0_wp, cv=SCREE_CV_GCV, per_target=.true.)
  call check_field([ridge%cv_error()], [whole%cv_error()], 'stream: gcv')

  call unlabelled%add(x, weights=w)
  call pca%fit(unlabelled, components=2, scale=.true., whiten=.true., curve=.true.)
  call whole_pca%fit(x(:n/2, :), components=2, scale=.true., whiten=.true., curve=.true.)
  call check_near([pca%scores(x)], [whole_pca%scores(x)], 'stream: pca')
  call check_field(pca%cumulative(), whole_pca%cumulative(), 'stream: curve')
end subroutine

subroutine test_single_rows()
  type(scree_stream) :: by_vector, by_number, never_created, total
  type(scree_ridge) :: ridge, whole
  integer :: i
  do i = 1, n
    call by_vector%add(x(i, :), y(i, :), weight=w(i))
    call by_number%add(x(i, :), y(i, 2), weight=i)
  end do
  call total%merge(never_created)
  call check(.not. total%is_ready(), 'merge: two streams that were never created')
  call total%merge(by_vector)
  call total%merge(never_created)
  call ridge%fit(total, 1)
  call whole%fit(x, y, 1, weights=w)
  call check_field([ridge%coef()], [whole%coef()], 'stream: rows as vectors, merged into a new stream')
  call ridge%fit(by_number, 1)
  call whole%fit(x, y(:, 2), 1, weights=[(real(i, wp), i=1, n)])
  call check_field([ridge%coef()], [whole%coef()], 'stream: a number as y')
end subroutine

subroutine test_saving()
  type(scree_pca) :: pca, loaded_pca
  type(scree_ridge) :: ridge, loaded_ridge
  type(scree_stream) :: stream, loaded_stream
  integer(int8), allocatable :: on_disk(:)
  character(40) :: path ! padded with blanks
  integer :: unit, length
  write (path, '(a, i0, a)') 'saved', storage_size(x), '.scree'
  call pca%fit(x, 2)
  call ridge%fit(x, y, 1.0_wp)
  call stream%add(x, y(:, 1))

  call pca%save(path)
  call loaded_pca%load(path)
  call check(all(abs(loaded_pca%scores(x) - pca%scores(x)) <= 0), 'save: pca')
  call ridge%save(path)
  call loaded_ridge%load(path)
  call check(all(abs(loaded_ridge%predict(x) - ridge%predict(x)) <= 0), 'save: ridge')
  call stream%save(path)
  call loaded_stream%load(path)
  call check(loaded_stream%row_count() == n, 'save: stream')

  open (newunit=unit, file=path, access='stream', status='old')
  inquire (unit, size=length)
  allocate (on_disk(length))
  read (unit) on_disk
  close (unit, status='delete')
  call check(size(stream%to_bytes()) == length, 'bytes: as many as in the file')
  call check(all(stream%to_bytes() == on_disk), 'bytes: those of the file')

  call loaded_pca%clear()
  call loaded_ridge%clear()
  call loaded_stream%clear()
  call loaded_pca%from_bytes(pca%to_bytes())
  call loaded_ridge%from_bytes(ridge%to_bytes())
  call loaded_stream%from_bytes(on_disk)
  call check_field([loaded_pca%components(), loaded_ridge%coef()], [pca%components(), ridge%coef()], 'bytes: models')
  call check(loaded_stream%row_count() == n, 'bytes: stream')
end subroutine

subroutine test_progress()
  type(scree_pca) :: pca
  type(scree_ridge) :: ridge
  type(scree_stream) :: stream
  real(wp), allocatable :: s(:), coef(:, :, :)
  integer :: stats(10)
  last_fraction = -1
  call stream%add(x, y, progress=record_progress)
  call check(last_fraction >= 1, 'progress: ends at 1')
  call pca%fit(x, progress=cancel_at_once, stat=stats(1))
  call pca%fit(stream, progress=cancel_at_once, stat=stats(2))
  call ridge%fit(x, y, 1.0_wp, progress=cancel_at_once, stat=stats(3))
  call ridge%fit(stream, 1.0_real64, progress=cancel_at_once, stat=stats(4))
  call ridge%cross_validate(x, y, progress=cancel_at_once, stat=stats(5))
  call ridge%cross_validate(stream, progress=cancel_at_once, stat=stats(6))
  call stream%add(x, y, progress=cancel_at_once, stat=stats(7))
  call scree_svd(x, s, progress=cancel_at_once, stat=stats(8))
  call scree_ridge_path(x, y, [1.0_wp], coef, progress=cancel_at_once, stat=stats(9))
  call check(size(scree_select_columns(x, progress=cancel_at_once, stat=stats(10))) == 0, 'progress: no result')
  call check(all(stats == SCREE_ERROR_CANCELLED), 'progress: every job can be cancelled')
  call check(stream%row_count() == n, 'progress: a cancelled add leaves the stream as it was')
end subroutine
