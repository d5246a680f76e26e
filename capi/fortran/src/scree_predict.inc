! The predictions of a ridge model for data of kind wp.

!> The predictions (rows, t) for x(rows, p).
function ridge_predict(self, x, stat, errmsg) result(y)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: y(:, :)
  type(c_call) :: job
  call apply_to_rows(self, scree_ridge_predict, SCREE_RIDGE_INTERCEPT, x, y, job)
  call job%finish(stat, errmsg)
end function

function ridge_predict_row(self, x, stat, errmsg) result(y)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: y(:)
  type(c_call) :: job
  call apply_to_row(self, scree_ridge_predict, SCREE_RIDGE_INTERCEPT, x, y, job)
  call job%finish(stat, errmsg)
end function

subroutine ridge_predict_into(self, x, y, stat, errmsg)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(inout), target :: y(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_ridge_predict, matrix_view(x), matrix_view(y), stat, errmsg)
end subroutine

subroutine ridge_predict_row_into(self, x, y, stat, errmsg)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  real(wp), intent(inout), target :: y(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_ridge_predict, row_view(x), row_view(y), stat, errmsg)
end subroutine

subroutine ridge_predict_column_into(self, x, y, stat, errmsg)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(inout), target :: y(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_ridge_predict, matrix_view(x), column_view(y), stat, errmsg)
end subroutine

!> The predictions (rows) of one target.
function ridge_predict_target(self, x, target, stat, errmsg) result(y)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  integer, intent(in) :: target
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable, target :: y(:), all_targets(:, :)
  type(c_call) :: job
  type(scree_array) :: intercept
  call look_up(self, SCREE_RIDGE_INTERCEPT, job, intercept)
  call job%check_range('target', target, int(intercept%rows))
  call reserve_vector(job, y, size(x, 1, c_int64_t))
  if (intercept%rows == 1) then
    call apply(self, scree_ridge_predict, matrix_view(x), column_view(y), job)
  else
    call apply_to_rows(self, scree_ridge_predict, SCREE_RIDGE_INTERCEPT, x, all_targets, job)
    if (job%ok()) y(:) = all_targets(:, target)
  end if
  if (.not. job%ok()) call reserve_vector(job, y, 0_c_int64_t)
  call job%finish(stat, errmsg)
end function

!> The standard errors (rows, t) of the predictions, after a fit with `statistics`.
function ridge_predict_se(self, x, stat, errmsg) result(se)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: se(:, :)
  type(c_call) :: job
  call apply_to_rows(self, scree_ridge_predict_se, SCREE_RIDGE_INTERCEPT, x, se, job)
  call job%finish(stat, errmsg)
end function

function ridge_predict_row_se(self, x, stat, errmsg) result(se)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  real(wp), allocatable :: se(:)
  type(c_call) :: job
  call apply_to_row(self, scree_ridge_predict_se, SCREE_RIDGE_INTERCEPT, x, se, job)
  call job%finish(stat, errmsg)
end function

subroutine ridge_predict_se_into(self, x, se, stat, errmsg)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(inout), target :: se(:, :)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_ridge_predict_se, matrix_view(x), matrix_view(se), stat, errmsg)
end subroutine

subroutine ridge_predict_row_se_into(self, x, se, stat, errmsg)
  class(scree_ridge), intent(in) :: self
  real(wp), intent(in), target :: x(:)
  real(wp), intent(inout), target :: se(:)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  call apply_into(self, scree_ridge_predict_se, row_view(x), row_view(se), stat, errmsg)
end subroutine
