! The procedure of a stream for data of kind wp.

!> Adds the rows x(rows, p) and y(rows, t). An empty stream takes its features and targets from them.
recursive subroutine stream_add(self, x, y, weights, threads, progress, stat, errmsg)
  class(scree_stream), intent(inout) :: self
  real(wp), intent(in), target :: x(:, :)
  real(wp), intent(in), optional, target :: y(:, :), weights(:)
  integer, intent(in), optional :: threads
  procedure(scree_progress), optional :: progress
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  type(c_call), target :: job
  type(scree_array), allocatable :: targets, row_weights
  type(c_ptr) :: handle
  integer(c_int64_t) :: target_count
  logical :: is_new
  target_count = 0
  if (present(y)) target_count = size(y, 2, c_int64_t)
  if (present(y)) targets = matrix_view(y)
  if (present(weights)) row_weights = column_view(weights)
  call job%set(threads, progress)
  is_new = .not. self%is_ready()
  if (is_new .and. job%ok()) then
    call job%check(scree_stream_create(size(x, 2, c_int64_t), target_count, handle))
    call adopt(self, job, handle)
  end if
  call borrow_to_change(self, job, handle)
  if (job%ok()) call job%check(scree_stream_add_with(handle, matrix_view(x), targets, row_weights, job%options))
  if (is_new .and. .not. job%ok()) call self%clear()
  call job%finish(stat, errmsg)
end subroutine
