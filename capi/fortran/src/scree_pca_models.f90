! Generated from capi/fortran/templates/scree_pca_models.f90.in by capi/generate_bindings.py. Do not edit.
!> PCA of x(n, p), and the same for the snapshots u(cells, snapshots) of a field.
module scree_pca_models
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int64, real32, real64
  use scree_calls
  use scree_models
  use scree_objects
  use scree_raw
  use scree_results
  use scree_streams
  use scree_views
  implicit none
  private
  public :: scree_pca, scree_pod

  type, abstract, extends(scree_model) :: pca_base
  contains
    procedure, nopass :: functions
    procedure :: image_sizes, component_count
    procedure, private :: truncate_model
    generic :: truncate => truncate_model
    procedure, private :: scores_r32_vector, scores_r32_matrix, scores_r64_vector, scores_r64_matrix, &
        scores_described_matrix, scores_r32_vector_stat, scores_r32_matrix_stat, scores_r64_vector_stat, &
        scores_r64_matrix_stat, scores_described_matrix_stat, scores_of_stream
    generic :: scores => scores_r32_vector, scores_r32_matrix, scores_r64_vector, scores_r64_matrix, &
        scores_described_matrix, scores_r32_vector_stat, scores_r32_matrix_stat, scores_r64_vector_stat, &
        scores_r64_matrix_stat, scores_described_matrix_stat, scores_of_stream
    procedure, private :: scores_into_r32_vector, scores_into_r32_matrix, scores_into_r64_vector, &
        scores_into_r64_matrix, scores_into_described_matrix
    generic :: scores_into => scores_into_r32_vector, scores_into_r32_matrix, scores_into_r64_vector, &
        scores_into_r64_matrix, scores_into_described_matrix
    procedure, private :: reconstruct_r32_vector, reconstruct_r32_matrix, reconstruct_r64_vector, &
        reconstruct_r64_matrix, reconstruct_r32_vector_stat, reconstruct_r32_matrix_stat, reconstruct_r64_vector_stat, &
        reconstruct_r64_matrix_stat
    generic :: reconstruct => reconstruct_r32_vector, reconstruct_r32_matrix, reconstruct_r64_vector, &
        reconstruct_r64_matrix, reconstruct_r32_vector_stat, reconstruct_r32_matrix_stat, reconstruct_r64_vector_stat, &
        reconstruct_r64_matrix_stat
    procedure, private :: reconstruct_into_r32_vector, reconstruct_into_r32_matrix, reconstruct_into_r64_vector, &
        reconstruct_into_r64_matrix
    generic :: reconstruct_into => reconstruct_into_r32_vector, reconstruct_into_r32_matrix, &
        reconstruct_into_r64_vector, reconstruct_into_r64_matrix
    procedure, private :: distances_r32, distances_r64, distances_described
    generic :: distances => distances_r32, distances_r64, distances_described
    procedure, private :: field_components
    generic :: components => field_components
    procedure, private :: field_singular_values
    generic :: singular_values => field_singular_values
    procedure, private :: field_variance
    generic :: variance => field_variance
    procedure, private :: field_variance_ratio
    generic :: variance_ratio => field_variance_ratio
    procedure, private :: field_mean
    generic :: mean => field_mean
    procedure, private :: field_scale
    generic :: scale => field_scale
    procedure, private :: field_total_variance
    generic :: total_variance => field_total_variance
    procedure, private :: field_cumulative
    generic :: cumulative => field_cumulative
    procedure, private :: field_discarded
    generic :: discarded => field_discarded
  end type

  type, extends(pca_base) :: scree_pca
  contains
    procedure, private :: fit_rows_r32, fit_rows_r64, fit_rows_described, fit_stream
    generic :: fit => fit_rows_r32, fit_rows_r64, fit_rows_described, fit_stream
  end type

  !> Every matrix that it takes or gives is the transpose of scree_pca's. With a communicator, each rank holds its own
  !> cells.
  type, extends(pca_base) :: scree_pod
  contains
    procedure, nopass :: cells_first
    procedure, private :: fit_snapshots_r32, fit_snapshots_r64, fit_snapshots_described, fit_pod_stream
    generic :: fit => fit_snapshots_r32, fit_snapshots_r64, fit_snapshots_described, fit_pod_stream
    procedure, private :: field_modes
    generic :: modes => field_modes
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%free => scree_pca_free
    c%save => scree_pca_save
    c%load => scree_pca_load
    c%to_bytes => scree_pca_to_bytes
    c%from_bytes => scree_pca_from_bytes
    c%to_image => scree_pca_to_image
    c%get => scree_pca_get
    c%route => scree_pca_route
  end function

  type(sizes) function image_sizes(self)
    class(pca_base), intent(in), target :: self
    image_sizes = model_sizes(self, SCREE_PCA_ROWS, SCREE_PCA_MEAN, SCREE_PCA_VARIANCE)
  end function

  pure logical function cells_first()
    cells_first = .true.
  end function

  elemental integer function component_count(self)
    class(pca_base), intent(in) :: self
    type(sizes) :: known
    known = sizes_of(self)
    component_count = int(known%outputs)
  end function

  !> Fits the data x or a stream, whichever is present.
  recursive subroutine fit(self, job, components, variance, x, stream)
    class(pca_base), intent(inout) :: self
    type(c_call), intent(inout) :: job
    class(*), intent(in), optional :: components, variance
    type(scree_array), intent(in), optional :: x
    class(stream_base), intent(in), optional, target :: stream
    type(scree_stream), target :: blank
    type(c_ptr) :: rows, handle
    integer(int64) :: k
    real(real64) :: share
    call job%read_integer('components', components, k)
    call job%read_real('variance', variance, share)
    if (present(stream)) then
      call borrow_rows(stream, job, blank, rows)
      if (job%proceeds()) call job%check(scree_stream_pca(rows, k, share, job%options, handle))
    else if (job%proceeds()) then
      call job%check(scree_pca_fit(job%observations(x), k, share, job%options, handle))
    end if
    call adopt(self, job, handle)
  end subroutine

  recursive subroutine fit_rows_r32(self, x, components, variance, rule, center, scale, whiten, curve, weights, &
      solver, threads, progress, comm, stat, errmsg, column_weights, split)
    class(scree_pca), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real32), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_rows_r64(self, x, components, variance, rule, center, scale, whiten, curve, weights, &
      solver, threads, progress, comm, stat, errmsg, column_weights, split)
    class(scree_pca), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real64), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_rows_described(self, x, components, variance, rule, center, scale, whiten, curve, weights, &
      solver, threads, progress, comm, stat, errmsg, column_weights, split)
    class(scree_pca), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real64), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_stream(self, stream, components, variance, rule, center, scale, whiten, curve, threads, &
      progress, stat, errmsg, column_weights, comm, split)
    class(scree_pca), intent(inout) :: self
    class(scree_stream), intent(in) :: stream
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call fit(self, job, components, variance, stream=stream)
    call job%finish(stat, errmsg)
  end subroutine

  !> Fits x(cells, snapshots). The mean is over the snapshots.
  recursive subroutine fit_snapshots_r32(self, x, components, variance, cell_weights, rule, center, scale, whiten, &
      curve, weights, solver, threads, progress, comm, stat, errmsg)
    class(scree_pod), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    real(real32), intent(in), optional, target :: cell_weights(:)
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real32), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cell_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(cell_weights))
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_snapshots_r64(self, x, components, variance, cell_weights, rule, center, scale, whiten, &
      curve, weights, solver, threads, progress, comm, stat, errmsg)
    class(scree_pod), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: cell_weights(:)
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real64), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cell_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(cell_weights))
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_snapshots_described(self, x, components, variance, cell_weights, rule, center, scale, &
      whiten, curve, weights, solver, threads, progress, comm, stat, errmsg)
    class(scree_pod), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: cell_weights(:)
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    real(real64), intent(in), optional, target :: weights(:)
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cell_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(cell_weights))
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call fit(self, job, components, variance, view(x))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_pod_stream(self, stream, components, variance, rule, center, scale, whiten, curve, threads, &
      progress, comm, stat, errmsg)
    class(scree_pod), intent(inout) :: self
    class(scree_pod_stream), intent(in) :: stream
    class(*), intent(in), optional :: components, variance
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: rule
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    logical, intent(in), optional :: whiten
    logical, intent(in), optional :: curve
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(rule)) call job%set_integer(SCREE_OPT_RULE, 'rule', rule)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(whiten)) call job%set_flag(SCREE_OPT_WHITEN, whiten)
    if (present(curve)) call job%set_flag(SCREE_OPT_CURVE, curve)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call fit(self, job, components, variance, stream=stream)
    call job%finish(stat, errmsg)
  end subroutine

  !> Keeps only the leading components, without refitting.
  subroutine truncate_model(self, components, variance, stat, errmsg)
    class(pca_base), intent(inout), target :: self
    class(*), intent(in), optional :: components, variance
    type(c_ptr) :: whole, handle
    integer(int64) :: k
    real(real64) :: share
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('truncate', self%cells_first())
    call job%read_integer('components', components, k)
    call job%read_real('variance', variance, share)
    call borrow(self, job, whole)
    if (job%ok()) call job%check(scree_pca_truncate(whole, k, share, handle))
    call adopt(self, job, handle)
    call job%report(stat, errmsg)
  end subroutine

  !> The scores (rows, k) of x(rows, p), or those of one row.
  pure function scores_r32_vector(self, x) result(z)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: z(:)
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report()
  end function

  pure function scores_r32_matrix(self, x) result(z)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: z(:, :)
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report()
  end function

  pure function scores_r64_vector(self, x) result(z)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: z(:)
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report()
  end function

  pure function scores_r64_matrix(self, x) result(z)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: z(:, :)
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report()
  end function

  pure function scores_described_matrix(self, x) result(z)
    class(pca_base), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: z(:, :)
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report()
  end function

  function scores_r32_vector_stat(self, x, stat, errmsg) result(z)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: z(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report(stat, errmsg)
  end function

  function scores_r32_matrix_stat(self, x, stat, errmsg) result(z)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: z(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report(stat, errmsg)
  end function

  function scores_r64_vector_stat(self, x, stat, errmsg) result(z)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: z(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report(stat, errmsg)
  end function

  function scores_r64_matrix_stat(self, x, stat, errmsg) result(z)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: z(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report(stat, errmsg)
  end function

  function scores_described_matrix_stat(self, x, stat, errmsg) result(z)
    class(pca_base), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: z(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call apply(self, job, to_scores, x, z)
    call job%report(stat, errmsg)
  end function

  !> The scores (n, k) of the rows that went into a limited stream.
  function scores_of_stream(self, stream, stat, errmsg) result(z)
    class(pca_base), intent(in), target :: self
    class(stream_base), intent(in), target :: stream
    real(real64), allocatable, target :: z(:, :)
    type(c_ptr) :: model, rows
    integer(int64) :: extents(2)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scores', self%cells_first())
    call borrow(self, job, model)
    call borrow(stream, job, rows)
    extents = [stream%row_count(), int(self%component_count(), int64)]
    if (job%cells_first) extents = extents(2:1:-1)
    call reserve(job, z, extents)
    if (job%ok()) call job%check(scree_stream_scores(rows, model, job%observations(view(z))))
    if (.not. job%ok()) call reserve(job, z, extents)
    call job%report(stat, errmsg)
  end function

  recursive subroutine scores_into_r32_vector(self, x, scores, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), intent(inout) :: scores(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scores_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_scores, x, scores)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine scores_into_r32_matrix(self, x, scores, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), intent(inout) :: scores(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scores_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_scores, x, scores)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine scores_into_r64_vector(self, x, scores, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), intent(inout) :: scores(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scores_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_scores, x, scores)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine scores_into_r64_matrix(self, x, scores, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), intent(inout) :: scores(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scores_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_scores, x, scores)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine scores_into_described_matrix(self, x, scores, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), intent(inout) :: scores(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('scores_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_scores, x, scores)
    call job%finish(stat, errmsg)
  end subroutine

  !> The rows (rows, p) that scores(rows, k) stand for.
  pure function reconstruct_r32_vector(self, scores) result(x)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:)
    real(real32), allocatable :: x(:)
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report()
  end function

  pure function reconstruct_r32_matrix(self, scores) result(x)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:, :)
    real(real32), allocatable :: x(:, :)
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report()
  end function

  pure function reconstruct_r64_vector(self, scores) result(x)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:)
    real(real64), allocatable :: x(:)
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report()
  end function

  pure function reconstruct_r64_matrix(self, scores) result(x)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:, :)
    real(real64), allocatable :: x(:, :)
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report()
  end function

  function reconstruct_r32_vector_stat(self, scores, stat, errmsg) result(x)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:)
    real(real32), allocatable :: x(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end function

  function reconstruct_r32_matrix_stat(self, scores, stat, errmsg) result(x)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:, :)
    real(real32), allocatable :: x(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end function

  function reconstruct_r64_vector_stat(self, scores, stat, errmsg) result(x)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:)
    real(real64), allocatable :: x(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end function

  function reconstruct_r64_matrix_stat(self, scores, stat, errmsg) result(x)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:, :)
    real(real64), allocatable :: x(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct', self%cells_first())
    call apply(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end function

  subroutine reconstruct_into_r32_vector(self, scores, x, stat, errmsg)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:)
    real(real32), intent(inout) :: x(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct_into', self%cells_first())
    call apply_into(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end subroutine

  subroutine reconstruct_into_r32_matrix(self, scores, x, stat, errmsg)
    class(pca_base), intent(in) :: self
    real(real32), intent(in) :: scores(:, :)
    real(real32), intent(inout) :: x(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct_into', self%cells_first())
    call apply_into(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end subroutine

  subroutine reconstruct_into_r64_vector(self, scores, x, stat, errmsg)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:)
    real(real64), intent(inout) :: x(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct_into', self%cells_first())
    call apply_into(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end subroutine

  subroutine reconstruct_into_r64_matrix(self, scores, x, stat, errmsg)
    class(pca_base), intent(in) :: self
    real(real64), intent(in) :: scores(:, :)
    real(real64), intent(inout) :: x(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('reconstruct_into', self%cells_first())
    call apply_into(self, job, to_data, scores, x)
    call job%report(stat, errmsg)
  end subroutine

  !> For each row of x: Hotelling's T**2, and Q, the squared distance from the span of the components.
  recursive subroutine distances_r32(self, x, t2, q, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in), target :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), allocatable, intent(inout), optional, target :: t2(:), q(:)
    type(scree_array), allocatable :: t2_view, q_view
    type(scree_array) :: rows
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('distances', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    rows = job%observations(view(x))
    if (present(t2)) call offer(job, t2, [rows%rows], t2_view)
    if (present(q)) call offer(job, q, [rows%rows], q_view)
    call borrow(self, job, handle)
    if (job%proceeds()) call job%check(scree_pca_distances_with(handle, rows, t2_view, q_view, job%options))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine distances_r64(self, x, t2, q, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in), target :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), allocatable, intent(inout), optional, target :: t2(:), q(:)
    type(scree_array), allocatable :: t2_view, q_view
    type(scree_array) :: rows
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('distances', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    rows = job%observations(view(x))
    if (present(t2)) call offer(job, t2, [rows%rows], t2_view)
    if (present(q)) call offer(job, q, [rows%rows], q_view)
    call borrow(self, job, handle)
    if (job%proceeds()) call job%check(scree_pca_distances_with(handle, rows, t2_view, q_view, job%options))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine distances_described(self, x, t2, q, stat, errmsg, threads, progress, comm, split)
    class(pca_base), intent(in), target :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), allocatable, intent(inout), optional, target :: t2(:), q(:)
    type(scree_array), allocatable :: t2_view, q_view
    type(scree_array) :: rows
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('distances', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    rows = job%observations(view(x))
    if (present(t2)) call offer(job, t2, [rows%rows], t2_view)
    if (present(q)) call offer(job, q, [rows%rows], q_view)
    call borrow(self, job, handle)
    if (job%proceeds()) call job%check(scree_pca_distances_with(handle, rows, t2_view, q_view, job%options))
    call job%finish(stat, errmsg)
  end subroutine

  !> The fields of scree.h.
  function field_components(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('components', self%cells_first())
    call get(self, job, SCREE_PCA_COMPONENTS, values)
    call job%report(stat, errmsg)
  end function

  function field_singular_values(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('singular_values', self%cells_first())
    call get(self, job, SCREE_PCA_SINGULAR_VALUES, values)
    call job%report(stat, errmsg)
  end function

  function field_variance(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('variance', self%cells_first())
    call get(self, job, SCREE_PCA_VARIANCE, values)
    call job%report(stat, errmsg)
  end function

  function field_variance_ratio(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('variance_ratio', self%cells_first())
    call get(self, job, SCREE_PCA_VARIANCE_RATIO, values)
    call job%report(stat, errmsg)
  end function

  function field_mean(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('mean', self%cells_first())
    call get(self, job, SCREE_PCA_MEAN, values)
    call job%report(stat, errmsg)
  end function

  function field_scale(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('scale', self%cells_first())
    call get(self, job, SCREE_PCA_SCALE, values)
    call job%report(stat, errmsg)
  end function

  function field_total_variance(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64) :: values
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('total_variance', self%cells_first())
    call get(self, job, SCREE_PCA_TOTAL_VARIANCE, values)
    call job%report(stat, errmsg)
  end function

  function field_cumulative(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64), allocatable :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cumulative', self%cells_first())
    call get(self, job, SCREE_PCA_CUMULATIVE, values)
    call job%report(stat, errmsg)
  end function

  function field_discarded(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    real(real64) :: values
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('discarded', self%cells_first())
    call get(self, job, SCREE_PCA_DISCARDED, values)
    call job%report(stat, errmsg)
  end function

  !> (cells, k): the components, by their name in this field.
  function field_modes(self, stat, errmsg) result(values)
    class(scree_pod), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('modes', self%cells_first())
    call get(self, job, SCREE_PCA_COMPONENTS, values)
    call job%report(stat, errmsg)
  end function
end module
