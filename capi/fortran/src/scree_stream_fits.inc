! Calls that have no data to take a kind from. Their real arguments are real64, as models and streams are.

!> Fits the rows of a stream.
recursive subroutine pca_fit_stream(self, stream, components, variance, rule, center, scale, whiten, curve, threads, &
                                    progress, stat, errmsg)
  class(scree_pca), intent(inout) :: self
  class(scree_stream), intent(in) :: stream
  integer, intent(in), optional :: components, rule, threads
  real(wp), intent(in), optional :: variance
  logical, intent(in), optional :: center, scale, whiten, curve
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(c_ptr) :: rows, handle
  call job%set(threads, progress, center, scale, whiten, curve, rule=rule)
  call borrow(stream, job, rows)
  if (job%ok()) call job%check(scree_stream_pca(rows, integer_or(components, 0), real_or_zero(variance), job%options, &
                                                handle))
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

!> Keeps only the leading components, without refitting.
subroutine pca_truncate(self, components, variance, stat, errmsg)
  class(scree_pca), intent(inout) :: self
  integer, intent(in), optional :: components
  real(wp), intent(in), optional :: variance
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call) :: job
  type(c_ptr) :: whole, handle
  call borrow(self, job, whole)
  if (job%ok()) call job%check(scree_pca_truncate(whole, integer_or(components, 0), real_or_zero(variance), handle))
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

recursive subroutine ridge_fit_stream(self, stream, lambda, lambdas, df, center, scale, penalty, components, &
                                      statistics, threads, progress, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  class(scree_stream), intent(in) :: stream
  real(wp), intent(in), optional :: lambda, lambdas(:), df, penalty(:)
  logical, intent(in), optional :: center, scale, statistics
  integer, intent(in), optional :: components, threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(c_ptr) :: rows, handle
  call job%set(threads, progress, center, scale, statistics=statistics, components=components)
  call set_reals(job, penalty=penalty)
  call set_strength(job, lambda, lambdas, df)
  call borrow(stream, job, rows)
  if (job%ok()) call job%check(scree_stream_ridge(rows, real_or_zero(lambda), job%options, handle))
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

!> Chooses lambda by GCV, the one method that needs no second look at the rows.
recursive subroutine ridge_cv_stream(self, stream, lambdas, per_target, center, scale, penalty, components, &
                                     statistics, threads, progress, stat, errmsg)
  class(scree_ridge), intent(inout) :: self
  class(scree_stream), intent(in) :: stream
  real(wp), intent(in), optional, target :: lambdas(:), penalty(:)
  logical, intent(in), optional :: per_target, center, scale, statistics
  integer, intent(in), optional :: components, threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array), allocatable :: grid
  type(c_ptr) :: rows, handle
  if (present(lambdas)) grid = column_view(lambdas)
  call job%set(threads, progress, center, scale, per_target=per_target, statistics=statistics, components=components)
  call set_reals(job, penalty=penalty)
  call borrow(stream, job, rows)
  if (job%ok()) call job%check(scree_stream_ridge_cv(rows, grid, job%options, handle))
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine
