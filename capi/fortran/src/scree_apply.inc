! Scores, reconstructions, predictions and their standard errors are each a C function from rows to rows.

subroutine apply(model, map, x, mapped, job)
  class(scree_model), intent(in) :: model
  procedure(scree_pca_scores) :: map
  type(scree_array), intent(in) :: x, mapped
  type(c_call), intent(inout) :: job
  type(c_ptr) :: handle
  call borrow(model, job, handle)
  if (job%ok()) call job%check(map(handle, x, mapped))
end subroutine

subroutine apply_into(model, map, x, mapped, stat, errmsg)
  class(scree_model), intent(in) :: model
  procedure(scree_pca_scores) :: map
  type(scree_array), intent(in) :: x, mapped
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call) :: job
  call apply(model, map, x, mapped, job)
  call job%finish(stat, errmsg)
end subroutine

!> Allocates the result, with a column for each row of the model's `field`.
subroutine apply_to_rows(model, map, field, x, mapped, job)
  class(scree_model), intent(in) :: model
  procedure(scree_pca_scores) :: map
  integer(c_int32_t), intent(in) :: field
  real(wp), intent(in), target :: x(:, :)
  real(wp), allocatable, intent(out), target :: mapped(:, :)
  type(c_call), intent(inout) :: job
  type(scree_array) :: view
  call look_up(model, field, job, view)
  call reserve_matrix(job, mapped, size(x, 1, c_int64_t), view%rows)
  call apply(model, map, matrix_view(x), matrix_view(mapped), job)
  if (.not. job%ok()) call reserve_matrix(job, mapped, 0_c_int64_t, 0_c_int64_t)
end subroutine

subroutine apply_to_row(model, map, field, x, mapped, job)
  class(scree_model), intent(in) :: model
  procedure(scree_pca_scores) :: map
  integer(c_int32_t), intent(in) :: field
  real(wp), intent(in), target :: x(:)
  real(wp), allocatable, intent(out), target :: mapped(:)
  type(c_call), intent(inout) :: job
  type(scree_array) :: view
  call look_up(model, field, job, view)
  call reserve_vector(job, mapped, view%rows)
  call apply(model, map, row_view(x), row_view(mapped), job)
  if (.not. job%ok()) call reserve_vector(job, mapped, 0_c_int64_t)
end subroutine
