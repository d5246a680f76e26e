! Generated from capi/fortran/templates/scree_ridge_models.f90.in by capi/generate_bindings.py. Do not edit.
!> Ridge regression of y(n) or y(n, t) on x(n, p).
module scree_ridge_models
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
  public :: scree_ridge

  type, extends(scree_model) :: scree_ridge
  contains
    procedure, nopass :: functions
    procedure :: image_sizes, target_count
    procedure, private :: fit_r32_vector, fit_r32_matrix, fit_r64_vector, fit_r64_matrix, fit_described_vector, &
        fit_described_matrix, fit_stream
    generic :: fit => fit_r32_vector, fit_r32_matrix, fit_r64_vector, fit_r64_matrix, fit_described_vector, &
        fit_described_matrix, fit_stream
    procedure, private :: cv_r32_vector, cv_r32_matrix, cv_r64_vector, cv_r64_matrix, cv_described_vector, &
        cv_described_matrix, cv_stream
    generic :: cross_validate => cv_r32_vector, cv_r32_matrix, cv_r64_vector, cv_r64_matrix, cv_described_vector, &
        cv_described_matrix, cv_stream
    procedure, private :: predict_r32_vector, predict_r32_matrix, predict_r64_vector, predict_r64_matrix, &
        predict_described_matrix, predict_r32_vector_stat, predict_r32_matrix_stat, predict_r64_vector_stat, &
        predict_r64_matrix_stat, predict_described_matrix_stat
    generic :: predict => predict_r32_vector, predict_r32_matrix, predict_r64_vector, predict_r64_matrix, &
        predict_described_matrix, predict_r32_vector_stat, predict_r32_matrix_stat, predict_r64_vector_stat, &
        predict_r64_matrix_stat, predict_described_matrix_stat
    procedure, private :: predict_into_r32_vector, predict_into_r32_matrix, predict_into_r64_vector, &
        predict_into_r64_matrix, predict_into_described_matrix, predict_one_target_into_r32, &
        predict_one_target_into_r64, predict_one_target_into_described
    generic :: predict_into => predict_into_r32_vector, predict_into_r32_matrix, predict_into_r64_vector, &
        predict_into_r64_matrix, predict_into_described_matrix, predict_one_target_into_r32, &
        predict_one_target_into_r64, predict_one_target_into_described
    procedure, private :: predict_target_r32, predict_target_r64, predict_target_described, predict_target_r32_stat, &
        predict_target_r64_stat, predict_target_described_stat
    generic :: predict_target => predict_target_r32, predict_target_r64, predict_target_described, &
        predict_target_r32_stat, predict_target_r64_stat, predict_target_described_stat
    procedure, private :: predict_se_r32_vector, predict_se_r32_matrix, predict_se_r64_vector, predict_se_r64_matrix, &
        predict_se_described_matrix, predict_se_r32_vector_stat, predict_se_r32_matrix_stat, &
        predict_se_r64_vector_stat, predict_se_r64_matrix_stat, predict_se_described_matrix_stat
    generic :: predict_se => predict_se_r32_vector, predict_se_r32_matrix, predict_se_r64_vector, &
        predict_se_r64_matrix, predict_se_described_matrix, predict_se_r32_vector_stat, predict_se_r32_matrix_stat, &
        predict_se_r64_vector_stat, predict_se_r64_matrix_stat, predict_se_described_matrix_stat
    procedure, private :: predict_se_into_r32_vector, predict_se_into_r32_matrix, predict_se_into_r64_vector, &
        predict_se_into_r64_matrix, predict_se_into_described_matrix
    generic :: predict_se_into => predict_se_into_r32_vector, predict_se_into_r32_matrix, predict_se_into_r64_vector, &
        predict_se_into_r64_matrix, predict_se_into_described_matrix
    procedure, private :: keep_spectrum
    generic :: compute_spectrum => keep_spectrum
    procedure, private :: field_coef
    generic :: coef => field_coef
    procedure, private :: field_intercept
    generic :: intercept => field_intercept
    procedure, private :: field_lambda
    generic :: lambda => field_lambda
    procedure, private :: field_df
    generic :: df => field_df
    procedure, private :: field_shrinkage
    generic :: shrinkage => field_shrinkage
    procedure, private :: field_singular_values
    generic :: singular_values => field_singular_values
    procedure, private :: field_at_edge
    generic :: at_edge => field_at_edge
    procedure, private :: field_cv_lambdas
    generic :: cv_lambdas => field_cv_lambdas
    procedure, private :: field_cv_error
    generic :: cv_error => field_cv_error
    procedure, private :: field_residual_variance
    generic :: residual_variance => field_residual_variance
    procedure, private :: field_r2
    generic :: r2 => field_r2
    procedure, private :: field_coef_se
    generic :: coef_se => field_coef_se
    procedure, private :: field_intercept_se
    generic :: intercept_se => field_intercept_se
    procedure, private :: field_leverage
    generic :: leverage => field_leverage
    procedure, private :: field_loo_residuals
    generic :: loo_residuals => field_loo_residuals
    procedure, private :: field_cv_se
    generic :: cv_se => field_cv_se
    procedure, private :: field_cv_predictions
    generic :: cv_predictions => field_cv_predictions
    procedure, private :: field_residual_df
    generic :: residual_df => field_residual_df
    procedure, private :: field_components
    generic :: components => field_components
    procedure, private :: field_cv_components
    generic :: cv_components => field_cv_components
    procedure, private :: field_centered
    generic :: centered => field_centered
    procedure, private :: field_coef_target
    generic :: coef_target => field_coef_target
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%free => scree_ridge_free
    c%save => scree_ridge_save
    c%load => scree_ridge_load
    c%to_bytes => scree_ridge_to_bytes
    c%from_bytes => scree_ridge_from_bytes
    c%to_image => scree_ridge_to_image
    c%get => scree_ridge_get
    c%route => scree_ridge_route
  end function

  type(sizes) function image_sizes(self)
    class(scree_ridge), intent(in), target :: self
    image_sizes = model_sizes(self, SCREE_RIDGE_ROWS, SCREE_RIDGE_COEF, SCREE_RIDGE_INTERCEPT)
  end function

  elemental integer function target_count(self)
    class(scree_ridge), intent(in) :: self
    type(sizes) :: known
    known = sizes_of(self)
    target_count = int(known%outputs)
  end function

  !> C takes lambda = 0 beside `lambdas` or `df`, so forgetting all three would silently give least squares.
  subroutine read_strength(job, lambda, others, strength)
    type(c_call), intent(inout) :: job
    class(*), intent(in), optional :: lambda
    logical, intent(in) :: others(2) ! whether each is present
    real(real64), intent(out) :: strength
    if (count([present(lambda), others]) /= 1) then
      call job%refuse(SCREE_ERROR_OPTION, 'give exactly one of lambda, lambdas and df')
    end if
    call job%read_real('lambda', lambda, strength)
  end subroutine

  !> Minimises sum(w (y - b - x beta)**2) + lambda |beta|**2.
  recursive subroutine fit_r32_vector(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
      statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, split)
    class(scree_ridge), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real32), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_r32_matrix(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
      statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, split)
    class(scree_ridge), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:, :)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real32), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_r64_vector(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
      statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, split)
    class(scree_ridge), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_r64_matrix(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, components, &
      statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, split)
    class(scree_ridge), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:, :)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_described_vector(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, &
      components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, &
      split)
    class(scree_ridge), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_described_matrix(self, x, y, lambda, lambdas, df, center, scale, weights, penalty, &
      components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, column_weights, spectrum, &
      split)
    class(scree_ridge), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:, :)
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    if (job%proceeds()) then
      call job%check(scree_ridge_fit(job%observations(view(x)), view(y), strength, job%options, handle))
    end if
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine fit_stream(self, stream, lambda, lambdas, df, center, scale, penalty, components, statistics, &
      threads, progress, stat, errmsg, column_weights, spectrum, comm, split)
    class(scree_ridge), intent(inout) :: self
    class(scree_stream), intent(in), target :: stream
    class(*), intent(in), optional :: lambda
    real(real64) :: strength
    type(scree_stream), target :: blank
    type(c_ptr) :: rows, handle
    type(scree_communicator), intent(in), optional :: comm
    real(real64), intent(in), optional, target :: lambdas(:)
    class(*), intent(in), optional :: df
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: spectrum
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('fit', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(lambdas)) call job%set_array(SCREE_OPT_LAMBDAS, view(lambdas))
    if (present(df)) call job%set_real(SCREE_OPT_DF, 'df', df)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(spectrum)) call job%set_flag(SCREE_OPT_SPECTRUM, spectrum)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call read_strength(job, lambda, [present(lambdas), present(df)], strength)
    call borrow_rows(stream, job, blank, rows)
    if (job%proceeds()) call job%check(scree_stream_ridge(rows, strength, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> Fits with the best of `lambdas`, or without them the best in a search.
  recursive subroutine cv_r32_vector(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, &
      weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:)
    real(real32), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine cv_r32_matrix(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, &
      weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(in), target :: y(:, :)
    real(real32), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real32), intent(in), optional, target :: weights(:)
    real(real32), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real32), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine cv_r64_vector(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, &
      weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:)
    real(real64), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine cv_r64_matrix(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, scale, &
      weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(in), target :: y(:, :)
    real(real64), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine cv_described_vector(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, &
      scale, weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:)
    real(real64), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine cv_described_matrix(self, x, y, lambdas, cv, folds, fold_count, seed, per_target, center, &
      scale, weights, penalty, components, statistics, leverage, solver, threads, progress, comm, stat, errmsg, &
      column_weights, one_se, cv_predictions, choose_components, split)
    class(scree_ridge), intent(inout) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(in), target :: y(:, :)
    real(real64), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(c_ptr) :: handle
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(in), optional :: cv
    integer, intent(in), optional, target :: folds(:)
    class(*), intent(in), optional :: fold_count
    class(*), intent(in), optional :: seed
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: weights(:)
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    logical, intent(in), optional :: leverage
    integer, intent(in), optional :: solver
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: one_se
    logical, intent(in), optional :: cv_predictions
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(cv)) call job%set_integer(SCREE_OPT_CV, 'cv', cv)
    if (present(folds)) call job%set_array(SCREE_OPT_FOLDS, view(folds))
    if (present(fold_count)) call job%set_integer(SCREE_OPT_FOLD_COUNT, 'fold_count', fold_count)
    if (present(seed)) call job%set_integer(SCREE_OPT_SEED, 'seed', seed)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(weights)) call job%set_array(SCREE_OPT_WEIGHTS, view(weights))
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(leverage)) call job%set_flag(SCREE_OPT_LEVERAGE, leverage)
    if (present(solver)) call job%set_integer(SCREE_OPT_SOLVER, 'solver', solver)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(one_se)) call job%set_flag(SCREE_OPT_ONE_SE, one_se)
    if (present(cv_predictions)) call job%set_flag(SCREE_OPT_CV_PREDICTIONS, cv_predictions)
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    if (job%proceeds()) call job%check(scree_ridge_cv(job%observations(view(x)), view(y), grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> Chooses by GCV, the one method that needs no second look at the rows.
  recursive subroutine cv_stream(self, stream, lambdas, per_target, center, scale, penalty, components, statistics, &
      threads, progress, stat, errmsg, column_weights, choose_components, comm, split)
    class(scree_ridge), intent(inout) :: self
    class(scree_stream), intent(in), target :: stream
    real(real64), intent(in), optional, target :: lambdas(:)
    type(scree_array), allocatable :: grid
    type(scree_stream), target :: blank
    type(c_ptr) :: rows, handle
    type(scree_communicator), intent(in), optional :: comm
    logical, intent(in), optional :: per_target
    logical, intent(in), optional :: center
    logical, intent(in), optional :: scale
    real(real64), intent(in), optional, target :: penalty(:)
    class(*), intent(in), optional :: components
    logical, intent(in), optional :: statistics
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), intent(in), optional, target :: column_weights(:)
    logical, intent(in), optional :: choose_components
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('cross_validate', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(per_target)) call job%set_flag(SCREE_OPT_PER_TARGET, per_target)
    if (present(center)) call job%set_flag(SCREE_OPT_CENTER, center)
    if (present(scale)) call job%set_flag(SCREE_OPT_SCALE, scale)
    if (present(penalty)) call job%set_array(SCREE_OPT_PENALTY, view(penalty))
    if (present(components)) call job%set_integer(SCREE_OPT_COMPONENTS, 'components', components)
    if (present(statistics)) call job%set_flag(SCREE_OPT_STATISTICS, statistics)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(column_weights)) call job%set_array(SCREE_OPT_COLUMN_WEIGHTS, view(column_weights))
    if (present(choose_components)) call job%set_flag(SCREE_OPT_CHOOSE_COMPONENTS, choose_components)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    if (present(lambdas)) grid = view(lambdas)
    call borrow_rows(stream, job, blank, rows)
    if (job%proceeds()) call job%check(scree_stream_ridge_cv(rows, grid, job%options, handle))
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> The predictions (rows, t) for x(rows, p), or those for one row.
  pure function predict_r32_vector(self, x) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: y(:)
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report()
  end function

  pure function predict_r32_matrix(self, x) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: y(:, :)
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report()
  end function

  pure function predict_r64_vector(self, x) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: y(:)
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report()
  end function

  pure function predict_r64_matrix(self, x) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: y(:, :)
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report()
  end function

  pure function predict_described_matrix(self, x) result(y)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: y(:, :)
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report()
  end function

  function predict_r32_vector_stat(self, x, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: y(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report(stat, errmsg)
  end function

  function predict_r32_matrix_stat(self, x, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: y(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report(stat, errmsg)
  end function

  function predict_r64_vector_stat(self, x, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: y(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report(stat, errmsg)
  end function

  function predict_r64_matrix_stat(self, x, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: y(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report(stat, errmsg)
  end function

  function predict_described_matrix_stat(self, x, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: y(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict', self%cells_first())
    call apply(self, job, to_predictions, x, y)
    call job%report(stat, errmsg)
  end function

  recursive subroutine predict_into_r32_vector(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), intent(inout) :: y(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_predictions, x, y)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_into_r32_matrix(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), intent(inout) :: y(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_predictions, x, y)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_into_r64_vector(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), intent(inout) :: y(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_predictions, x, y)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_into_r64_matrix(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), intent(inout) :: y(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_predictions, x, y)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_into_described_matrix(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), intent(inout) :: y(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_predictions, x, y)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_one_target_into_r32(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in), target :: x(:, :)
    real(real32), intent(inout), target :: y(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call run_map(self, job, to_predictions, view(x), view(y))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_one_target_into_r64(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in), target :: x(:, :)
    real(real64), intent(inout), target :: y(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call run_map(self, job, to_predictions, view(x), view(y))
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_one_target_into_described(self, x, y, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in), target :: x
    real(real64), intent(inout), target :: y(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call run_map(self, job, to_predictions, view(x), view(y))
    call job%finish(stat, errmsg)
  end subroutine

  pure subroutine read_target(self, job, target, column)
    class(scree_ridge), intent(in) :: self
    type(c_call), intent(inout) :: job
    class(*), intent(in) :: target
    integer(int64), intent(out) :: column
    call check_ready(self, job)
    call job%read_integer('target', target, column)
    call job%check_range('target', column, int(self%target_count(), int64))
  end subroutine

  !> The predictions (rows) of one target.
  pure function predict_target_r32(self, x, target) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    class(*), intent(in) :: target
    real(real32), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report()
  end function

  pure function predict_target_r64(self, x, target) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    class(*), intent(in) :: target
    real(real64), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report()
  end function

  pure function predict_target_described(self, x, target) result(y)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    class(*), intent(in) :: target
    real(real64), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report()
  end function

  function predict_target_r32_stat(self, x, target, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    class(*), intent(in) :: target
    real(real32), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report(stat, errmsg)
  end function

  function predict_target_r64_stat(self, x, target, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    class(*), intent(in) :: target
    real(real64), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report(stat, errmsg)
  end function

  function predict_target_described_stat(self, x, target, stat, errmsg) result(y)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    class(*), intent(in) :: target
    real(real64), allocatable :: y(:), all_targets(:, :)
    integer(int64) :: column
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_target', self%cells_first())
    call read_target(self, job, target, column)
    call apply(self, job, to_predictions, x, all_targets)
    call reserve(job, y, [size(all_targets, 1, int64)])
    if (job%ok()) y(:) = all_targets(:, column)
    call job%report(stat, errmsg)
  end function

  !> The standard errors (rows, t) of the predictions, after a fit with `statistics`.
  pure function predict_se_r32_vector(self, x) result(se)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: se(:)
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report()
  end function

  pure function predict_se_r32_matrix(self, x) result(se)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: se(:, :)
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report()
  end function

  pure function predict_se_r64_vector(self, x) result(se)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: se(:)
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report()
  end function

  pure function predict_se_r64_matrix(self, x) result(se)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: se(:, :)
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report()
  end function

  pure function predict_se_described_matrix(self, x) result(se)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: se(:, :)
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report()
  end function

  function predict_se_r32_vector_stat(self, x, stat, errmsg) result(se)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), allocatable :: se(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report(stat, errmsg)
  end function

  function predict_se_r32_matrix_stat(self, x, stat, errmsg) result(se)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), allocatable :: se(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report(stat, errmsg)
  end function

  function predict_se_r64_vector_stat(self, x, stat, errmsg) result(se)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), allocatable :: se(:)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report(stat, errmsg)
  end function

  function predict_se_r64_matrix_stat(self, x, stat, errmsg) result(se)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), allocatable :: se(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report(stat, errmsg)
  end function

  function predict_se_described_matrix_stat(self, x, stat, errmsg) result(se)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), allocatable :: se(:, :)
    integer, intent(out) :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('predict_se', self%cells_first())
    call apply(self, job, to_errors, x, se)
    call job%report(stat, errmsg)
  end function

  recursive subroutine predict_se_into_r32_vector(self, x, se, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:)
    real(real32), intent(inout) :: se(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_se_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_errors, x, se)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_se_into_r32_matrix(self, x, se, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real32), intent(in) :: x(:, :)
    real(real32), intent(inout) :: se(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_se_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_errors, x, se)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_se_into_r64_vector(self, x, se, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:)
    real(real64), intent(inout) :: se(:)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_se_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_errors, x, se)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_se_into_r64_matrix(self, x, se, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    real(real64), intent(in) :: x(:, :)
    real(real64), intent(inout) :: se(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_se_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_errors, x, se)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine predict_se_into_described_matrix(self, x, se, stat, errmsg, threads, progress, comm, split)
    class(scree_ridge), intent(in) :: self
    type(scree_matrix), intent(in) :: x
    real(real64), intent(inout) :: se(:, :)
    type(scree_communicator), intent(in), optional :: comm
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(in), optional :: split
    type(c_call), target :: job
    call job%begin('predict_se_into', self%cells_first())
    if (present(comm)) call job%set_comm(comm)
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    if (present(split)) call job%set_integer(SCREE_OPT_SPLIT, 'split', split)
    call apply_into(self, job, to_errors, x, se)
    call job%finish(stat, errmsg)
  end subroutine

  recursive subroutine with_spectrum(self, job, completed)
    class(scree_ridge), intent(in), target :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: completed
    type(c_ptr) :: handle
    call borrow(self, job, handle)
    if (job%ok()) call job%check(scree_ridge_with_spectrum(handle, job%options, completed))
  end subroutine

  !> Computes df, shrinkage and singular_values once, and drops the matrix that a plain fit keeps for them.
  recursive subroutine keep_spectrum(self, threads, progress, stat, errmsg)
    class(scree_ridge), intent(inout) :: self
    type(c_ptr) :: handle
    class(*), intent(in), optional :: threads
    procedure(scree_progress), optional :: progress
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('compute_spectrum', self%cells_first())
    if (present(threads)) call job%set_integer(SCREE_OPT_THREADS, 'threads', threads)
    if (present(progress)) call job%set_progress(progress)
    call with_spectrum(self, job, handle)
    call adopt(self, job, handle)
    call job%finish(stat, errmsg)
  end subroutine

  !> An image cannot compute a field, so one that a plain fit has put off comes from a `completed` copy. That stays
  !> empty for any other field.
  subroutine complete(self, job, key, completed)
    class(scree_ridge), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer(c_int32_t), intent(in) :: key
    type(scree_ridge), intent(inout) :: completed
    type(scree_array) :: field
    type(c_ptr) :: handle
    if (all(key /= [SCREE_RIDGE_DF, SCREE_RIDGE_SHRINKAGE, SCREE_RIDGE_SINGULAR_VALUES])) return
    if (scree_ridge_get(handle_of(self), key, field) == SCREE_OK) return
    call with_spectrum(self, job, handle)
    call adopt(completed, job, handle)
  end subroutine

  !> The fields of scree.h.
  function field_coef(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('coef', self%cells_first())
    call complete(self, job, SCREE_RIDGE_COEF, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_COEF, values)
    else
      call get(self, job, SCREE_RIDGE_COEF, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_intercept(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('intercept', self%cells_first())
    call complete(self, job, SCREE_RIDGE_INTERCEPT, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_INTERCEPT, values)
    else
      call get(self, job, SCREE_RIDGE_INTERCEPT, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_lambda(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('lambda', self%cells_first())
    call complete(self, job, SCREE_RIDGE_LAMBDA, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_LAMBDA, values)
    else
      call get(self, job, SCREE_RIDGE_LAMBDA, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_df(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('df', self%cells_first())
    call complete(self, job, SCREE_RIDGE_DF, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_DF, values)
    else
      call get(self, job, SCREE_RIDGE_DF, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_shrinkage(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('shrinkage', self%cells_first())
    call complete(self, job, SCREE_RIDGE_SHRINKAGE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_SHRINKAGE, values)
    else
      call get(self, job, SCREE_RIDGE_SHRINKAGE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_singular_values(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('singular_values', self%cells_first())
    call complete(self, job, SCREE_RIDGE_SINGULAR_VALUES, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_SINGULAR_VALUES, values)
    else
      call get(self, job, SCREE_RIDGE_SINGULAR_VALUES, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_at_edge(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    logical, allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('at_edge', self%cells_first())
    call complete(self, job, SCREE_RIDGE_AT_EDGE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_AT_EDGE, values)
    else
      call get(self, job, SCREE_RIDGE_AT_EDGE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_cv_lambdas(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cv_lambdas', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CV_LAMBDAS, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CV_LAMBDAS, values)
    else
      call get(self, job, SCREE_RIDGE_CV_LAMBDAS, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_cv_error(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cv_error', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CV_ERROR, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CV_ERROR, values)
    else
      call get(self, job, SCREE_RIDGE_CV_ERROR, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_residual_variance(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('residual_variance', self%cells_first())
    call complete(self, job, SCREE_RIDGE_RESIDUAL_VARIANCE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_RESIDUAL_VARIANCE, values)
    else
      call get(self, job, SCREE_RIDGE_RESIDUAL_VARIANCE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_r2(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('r2', self%cells_first())
    call complete(self, job, SCREE_RIDGE_R2, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_R2, values)
    else
      call get(self, job, SCREE_RIDGE_R2, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_coef_se(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('coef_se', self%cells_first())
    call complete(self, job, SCREE_RIDGE_COEF_SE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_COEF_SE, values)
    else
      call get(self, job, SCREE_RIDGE_COEF_SE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_intercept_se(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('intercept_se', self%cells_first())
    call complete(self, job, SCREE_RIDGE_INTERCEPT_SE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_INTERCEPT_SE, values)
    else
      call get(self, job, SCREE_RIDGE_INTERCEPT_SE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_leverage(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('leverage', self%cells_first())
    call complete(self, job, SCREE_RIDGE_LEVERAGE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_LEVERAGE, values)
    else
      call get(self, job, SCREE_RIDGE_LEVERAGE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_loo_residuals(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('loo_residuals', self%cells_first())
    call complete(self, job, SCREE_RIDGE_LOO_RESIDUALS, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_LOO_RESIDUALS, values)
    else
      call get(self, job, SCREE_RIDGE_LOO_RESIDUALS, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_cv_se(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cv_se', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CV_SE, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CV_SE, values)
    else
      call get(self, job, SCREE_RIDGE_CV_SE, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_cv_predictions(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:, :)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cv_predictions', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CV_PREDICTIONS, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CV_PREDICTIONS, values)
    else
      call get(self, job, SCREE_RIDGE_CV_PREDICTIONS, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_residual_df(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    real(real64), allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('residual_df', self%cells_first())
    call complete(self, job, SCREE_RIDGE_RESIDUAL_DF, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_RESIDUAL_DF, values)
    else
      call get(self, job, SCREE_RIDGE_RESIDUAL_DF, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_components(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    integer, allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('components', self%cells_first())
    call complete(self, job, SCREE_RIDGE_COMPONENTS, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_COMPONENTS, values)
    else
      call get(self, job, SCREE_RIDGE_COMPONENTS, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_cv_components(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    integer, allocatable :: values(:)
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('cv_components', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CV_COMPONENTS, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CV_COMPONENTS, values)
    else
      call get(self, job, SCREE_RIDGE_CV_COMPONENTS, values)
    end if
    call job%report(stat, errmsg)
  end function

  function field_centered(self, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    logical :: values
    type(scree_ridge) :: completed
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('centered', self%cells_first())
    call complete(self, job, SCREE_RIDGE_CENTERED, completed)
    if (completed%is_ready()) then
      call get(completed, job, SCREE_RIDGE_CENTERED, values)
    else
      call get(self, job, SCREE_RIDGE_CENTERED, values)
    end if
    call job%report(stat, errmsg)
  end function

  !> The coefficients (p) of one target.
  function field_coef_target(self, target, stat, errmsg) result(values)
    class(scree_ridge), intent(in) :: self
    class(*), intent(in) :: target
    real(real64), allocatable :: values(:), all_targets(:, :)
    integer(int64) :: column
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call), target :: job
    call job%begin('coef_target', self%cells_first())
    call read_target(self, job, target, column)
    call get(self, job, SCREE_RIDGE_COEF, all_targets)
    call reserve(job, values, [size(all_targets, 1, int64)])
    if (job%ok()) values(:) = all_targets(:, column)
    call job%report(stat, errmsg)
  end function
end module
