! Generated from capi/fortran/templates/scree_streams.f90.in by capi/generate_bindings.py. Do not edit.
!> Streams: of rows, and of the snapshots of a field.
module scree_streams
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int64, real32, real64
  use scree_calls
  use scree_objects
  use scree_raw
  use scree_views
  implicit none
  private
  public :: scree_stream, scree_pod_stream, stream_base, borrow_rows

  type, abstract, extends(scree_object) :: stream_base
  contains
    procedure, nopass :: functions
    procedure :: image_sizes
    procedure, private :: merge_stream
    generic :: merge => merge_stream
  end type

  type, extends(stream_base) :: scree_stream
  contains
    procedure :: target_count
    procedure, private :: create_stream
    generic :: create => create_stream
    procedure, private :: add_r32, add_r64, add_described, add_one_target_r32, add_one_target_r64, &
        add_one_target_described, add_one_row_r32, add_one_row_r64, add_one_row_and_target_r32, &
        add_one_row_and_target_r64
    generic :: add => add_r32, add_r64, add_described, add_one_target_r32, add_one_target_r64, &
        add_one_target_described, add_one_row_r32, add_one_row_r64, add_one_row_and_target_r32, &
        add_one_row_and_target_r64
    procedure, private :: reduce_stream
    generic :: reduce => reduce_stream
  end type

  !> Takes u(cells) or u(cells, snapshots). With a communicator, each rank holds its own cells.
  type, extends(stream_base) :: scree_pod_stream
  contains
    procedure, nopass :: cells_first
    procedure, private :: create_for_field
    generic :: create => create_for_field
    procedure, private :: add_snapshots_r32, add_snapshots_r64, add_snapshots_described, add_snapshot_r32, &
        add_snapshot_r64
    generic :: add => add_snapshots_r32, add_snapshots_r64, add_snapshots_described, add_snapshot_r32, &
        add_snapshot_r64
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%free => scree_stream_free
    c%save => scree_stream_save
    c%load => scree_stream_load
    c%to_bytes => scree_stream_to_bytes
    c%from_bytes => scree_stream_from_bytes
    c%to_image => scree_stream_to_image
  end function

  type(sizes) function image_sizes(self) result(known)
    class(stream_base), intent(in), target :: self
    if (scree_stream_shape(handle_of(self), known%rows, known%features, known%outputs) /= SCREE_OK) known = sizes()
  end function

  pure logical function cells_first()
    cells_first = .true.
  end function

  elemental integer function target_count(self)
    class(scree_stream), intent(in) :: self
    type(sizes) :: known
    known = sizes_of(self)
    target_count = int(known%outputs)
  end function

  recursive subroutine start(self, job, features, targets, options)
    class(stream_base), intent(inout) :: self
    type(c_call), intent(inout) :: job
    integer(int64), intent(in) :: features, targets
    type(c_ptr), intent(in) :: options
    type(c_ptr) :: handle
    if (job%proceeds()) then
      call job%check(scree_stream_create_with(merge(features, -1_int64, job%ok()), targets, options, handle))
    end if
    call adopt(self, job, handle)
  end subroutine

  !> Starts afresh, with no rows. `targets` is 0 by default, which serves PCA alone.
  subroutine create_stream(self, features, targets, stat, errmsg, components, column_weights, threads, comm, split)
    class(scree_stream), intent(inout) :: self
    class(*), intent(in) :: features
    class(*), intent(in), optional :: targets
    integer(int64) :: p, t
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: components
    real(real64), intent(in), optional, target :: column_weights(:)
    class(*), intent(in), optional :: threads
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('create', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call job%read_integer('features', features, p)
    call job%read_integer('targets', targets, t)
    call start(self, job, p, t, job%options)
    call job%finish(stat, errmsg)
  end subroutine

  subroutine create_for_field(self, cells, components, cell_weights, threads, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    class(*), intent(in) :: cells
    integer(int64) :: p
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: components
    real(real64), intent(in), optional, target :: cell_weights(:)
    class(*), intent(in), optional :: threads
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('create', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(cell_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(cell_weights))
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    call job%read_integer('cells', cells, p)
    call start(self, job, p, 0_int64, job%options)
    call job%finish(stat, errmsg)
  end subroutine

  !> Ends a change of the image, which C made in place unless it gives a `grown` stream.
  subroutine settle(self, job, grown)
    class(stream_base), intent(inout) :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(in) :: grown
    if (.not. job%ok()) return
    if (c_associated(grown)) then
      call adopt(self, job, grown)
    else
      call measure(self)
    end if
  end subroutine

  !> The image as the array that C changes; disassociated, and so NULL in C, after a failure.
  subroutine borrow_image(self, job, image)
    class(stream_base), intent(in), target :: self
    type(c_call), intent(inout) :: job
    real(c_double), pointer, contiguous, intent(out) :: image(:)
    type(c_ptr) :: handle
    call borrow(self, job, handle)
    image => null()
    if (job%ok()) call c_f_pointer(handle, image, [self%memory()/c_sizeof(0.0_c_double)])
  end subroutine

  !> A stream that was never created takes its features and targets from x and y.
  recursive subroutine add_rows(self, job, x, y, weights)
    class(stream_base), intent(inout), target :: self
    type(c_call), intent(inout) :: job
    type(scree_array), intent(in) :: x
    type(scree_array), intent(in), optional :: y, weights
    real(c_double), pointer, contiguous :: image(:)
    type(c_ptr) :: grown
    integer(int64) :: targets
    logical :: is_new
    is_new = .not. self%is_ready()
    if (is_new) then
      targets = 0
      if (present(y)) targets = y%cols
      call start(self, job, x%cols, targets, merge(job%options, c_null_ptr, job%is_collective()))
      if (.not. job%ok()) return
    end if
    call borrow_image(self, job, image)
    if (job%proceeds()) call job%check(scree_stream_image_add(image, x, y, weights, job%options, grown))
    call settle(self, job, grown)
    if (is_new .and. .not. job%ok()) call self%clear()
  end subroutine

  recursive subroutine add_row(self, job, x, y, weight)
    class(stream_base), intent(inout) :: self
    type(c_call), intent(inout) :: job
    type(scree_array), intent(in) :: x
    type(scree_array), intent(in), optional :: y
    class(*), intent(in), optional :: weight
    type(scree_array), allocatable :: weights
    real(real64), target :: value(1)
    call job%read_real('weight', weight, value(1))
    if (present(weight)) weights = view(value)
    call add_rows(self, job, transposed(x), y, weights)
  end subroutine

  !> Adds the rows x(rows, p) and y(rows, t).
  recursive subroutine add_r32(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), optional, target :: y(:, :), weights(:)
    type(scree_array), allocatable :: targets, row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(y)) targets = view(y)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), targets, row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_r64(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), optional, target :: y(:, :), weights(:)
    type(scree_array), allocatable :: targets, row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(y)) targets = view(y)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), targets, row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_described(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), optional, target :: y(:, :), weights(:)
    type(scree_array), allocatable :: targets, row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(y)) targets = view(y)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), targets, row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_target_r32(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:)
    real(real32), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), view(y), row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_target_r64(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:)
    real(real64), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), view(y), row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_target_described(self, x, y, weights, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:)
    real(real64), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, view(x), view(y), row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  !> Adds the row x(p) with y(t).
  recursive subroutine add_one_row_r32(self, x, y, weight, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:)
    real(real32), intent(in), optional, target :: y(:)
    class(*), intent(in), optional :: weight
    type(scree_array), allocatable :: targets
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(y)) targets = transposed(view(y))
    call add_row(self, job, view(x), targets, weight)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_row_r64(self, x, y, weight, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:)
    real(real64), intent(in), optional, target :: y(:)
    class(*), intent(in), optional :: weight
    type(scree_array), allocatable :: targets
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(y)) targets = transposed(view(y))
    call add_row(self, job, view(x), targets, weight)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_row_and_target_r32(self, x, y, weight, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:)
    real(real32), intent(in) :: y
    class(*), intent(in), optional :: weight
    real(real32), target :: targets(1)
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    targets = y
    call add_row(self, job, view(x), view(targets), weight)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_one_row_and_target_r64(self, x, y, weight, threads, progress, stat, errmsg, comm, split)
    class(scree_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:)
    real(real64), intent(in) :: y
    class(*), intent(in), optional :: weight
    real(real64), target :: targets(1)
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    targets = y
    call add_row(self, job, view(x), view(targets), weight)
    call job%finish(stat, errmsg)
  end subroutine

  !> Adds the snapshots x(cells, snapshots).
  recursive subroutine add_snapshots_r32(self, x, weights, threads, progress, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, transposed(view(x)), weights=row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_snapshots_r64(self, x, weights, threads, progress, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, transposed(view(x)), weights=row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_snapshots_described(self, x, weights, threads, progress, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), optional, target :: weights(:)
    type(scree_array), allocatable :: row_weights
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(weights)) row_weights = view(weights)
    call add_rows(self, job, transposed(view(x)), weights=row_weights)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_snapshot_r32(self, x, weight, threads, progress, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    real(real32), intent(in), target :: x(:)
    class(*), intent(in), optional :: weight
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call add_row(self, job, view(x), weight=weight)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine add_snapshot_r64(self, x, weight, threads, progress, comm, stat, errmsg)
    class(scree_pod_stream), intent(inout) :: self
    real(real64), intent(in), target :: x(:)
    class(*), intent(in), optional :: weight
    type(scree_communicator), intent(in), optional :: comm
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('add', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call add_row(self, job, view(x), weight=weight)
    call job%finish(stat, errmsg)
  end subroutine

  !> Adds the rows of `from`. A stream that was never created counts as one with no rows.
  recursive subroutine merge_stream(self, from, stat, errmsg, threads, progress, comm, split)
    class(stream_base), intent(inout), target :: self
    class(stream_base), intent(in), target :: from
    real(c_double), pointer, contiguous :: image(:)
    type(c_ptr) :: source, grown
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('merge', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (self%is_ready() .and. from%is_ready()) then
      call borrow(from, job, source)
      call borrow_image(self, job, image)
      if (job%proceeds()) call job%check(scree_stream_image_merge(image, source, job%options, grown))
      call settle(self, job, grown)
    else if (from%is_ready()) then
      call copy_object(self, job, from)
    end if
    call job%finish(stat, errmsg)
  end subroutine

  !> The handle of a stream for a fit or a reduction. On a rank where it was never created, it is that of `blank`, which
  !> gets no rows and the shape of the other ranks' streams. That no rank has created one is a failure, unless
  !> `anywhere` is there to say so.
  subroutine borrow_rows(self, job, blank, handle, anywhere)
    class(stream_base), intent(in), target :: self
    type(c_call), intent(inout) :: job
    type(scree_stream), intent(inout), target :: blank
    type(c_ptr), intent(out) :: handle
    logical, intent(out), optional :: anywhere
    type(sizes) :: known
    integer(int64) :: widths(2)
    known = sizes_of(self)
    widths = [known%features, known%outputs]
    if (job%is_collective()) call job%comm%greatest(job%comm%handle, widths)
    if (present(anywhere)) anywhere = self%is_ready() .or. widths(1) > 0
    handle = c_null_ptr
    if (self%is_ready()) then
      call borrow(self, job, handle)
    else if (widths(1) > 0) then
      call start(blank, job, widths(1), widths(2), c_null_ptr)
      call borrow(blank, job, handle)
    else if (.not. present(anywhere)) then
      call check_ready(self, job)
    end if
  end subroutine

  !> Collective: makes `total` a stream of every rank's rows. It is left uncreated if no rank has created its own.
  subroutine reduce_stream(self, comm, total, stat, errmsg)
    class(scree_stream), intent(in), target :: self
    type(scree_communicator), intent(in) :: comm
    class(scree_stream), intent(inout) :: total
    type(scree_stream), target :: blank
    type(c_ptr) :: rows, handle
    logical :: anywhere
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reduce', self%cells_first())
    call job%join(comm)
    call borrow_rows(self, job, blank, rows, anywhere)
    if (anywhere .and. job%is_collective()) then
      call job%check(comm%stream_reduce(comm%handle, rows, handle))
      call adopt(total, job, handle)
    else if (job%ok()) then
      call total%clear()
    end if
    call job%report(stat, errmsg)
  end subroutine
end module
