!> The part of a stream that does not depend on the kind of the data.
module scree_stream_base
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call, integer_or
  use scree_handles, only: c_functions
  use scree_objects
  use scree_raw
  implicit none
  private
  public :: stream_base

  type, abstract, extends(scree_object) :: stream_base
  contains
    procedure, nopass :: functions
    procedure :: create, merge => merge_stream, reduce, row_count, feature_count, target_count
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%copy => scree_stream_copy
    c%free => scree_stream_free
    c%save => scree_stream_save
    c%load => scree_stream_load
    c%to_bytes => scree_stream_to_bytes
    c%from_bytes => scree_stream_from_bytes
  end function

  !> Starts afresh, with no rows. `targets` is 0 by default, which serves PCA alone.
  subroutine create(self, features, targets, stat, errmsg)
    class(stream_base), intent(inout) :: self
    integer, intent(in) :: features
    integer, intent(in), optional :: targets
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_ptr) :: handle
    call job%check(scree_stream_create(int(features, c_int64_t), integer_or(targets, 0), handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> Adds the rows of `from`.
  subroutine merge_stream(self, from, stat, errmsg)
    class(stream_base), intent(inout) :: self
    class(stream_base), intent(in) :: from
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_ptr) :: into, source
    call borrow(from, job, source)
    call borrow_to_change(self, job, into)
    if (job%ok()) call job%check(scree_stream_merge(into, source))
    call job%finish(stat, errmsg)
  end subroutine

  !> Collective: makes `total` a stream of every rank's rows.
  subroutine reduce(self, comm, total, stat, errmsg)
    class(stream_base), intent(in) :: self
    type(scree_communicator), intent(in) :: comm
    class(stream_base), intent(inout) :: total
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job, local
    type(c_ptr) :: stream, handle
    call borrow(self, local, stream) ! a rank with an empty stream passes null, so that all fail together
    if (is_collective(job, comm)) call job%check(comm%stream_reduce(comm%handle, stream, handle))
    call adopt(total, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> Rows, features and targets; zeros for an empty stream.
  function extents(self)
    class(stream_base), intent(in) :: self
    integer(c_int64_t) :: extents(3)
    type(c_call) :: job
    type(c_ptr) :: handle
    call borrow(self, job, handle)
    if (job%ok()) call job%check(scree_stream_shape(handle, extents(1), extents(2), extents(3)))
    if (.not. job%ok()) extents = 0
    if (self%is_ready()) call job%finish()
  end function

  !> The rows of positive weight so far.
  integer(c_int64_t) function row_count(self)
    class(stream_base), intent(in) :: self
    integer(c_int64_t) :: counts(3)
    counts = extents(self)
    row_count = counts(1)
  end function

  integer function feature_count(self)
    class(stream_base), intent(in) :: self
    integer(c_int64_t) :: counts(3)
    counts = extents(self)
    feature_count = int(counts(2))
  end function

  integer function target_count(self)
    class(stream_base), intent(in) :: self
    integer(c_int64_t) :: counts(3)
    counts = extents(self)
    target_count = int(counts(3))
  end function
end module
