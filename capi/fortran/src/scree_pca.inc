! The procedures of a PCA model for data of kind wp.

!> Fits x(n, p). With `comm`, x is this rank's share of the rows.
recursive subroutine pca_fit(self, x, components, variance, rule, center, scale, whiten, curve, weights, solver, &
                             threads, progress, comm, stat, errmsg)
  class(scree_pca), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :)
  integer, intent(in), optional :: components, rule, solver, threads
  real(wp), intent(in), optional :: variance, weights(:)
  logical, intent(in), optional :: center, scale, whiten, curve
  procedure(scree_progress), optional :: progress
  type(scree_communicator), intent(in), optional :: comm
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(c_ptr) :: handle
  call job%set(threads, progress, center, scale, whiten, curve, solver=solver, rule=rule)
  call set_reals(job, weights)
  if (is_collective(job, comm)) then
    call job%check(comm%pca_fit(comm%handle, shared_rows(job, x), integer_or(components, 0), real_or_zero(variance), &
                                job%options, handle))
  else if (job%ok()) then
    call job%check(scree_pca_fit(matrix_view(x), integer_or(components, 0), real_or_zero(variance), job%options, &
                                 handle))
  end if
  call adopt(self, job, handle)
  call job%finish(stat, errmsg)
end subroutine

!> The scores (rows, k) of x(rows, p).
function pca_scores(self, x, stat, errmsg) result(scores)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: scores(:, :)
  type(c_call) :: job
  call apply_to_rows(self, scree_pca_scores, SCREE_PCA_VARIANCE, x, scores, job)
  call job%finish(stat, errmsg)
end function

function pca_score_row(self, x, stat, errmsg) result(scores)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: scores(:)
  type(c_call) :: job
  call apply_to_row(self, scree_pca_scores, SCREE_PCA_VARIANCE, x, scores, job)
  call job%finish(stat, errmsg)
end function

subroutine pca_scores_into(self, x, scores, stat, errmsg)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(inout), target :: scores(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_pca_scores, matrix_view(x), matrix_view(scores), stat, errmsg)
end subroutine

subroutine pca_score_row_into(self, x, scores, stat, errmsg)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  real(wp), intent(inout), target :: scores(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_pca_scores, row_view(x), row_view(scores), stat, errmsg)
end subroutine

!> The rows (rows, p) that scores(rows, k) stand for.
function pca_reconstruct(self, scores, stat, errmsg) result(x)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: scores(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: x(:, :)
  type(c_call) :: job
  call apply_to_rows(self, scree_pca_reconstruct, SCREE_PCA_MEAN, scores, x, job)
  call job%finish(stat, errmsg)
end function

function pca_reconstruct_row(self, scores, stat, errmsg) result(x)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: scores(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: x(:)
  type(c_call) :: job
  call apply_to_row(self, scree_pca_reconstruct, SCREE_PCA_MEAN, scores, x, job)
  call job%finish(stat, errmsg)
end function

subroutine pca_reconstruct_into(self, scores, x, stat, errmsg)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: scores(:, :)
  real(wp), intent(inout), target :: x(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_pca_reconstruct, matrix_view(scores), matrix_view(x), stat, errmsg)
end subroutine

subroutine pca_reconstruct_row_into(self, scores, x, stat, errmsg)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: scores(:)
  real(wp), intent(inout), target :: x(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_pca_reconstruct, row_view(scores), row_view(x), stat, errmsg)
end subroutine

!> For each row of x: Hotelling's T**2, and Q, the squared distance from the span of the components.
subroutine pca_distances(self, x, t2, q, stat, errmsg)
  class(scree_pca), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), allocatable, intent(inout), optional, target :: t2(:), q(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call) :: job
  type(c_ptr) :: handle
  type(scree_array), allocatable :: t2_view, q_view
  call borrow(self, job, handle)
  call offer_vector(job, t2, size(x, 1, c_int64_t), t2_view)
  call offer_vector(job, q, size(x, 1, c_int64_t), q_view)
  if (job%ok()) call job%check(scree_pca_distances(handle, matrix_view(x), t2_view, q_view))
  call job%finish(stat, errmsg)
end subroutine
