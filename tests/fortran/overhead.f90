!> A benchmark: each procedure through the module against the C call that it makes, in the same process.
!>
!> Each pair of routines below does the same work, the C side with descriptors and results prepared beforehand. The two
!> are timed in turn, and the fastest batch of each counts. Arguments: rows and columns; by default, two sizes.
module overhead_cases
  use, intrinsic :: iso_c_binding
  use checks, only: sample
  use scree, only: scree_pca, scree_ridge, scree_stream, svd => scree_svd, select_rank => scree_select_rank, &
                   select_columns => scree_select_columns, ridge_path => scree_ridge_path
  use scree_raw
  implicit none
  private
  public :: names, prepare, release, through_module, through_c

  character(*), parameter :: path = 'overhead.scree'
  character(20), parameter :: names(*) = [character(20) :: &
    'svd', 'select_rank', 'select_columns', 'pca fit', 'pca fit, keywords', 'scores_into', 'scores', &
    'scores_into, 1 row', 'reconstruct_into', 'reconstruct', 'distances', 'truncate', 'components', 'ridge fit', &
    'cross_validate', 'ridge_path', 'predict_into', 'predict', 'predict_se_into', 'predict_se', 'coef', 'stream add', &
    'stream add, 1 row', 'stream merge', 'stream pca', 'stream ridge', 'stream cv', 'to_bytes', 'from_bytes', 'save', &
    'load', 'assignment']
  real(c_double), parameter :: one = 1, zero = 0

  real(c_double), allocatable, target :: x(:, :), y(:, :), z(:, :), back(:, :), fitted(:, :), u(:, :), vt(:, :), &
                                         s(:), t2(:), q(:), grid(:), coef(:, :, :), flat_coef(:, :), field(:, :)
  integer(c_int32_t), allocatable, target :: flags(:)
  integer(c_int8_t), allocatable, target :: bytes(:)
  logical, allocatable :: keep(:)
  integer :: k, kept
  type(scree_pca) :: pca, new_pca
  type(scree_ridge) :: ridge, new_ridge
  type(scree_stream) :: stream, growing
  type(c_ptr) :: c_pca, c_ridge, c_stream, c_growing, c_options
  type(scree_array) :: c_x, c_y

