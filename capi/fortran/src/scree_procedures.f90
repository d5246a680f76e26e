! Generated from capi/fortran/templates/scree_procedures.f90.in by capi/generate_bindings.py. Do not edit.
!> The calls that make no model. The module scree gives them their C names, which here are taken.
module scree_procedures
  use, intrinsic :: iso_c_binding, only: c_int32_t
  use, intrinsic :: iso_fortran_env, only: int32, int64, real32, real64
  use scree_calls
  use scree_raw
  use scree_results
  use scree_views
  implicit none
  private
  public :: svd, select_rank, select_columns, ridge_path

  interface svd
    module procedure svd_r32, svd_r64, svd_described
  end interface

  interface select_rank
    module procedure select_rank_r32, select_rank_r64
  end interface

  interface select_columns
    module procedure select_columns_r32, select_columns_r64, select_columns_described
  end interface

  interface ridge_path
    module procedure ridge_path_r32, ridge_path_r64, ridge_path_described, ridge_path_one_target_r32, &
        ridge_path_one_target_r64, ridge_path_one_target_described
  end interface

contains

  !> The number of singular values to find. A rank sees only its own piece, so C alone can check a collective call's.
  subroutine count_triplets(job, a, components, k)
    type(c_call), intent(inout) :: job
    type(scree_array), intent(in) :: a
    class(*), intent(in), optional :: components
    integer(int64), intent(out) :: k
    call job%read_integer('components', components, k)
    if (job%is_collective()) then
      if (k < 1) call job%refuse(SCREE_ERROR_VALUE, 'with comm, components must be given, and be at least 1')
    else if (present(components) .and. min(a%rows, a%cols) > 0) then
      call job%check_range('components', k, min(a%rows, a%cols))
    else
      k = min(a%rows, a%cols)
    end if
  end subroutine

  !> The leading k = `components` singular triplets of a(n, p), uncentred: s(k), u(n, k) and vt(k, p). All by default.
  recursive subroutine svd_r32(a, s, u, vt, components, solver, threads, progress, stat, errmsg, comm, split)
    real(real32), intent(in), target :: a(:, :)
    real(real32), allocatable, intent(inout), target :: s(:)
    real(real32), allocatable, intent(inout), optional, target :: u(:, :), vt(:, :)
    class(*), intent(in), optional :: components
    type(scree_array), allocatable :: s_view, u_view, vt_view
    type(scree_array) :: whole
    integer(int64) :: k
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_svd')
    if (present(comm)) call job%set_comm(comm)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(a)
    call count_triplets(job, whole, components, k)
    call offer(job, s, [k], s_view)
    if (present(u)) call offer(job, u, [whole%rows, k], u_view)
    if (present(vt)) call offer(job, vt, [k, whole%cols], vt_view)
    if (job%proceeds()) call job%check(scree_svd(job%observations(whole), job%options, u_view, s_view, vt_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine svd_r64(a, s, u, vt, components, solver, threads, progress, stat, errmsg, comm, split)
    real(real64), intent(in), target :: a(:, :)
    real(real64), allocatable, intent(inout), target :: s(:)
    real(real64), allocatable, intent(inout), optional, target :: u(:, :), vt(:, :)
    class(*), intent(in), optional :: components
    type(scree_array), allocatable :: s_view, u_view, vt_view
    type(scree_array) :: whole
    integer(int64) :: k
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_svd')
    if (present(comm)) call job%set_comm(comm)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(a)
    call count_triplets(job, whole, components, k)
    call offer(job, s, [k], s_view)
    if (present(u)) call offer(job, u, [whole%rows, k], u_view)
    if (present(vt)) call offer(job, vt, [k, whole%cols], vt_view)
    if (job%proceeds()) call job%check(scree_svd(job%observations(whole), job%options, u_view, s_view, vt_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine svd_described(a, s, u, vt, components, solver, threads, progress, stat, errmsg, comm, split)
    type(scree_matrix), intent(in), target :: a
    real(real64), allocatable, intent(inout), target :: s(:)
    real(real64), allocatable, intent(inout), optional, target :: u(:, :), vt(:, :)
    class(*), intent(in), optional :: components
    type(scree_array), allocatable :: s_view, u_view, vt_view
    type(scree_array) :: whole
    integer(int64) :: k
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_svd')
    if (present(comm)) call job%set_comm(comm)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(a)
    call count_triplets(job, whole, components, k)
    call offer(job, s, [k], s_view)
    if (present(u)) call offer(job, u, [whole%rows, k], u_view)
    if (present(vt)) call offer(job, vt, [k, whole%cols], vt_view)
    if (job%proceeds()) call job%check(scree_svd(job%observations(whole), job%options, u_view, s_view, vt_view))
    call job%finish(stat, errmsg)
  end subroutine

  !> How many of the singular values s of a (rows, cols) matrix a rule keeps; by default SCREE_RULE_VARIANCE.
  function select_rank_r32(s, rows, cols, threshold, rule, stat, errmsg) result(kept)
    real(real32), intent(in), target :: s(:)
    class(*), intent(in) :: rows, cols
    class(*), intent(in), optional :: threshold
    integer, intent(in), optional :: rule
    integer :: kept
    integer(c_int32_t) :: chosen_rule
    integer(int64) :: n, p, k
    real(real64) :: share
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scree_select_rank')
    call job%read_integer('rows', rows, n)
    call job%read_integer('cols', cols, p)
    call job%read_real('threshold', threshold, share)
    chosen_rule = SCREE_RULE_VARIANCE
    if (present(rule)) chosen_rule = int(rule, c_int32_t)
    call job%check(scree_select_rank(view(s), n, p, chosen_rule, share, k))
    kept = 0
    if (job%ok()) kept = int(k)
    call job%report(stat, errmsg)
  end function

  function select_rank_r64(s, rows, cols, threshold, rule, stat, errmsg) result(kept)
    real(real64), intent(in), target :: s(:)
    class(*), intent(in) :: rows, cols
    class(*), intent(in), optional :: threshold
    integer, intent(in), optional :: rule
    integer :: kept
    integer(c_int32_t) :: chosen_rule
    integer(int64) :: n, p, k
    real(real64) :: share
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scree_select_rank')
    call job%read_integer('rows', rows, n)
    call job%read_integer('cols', cols, p)
    call job%read_real('threshold', threshold, share)
    chosen_rule = SCREE_RULE_VARIANCE
    if (present(rule)) chosen_rule = int(rule, c_int32_t)
    call job%check(scree_select_rank(view(s), n, p, chosen_rule, share, k))
    kept = 0
    if (job%ok()) kept = int(k)
    call job%report(stat, errmsg)
  end function

  !> True for each column of x whose variance is above `min_variance`, which is 0 by default.
  recursive function select_columns_r32(x, min_variance, weights, threads, progress, stat, errmsg, column_weights, &
      comm, split) result(keep)
    real(real32), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: min_variance
    logical, allocatable :: keep(:)
    integer(int32), allocatable, target :: flags(:)
    type(scree_array) :: whole
    real(real64) :: least
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    real(real32), intent(in), optional, target :: weights(:)
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_select_columns')
    if (present(comm)) call job%set_comm(comm)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    call job%read_real('min_variance', min_variance, least)
    allocate (flags(whole%cols), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (flags(0))
    if (job%proceeds()) call job%check(scree_select_columns(job%observations(whole), least, job%options, view(flags)))
    keep = [logical ::]
    if (job%ok()) keep = flags /= 0
    call job%finish(stat, errmsg)
  end function

  recursive function select_columns_r64(x, min_variance, weights, threads, progress, stat, errmsg, column_weights, &
      comm, split) result(keep)
    real(real64), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: min_variance
    logical, allocatable :: keep(:)
    integer(int32), allocatable, target :: flags(:)
    type(scree_array) :: whole
    real(real64) :: least
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: weights(:)
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_select_columns')
    if (present(comm)) call job%set_comm(comm)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    call job%read_real('min_variance', min_variance, least)
    allocate (flags(whole%cols), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (flags(0))
    if (job%proceeds()) call job%check(scree_select_columns(job%observations(whole), least, job%options, view(flags)))
    keep = [logical ::]
    if (job%ok()) keep = flags /= 0
    call job%finish(stat, errmsg)
  end function

  recursive function select_columns_described(x, min_variance, weights, threads, progress, stat, errmsg, &
      column_weights, comm, split) result(keep)
    type(scree_matrix), intent(in), target :: x
    class(*), intent(in), optional :: min_variance
    logical, allocatable :: keep(:)
    integer(int32), allocatable, target :: flags(:)
    type(scree_array) :: whole
    real(real64) :: least
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: weights(:)
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_select_columns')
    if (present(comm)) call job%set_comm(comm)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    call job%read_real('min_variance', min_variance, least)
    allocate (flags(whole%cols), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (flags(0))
    if (job%proceeds()) call job%check(scree_select_columns(job%observations(whole), least, job%options, view(flags)))
    keep = [logical ::]
    if (job%ok()) keep = flags /= 0
    call job%finish(stat, errmsg)
  end function

  !> The fits for all lambdas(L) from one factorisation: coef(p, t, L), intercept(t, L) and df(L).
  recursive subroutine ridge_path_r32(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, components, &
      solver, threads, progress, stat, errmsg, column_weights, comm, split)
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:, :), lambdas(:)
    real(real32), allocatable, intent(out), target :: coef(:, :, :)
    real(real32), allocatable, intent(inout), optional, target :: intercept(:, :), df(:)
    real(real32), pointer :: columns(:, :)
    type(scree_array), allocatable :: intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: t, l
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    t = size(y, 2, int64)
    l = size(lambdas, kind=int64)
    allocate (coef(whole%cols, t, l), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (coef(0, t, l))
    columns(1:size(coef, 1, int64), 1:t*l) => coef
    if (present(intercept)) call offer(job, intercept, [t, l], intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        view(columns), intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine ridge_path_r64(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, components, &
      solver, threads, progress, stat, errmsg, column_weights, comm, split)
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:, :), lambdas(:)
    real(real64), allocatable, intent(out), target :: coef(:, :, :)
    real(real64), allocatable, intent(inout), optional, target :: intercept(:, :), df(:)
    real(real64), pointer :: columns(:, :)
    type(scree_array), allocatable :: intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: t, l
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    t = size(y, 2, int64)
    l = size(lambdas, kind=int64)
    allocate (coef(whole%cols, t, l), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (coef(0, t, l))
    columns(1:size(coef, 1, int64), 1:t*l) => coef
    if (present(intercept)) call offer(job, intercept, [t, l], intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        view(columns), intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine ridge_path_described(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, &
      components, solver, threads, progress, stat, errmsg, column_weights, comm, split)
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:, :), lambdas(:)
    real(real64), allocatable, intent(out), target :: coef(:, :, :)
    real(real64), allocatable, intent(inout), optional, target :: intercept(:, :), df(:)
    real(real64), pointer :: columns(:, :)
    type(scree_array), allocatable :: intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: t, l
    integer :: failed
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    t = size(y, 2, int64)
    l = size(lambdas, kind=int64)
    allocate (coef(whole%cols, t, l), stat=failed)
    call job%check_allocation(failed)
    if (failed /= 0) allocate (coef(0, t, l))
    columns(1:size(coef, 1, int64), 1:t*l) => coef
    if (present(intercept)) call offer(job, intercept, [t, l], intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        view(columns), intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine

  !> For y(n) the results have no dimension for targets: coef(p, L) and intercept(L).
  recursive subroutine ridge_path_one_target_r32(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, &
      components, solver, threads, progress, stat, errmsg, column_weights, comm, split)
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:), lambdas(:)
    real(real32), allocatable, intent(out), target :: coef(:, :)
    real(real32), allocatable, intent(inout), optional, target :: intercept(:), df(:)
    type(scree_array), allocatable :: coef_view, intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: l
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    l = size(lambdas, kind=int64)
    call offer(job, coef, [whole%cols, l], coef_view)
    if (present(intercept)) call offer(job, intercept, [l], intercept_view)
    if (present(intercept)) intercept_view = transposed(intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        coef_view, intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine ridge_path_one_target_r64(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, &
      components, solver, threads, progress, stat, errmsg, column_weights, comm, split)
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:), lambdas(:)
    real(real64), allocatable, intent(out), target :: coef(:, :)
    real(real64), allocatable, intent(inout), optional, target :: intercept(:), df(:)
    type(scree_array), allocatable :: coef_view, intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: l
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    l = size(lambdas, kind=int64)
    call offer(job, coef, [whole%cols, l], coef_view)
    if (present(intercept)) call offer(job, intercept, [l], intercept_view)
    if (present(intercept)) intercept_view = transposed(intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        coef_view, intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine ridge_path_one_target_described(x, y, lambdas, coef, intercept, df, center, scale, weights, &
      penalty, components, solver, threads, progress, stat, errmsg, column_weights, comm, split)
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:), lambdas(:)
    real(real64), allocatable, intent(out), target :: coef(:, :)
    real(real64), allocatable, intent(inout), optional, target :: intercept(:), df(:)
    type(scree_array), allocatable :: coef_view, intercept_view, df_view
    type(scree_array) :: whole
    integer(int64) :: l
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scree_ridge_path')
    if (present(comm)) call job%set_comm(comm)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    whole = view(x)
    l = size(lambdas, kind=int64)
    call offer(job, coef, [whole%cols, l], coef_view)
    if (present(intercept)) call offer(job, intercept, [l], intercept_view)
    if (present(intercept)) intercept_view = transposed(intercept_view)
    if (present(df)) call offer(job, df, [l], df_view)
    if (job%proceeds()) call job%check(scree_ridge_path(job%observations(whole), view(y), view(lambdas), job%options, &
                                                        coef_view, intercept_view, df_view))
    call job%finish(stat, errmsg)
  end subroutine
end module
