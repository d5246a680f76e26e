! Ridge fits for x(n, p) and y(n, t) of kind wp.

!> C takes lambda = 0 beside the other two, so forgetting all three would silently give least squares.
subroutine set_strength(job, lambda, lambdas, df)
  type(c_call), intent(inout) :: job
  real(wp), intent(in), optional :: lambda, lambdas(:), df
  if (count([present(lambda), present(lambdas), present(df)]) /= 1) then
    call job%refuse(SCREE_ERROR_OPTION, 'give exactly one of lambda, lambdas and df')
  end if
  call set_reals(job, lambdas=lambdas, df=df)
end subroutine

!> Minimises sum(w (y - b - x beta)**2) + lambda |beta|**2. With `comm`, x and y are this rank's share of the rows.
recursive subroutine ridge_fit(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
                               statistics, leverage, solver, threads, progress, comm, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :), y(:, :)
  real(wp), intent(in), optional :: lambda, lambdas(:), df, weights(:), penalty(:)
  logical, intent(in), optional :: center, scale, statistics, leverage
  integer, intent(in), optional :: components, solver, threads
  procedure(scree_progress), optional :: progress
  type(scree_communicator), intent(in), optional :: comm
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array) :: targets
  type(c_ptr) :: handle
  targets = matrix_view(y)
  call job%set(threads, progress, center, scale, statistics=statistics, leverage=leverage, solver=solver, &
               components=components)
  call set_reals(job, weights, penalty)
  call set_strength(job, lambda, lambdas, df)
  if (is_collective(job, comm)) then
    call job%check(comm%ridge_fit(comm%handle, shared_rows(job, x), targets, real_or_zero(lambda), job%options, handle))
  else if (job%ok()) then
    call job%check(scree_ridge_fit(matrix_view(x), targets, real_or_zero(lambda), job%options, handle))
  end if
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

!> Fits with the best of `lambdas`, or without them the best in a search.
recursive subroutine ridge_cv(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, weights, &
                              penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :), y(:, :)
  real(wp), intent(in), optional, target :: lambdas(:), weights(:), penalty(:)
  integer, intent(in), optional :: cv, folds(:), fold_count, seed, components, solver, threads
  logical, intent(in), optional :: per_target, center, scale, statistics, leverage
  procedure(scree_progress), optional :: progress
  type(scree_communicator), intent(in), optional :: comm
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array) :: targets
  type(scree_array), allocatable :: grid
  type(c_ptr) :: handle
  targets = matrix_view(y)
  if (present(lambdas)) grid = column_view(lambdas)
  call job%set(threads, progress, center, scale, per_target=per_target, statistics=statistics, leverage=leverage, &
               solver=solver, cv=cv, components=components, fold_count=fold_count, seed=seed, folds=folds)
  call set_reals(job, weights, penalty)
  if (is_collective(job, comm)) then
    call job%check(comm%ridge_cv(comm%handle, shared_rows(job, x), targets, grid, job%options, handle))
  else if (job%ok()) then
    call job%check(scree_ridge_cv(matrix_view(x), targets, grid, job%options, handle))
  end if
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

!> The fits for all lambdas(L) from one factorisation: coef(p, t, L), intercept(t, L) and df(L).
recursive subroutine ridge_path(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, components, &
                                solver, threads, progress, stat, errmsg)
  real(wp), intent(in), target :: x(:, :), y(:, :), lambdas(:)
  real(wp), allocatable, intent(out), target :: coef(:, :, :)
  real(wp), allocatable, intent(inout), optional, target :: intercept(:, :), df(:)
  logical, intent(in), optional :: center, scale
  real(wp), intent(in), optional :: weights(:), penalty(:)
  integer, intent(in), optional :: components, solver, threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array) :: targets, grid
  type(scree_array), allocatable :: intercept_view, df_view
  real(wp), pointer :: columns(:, :)
  integer :: failed
  targets = matrix_view(y)
  grid = column_view(lambdas)
  call job%set(threads, progress, center, scale, solver=solver, components=components)
  call set_reals(job, weights, penalty)
  allocate (coef(size(x, 2, c_int64_t), targets%cols, grid%rows), stat=failed)
  call job%check_allocation(failed)
  call offer_matrix(job, intercept, targets%cols, grid%rows, intercept_view)
  call offer_vector(job, df, grid%rows, df_view)
  if (job%ok()) then
    columns(1:size(coef, 1, c_int64_t), 1:targets%cols*grid%rows) => coef
    call job%check(scree_ridge_path(matrix_view(x), targets, grid, job%options, matrix_view(columns), intercept_view, &
                                    df_view))
  end if
  call job%finish(stat, errmsg)
end subroutine