contains

  type(scree_array) function view(data, extents)
    real(c_double), intent(in), target :: data(*)
    integer, intent(in) :: extents(2)
    view = scree_array(c_loc(data), extents(1), extents(2), 1, extents(1), SCREE_F64, 0)
  end function

  subroutine must(status)
    integer(c_int32_t), intent(in) :: status
    if (status /= SCREE_OK) error stop 'a C call failed'
  end subroutine

  subroutine prepare(n, p)
    integer, intent(in) :: n, p
    k = min(10, p/2)
    x = sample(n, p, 1)
    y = sample(n, 1, 2) + x(:, 1:1)
    grid = [0.1_c_double, one, 10*one]
    flat_coef = x(:p, :3)
    flags = spread(0_c_int32_t, 1, p)
    c_x = view(x, shape(x))
    c_y = view(y, shape(y))
    call svd(x, s, u, vt, k)
    call pca%fit(x, k)
    call ridge%fit(x, y, one, statistics=.true.)
    call stream%clear()
    call stream%add(x, y)
    call growing%clear()
    call growing%add(x, y)
    z = pca%scores(x)
    back = pca%reconstruct(z)
    fitted = ridge%predict(x)
    call pca%distances(x, t2, q)
    call pca%save(path)
    call must(scree_stream_create(c_x%cols, c_y%cols, c_stream))
    call must(scree_stream_add(c_stream, c_x, c_y))
    call must(scree_stream_copy(c_stream, c_growing))
    bytes = ridge%to_bytes()
    call must(scree_ridge_from_bytes(c_loc(bytes), size(bytes, kind=c_int64_t), c_ridge))
    bytes = pca%to_bytes()
    call must(scree_pca_load(path//c_null_char, c_pca))
    call must(scree_options_create(c_options))
    call must(scree_options_set_int(c_options, SCREE_OPT_SCALE, 1_c_int64_t))
    call must(scree_options_set_int(c_options, SCREE_OPT_WHITEN, 1_c_int64_t))
  end subroutine

  subroutine release()
    integer :: unit
    call scree_pca_free(c_pca)
    call scree_ridge_free(c_ridge)
    call scree_stream_free(c_stream)
    call scree_stream_free(c_growing)
    call scree_options_free(c_options)
    open (newunit=unit, file=path)
    close (unit, status='delete')
  end subroutine

  subroutine through_module(name)
    character(*), intent(in) :: name
    select case (name)
    case ('svd'); call svd(x, s, u, vt, k)
    case ('select_rank'); kept = select_rank(s, size(x, 1), size(x, 2), one/2)
    case ('select_columns'); keep = select_columns(x)
    case ('pca fit'); call new_pca%fit(x, k)
    case ('pca fit, keywords'); call new_pca%fit(x, k, scale=.true., whiten=.true.)
    case ('scores_into'); call pca%scores_into(x, z)
    case ('scores'); z = pca%scores(x)
    case ('scores_into, 1 row'); call pca%scores_into(x(1, :), z(1, :))
    case ('reconstruct_into'); call pca%reconstruct_into(z, back)
    case ('reconstruct'); back = pca%reconstruct(z)
    case ('distances'); call pca%distances(x, t2, q)
    case ('truncate'); call pca%truncate(k)
    case ('components'); field = pca%components()
    case ('ridge fit'); call new_ridge%fit(x, y, one)
    case ('cross_validate'); call new_ridge%cross_validate(x, y, grid)
    case ('ridge_path'); call ridge_path(x, y, grid, coef)
    case ('predict_into'); call ridge%predict_into(x, fitted)
    case ('predict'); fitted = ridge%predict(x)
    case ('predict_se_into'); call ridge%predict_se_into(x, fitted)
    case ('predict_se'); fitted = ridge%predict_se(x)
    case ('coef'); field = ridge%coef()
    case ('stream add'); call growing%add(x, y)
    case ('stream add, 1 row'); call growing%add(x(1, :), y(1, :))
    case ('stream merge'); call growing%merge(stream)
    case ('stream pca'); call new_pca%fit(stream, k)
    case ('stream ridge'); call new_ridge%fit(stream, one)
    case ('stream cv'); call new_ridge%cross_validate(stream, grid)
    case ('to_bytes'); bytes = pca%to_bytes()
    case ('from_bytes'); call new_pca%from_bytes(bytes)
    case ('save'); call pca%save(path)
    case ('load'); call new_pca%load(path)
    case ('assignment'); new_pca = pca
    end select
  end subroutine

  subroutine through_c(name)
    character(*), intent(in) :: name
    type(c_ptr), parameter :: none = c_null_ptr
    type(c_ptr) :: made_pca, made_ridge
    type(scree_array) :: got
    integer(c_int64_t) :: k64, number
    k64 = k
    made_pca = none
    made_ridge = none
    select case (name)
    case ('svd'); call must(scree_svd(c_x, none, view(u, shape(u)), view(s, [k, 1]), view(vt, shape(vt))))
    case ('select_rank'); call must(scree_select_rank(view(s, [k, 1]), c_x%rows, c_x%cols, 0_c_int32_t, one/2, number))
    case ('select_columns')
      call must(scree_select_columns(c_x, zero, none, scree_array(c_loc(flags), c_x%cols, 1, 1, 1, SCREE_I32, 0)))
    case ('pca fit'); call must(scree_pca_fit(c_x, k64, zero, none, made_pca))
    case ('pca fit, keywords'); call must(scree_pca_fit(c_x, k64, zero, c_options, made_pca))
    case ('scores_into', 'scores'); call must(scree_pca_scores(c_pca, c_x, view(z, shape(z))))
    case ('scores_into, 1 row')
      call must(scree_pca_scores(c_pca, scree_array(c_x%data, 1, c_x%cols, 1, c_x%rows, SCREE_F64, 0), &
                                 scree_array(c_loc(z), 1, k64, 1, c_x%rows, SCREE_F64, 0)))
    case ('reconstruct_into', 'reconstruct')
      call must(scree_pca_reconstruct(c_pca, view(z, shape(z)), view(back, shape(back))))
    case ('distances'); call must(scree_pca_distances(c_pca, c_x, view(t2, shape(y)), view(q, shape(y))))
    case ('truncate'); call must(scree_pca_truncate(c_pca, k64, zero, made_pca))
    case ('components'); call must(scree_pca_get(c_pca, SCREE_PCA_COMPONENTS, got))
    case ('ridge fit'); call must(scree_ridge_fit(c_x, c_y, one, none, made_ridge))
    case ('cross_validate'); call must(scree_ridge_cv(c_x, c_y, view(grid, [3, 1]), none, made_ridge))
    case ('ridge_path')
      call must(scree_ridge_path(c_x, c_y, view(grid, [3, 1]), none, view(flat_coef, [size(x, 2), 3])))
    case ('predict_into', 'predict'); call must(scree_ridge_predict(c_ridge, c_x, view(fitted, shape(y))))
    case ('predict_se_into', 'predict_se'); call must(scree_ridge_predict_se(c_ridge, c_x, view(fitted, shape(y))))
    case ('coef'); call must(scree_ridge_get(c_ridge, SCREE_RIDGE_COEF, got))
    case ('stream add'); call must(scree_stream_add(c_growing, c_x, c_y))
    case ('stream add, 1 row')
      call must(scree_stream_add(c_growing, scree_array(c_x%data, 1, c_x%cols, 1, c_x%rows, SCREE_F64, 0), &
                                 view(y, [1, 1])))
    case ('stream merge'); call must(scree_stream_merge(c_growing, c_stream))
    case ('stream pca'); call must(scree_stream_pca(c_stream, k64, zero, none, made_pca))
    case ('stream ridge'); call must(scree_stream_ridge(c_stream, one, none, made_ridge))
    case ('stream cv'); call must(scree_stream_ridge_cv(c_stream, view(grid, [3, 1]), none, made_ridge))
    case ('to_bytes')
      call must(scree_pca_to_bytes(c_pca, none, 0_c_int64_t, number))
      call must(scree_pca_to_bytes(c_pca, c_loc(bytes), size(bytes, kind=c_int64_t), number))
    case ('from_bytes'); call must(scree_pca_from_bytes(c_loc(bytes), size(bytes, kind=c_int64_t), made_pca))
    case ('save'); call must(scree_pca_save(c_pca, path//c_null_char))
    case ('load'); call must(scree_pca_load(path//c_null_char, made_pca))
    case ('assignment'); call must(scree_pca_copy(c_pca, made_pca))
    end select
    call scree_pca_free(made_pca)
    call scree_ridge_free(made_ridge)
  end subroutine
end module

program overhead
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use overhead_cases
  implicit none

  if (command_argument_count() == 2) then
    call report(argument(1), argument(2))
  else
    call report(150, 4)
    call report(200000, 100)
  end if

contains

  integer function argument(position)
    integer, intent(in) :: position
    character(20) :: text
    call get_command_argument(position, text)
    read (text, *) argument
  end function

  real(real64) function microseconds(run, name, repeats)
    procedure(through_c) :: run
    character(*), intent(in) :: name
    integer, intent(in) :: repeats
    integer(int64) :: start, finish, rate
    integer :: i
    call system_clock(start, rate)
    do i = 1, repeats
      call run(name)
    end do
    call system_clock(finish)
    microseconds = 1e6_real64*real(finish - start, real64)/real(rate, real64)/repeats
  end function

  subroutine report(n, p)
    integer, intent(in) :: n, p
    real(real64) :: c, fortran
    integer :: i, round, repeats
    call prepare(n, p)
    print '(/, i0, a, i0, t21, 4a13)', n, ' x ', p, 'C, us', 'Fortran, us', 'gap, us', 'gap, %'
    do i = 1, size(names)
      c = microseconds(through_c, names(i), 1)
      c = microseconds(through_c, names(i), 1)
      repeats = int(1 + 1000/(c + 1)) ! batches of about a millisecond
      c = huge(c)
      fortran = huge(c)
      do round = 1, merge(30, 9, repeats > 1)
        c = min(c, microseconds(through_c, names(i), repeats))
        fortran = min(fortran, microseconds(through_module, names(i), repeats))
      end do
      print '(a, 3f13.2, f13.1, a)', names(i), c, fortran, fortran - c, 100*(fortran/c - 1), &
        trim(merge('  over', '      ', fortran - c > max(3.0_real64, 0.05_real64*c)))
    end do
    call release()
  end subroutine
end program
