! The SVD and the two kinds of selection, for data of kind wp.

!> The leading k = `components` singular triplets of a(n, p), uncentred: s(k), u(n, k) and vt(k, p). All by default.
recursive subroutine svd(a, s, u, vt, components, solver, threads, progress, stat, errmsg)
  real(wp), intent(in), target :: a(:, :)
  real(wp), allocatable, intent(inout), target :: s(:)
  real(wp), allocatable, intent(inout), optional, target :: u(:, :), vt(:, :)
  integer, intent(in), optional :: components, solver, threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array), allocatable :: u_view, vt_view
  integer(c_int64_t) :: k
  k = minval(shape(a, c_int64_t))
  if (present(components) .and. k > 0) then
    call job%check_range('components', components, int(k))
    k = components
  end if
  call job%set(threads, progress, solver=solver)
  call reserve_vector(job, s, k)
  call offer_matrix(job, u, size(a, 1, c_int64_t), k, u_view)
  call offer_matrix(job, vt, k, size(a, 2, c_int64_t), vt_view)
  if (job%ok()) call job%check(scree_svd(matrix_view(a), job%options, u_view, column_view(s), vt_view))
  call job%finish(stat, errmsg)
end subroutine

!> How many of the singular values s of a (rows, cols) matrix a rule keeps; by default SCREE_RULE_VARIANCE.
integer function select_rank(s, rows, cols, threshold, rule, stat, errmsg)
  real(wp), intent(in), target :: s(:)
  integer, intent(in) :: rows, cols
  real(wp), intent(in), optional :: threshold
  integer, intent(in), optional :: rule
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call) :: job
  integer(c_int64_t) :: kept
  call job%check(scree_select_rank(column_view(s), int(rows, c_int64_t), int(cols, c_int64_t), &
                                   int(integer_or(rule, int(SCREE_RULE_VARIANCE)), c_int32_t), &
                                   real_or_zero(threshold), kept))
  select_rank = 0
  if (job%ok()) select_rank = int(kept)
  call job%finish(stat, errmsg)
end function

!> True for each column of x whose variance is above `min_variance`, which is 0 by default.
recursive function select_columns(x, min_variance, weights, threads, progress, stat, errmsg) result(keep)
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(in), optional :: min_variance, weights(:)
  integer, intent(in), optional :: threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  logical, allocatable :: keep(:)
  type(c_call), target :: job
  integer(c_int32_t), allocatable, target :: flags(:)
  integer(c_int64_t) :: p
  integer :: failed
  p = size(x, 2, c_int64_t)
  call job%set(threads, progress)
  call set_reals(job, weights)
  allocate (flags(max(p, 1_c_int64_t)), stat=failed) ! c_loc is not defined for an empty array
  call job%check_allocation(failed)
  if (job%ok()) call job%check(scree_select_columns(matrix_view(x), real_or_zero(min_variance), job%options, &
                                                    scree_array(c_loc(flags), p, 1, 1, 1, SCREE_I32, 0)))
  keep = [logical ::]
  if (job%ok()) keep = flags /= 0
  call job%finish(stat, errmsg)
end function
