! The procedures that take y, again for a vector y(n). Each views it as one column, without a copy.

recursive subroutine ridge_fit_vector(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
                                      statistics, leverage, solver, threads, progress, comm, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :), y(:)
  real(wp), intent(in), optional :: lambda, lambdas(:), df, weights(:), penalty(:)
  logical, intent(in), optional :: center, scale, statistics, leverage
  integer, intent(in), optional :: components, solver, threads
  procedure(scree_progress), optional :: progress
  type(scree_communicator), intent(in), optional :: comm
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), pointer :: column(:, :)
  column(1:size(y, kind=c_int64_t), 1:1) => y
  call ridge_fit(self, x, column, lambda, lambdas, df, center, scale, weights, penalty, components, statistics, &
                 leverage, solver, threads, progress, comm, stat, errmsg)
end subroutine

recursive subroutine ridge_cv_vector(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, &
                                     weights, penalty, components, statistics, leverage, solver, threads, progress, &
                                     comm, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :), y(:)
  real(wp), intent(in), optional, target :: lambdas(:), weights(:), penalty(:)
  integer, intent(in), optional :: cv, folds(:), fold_count, seed, components, solver, threads
  logical, intent(in), optional :: per_target, center, scale, statistics, leverage
  procedure(scree_progress), optional :: progress
  type(scree_communicator), intent(in), optional :: comm
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), pointer :: column(:, :)
  column(1:size(y, kind=c_int64_t), 1:1) => y
  call ridge_cv(self, x, column, lambdas, cv, folds, fold_count, seed, per_target, center, scale, weights, penalty, &
                components, statistics, leverage, solver, threads, progress, comm, stat, errmsg)
end subroutine

!> Its results have no dimension for targets: coef(p, L) and intercept(L).
recursive subroutine ridge_path_vector(x, y, lambdas, coef, intercept, df, center, scale, weights, penalty, &
                                       components, solver, threads, progress, stat, errmsg)
  real(wp), intent(in), target :: x(:, :), y(:), lambdas(:)
  real(wp), allocatable, intent(out) :: coef(:, :)
  real(wp), allocatable, intent(inout), optional, target :: intercept(:), df(:)
  logical, intent(in), optional :: center, scale
  real(wp), intent(in), optional :: weights(:), penalty(:)
  integer, intent(in), optional :: components, solver, threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), pointer :: column(:, :)
  real(wp), allocatable :: coefs(:, :, :), intercepts(:, :)
  column(1:size(y, kind=c_int64_t), 1:1) => y
  call ridge_path(x, column, lambdas, coefs, intercepts, df, center, scale, weights, penalty, components, solver, &
                  threads, progress, stat, errmsg)
  if (allocated(coefs)) coef = coefs(:, 1, :)
  if (present(intercept)) intercept = [intercepts]
end subroutine

recursive subroutine stream_add_vector(self, x, y, weights, threads, progress, stat, errmsg)
  class(scree_stream), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :), y(:)
  real(wp), intent(in), optional, target :: weights(:)
  integer, intent(in), optional :: threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), pointer :: column(:, :)
  column(1:size(y, kind=c_int64_t), 1:1) => y
  call stream_add(self, x, column, weights, threads, progress, stat, errmsg)
end subroutine
