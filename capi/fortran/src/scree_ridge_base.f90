!> The part of a ridge model that does not depend on the kind of the data.
module scree_ridge_base
  use, intrinsic :: iso_c_binding
  use scree_handles, only: c_functions
  use scree_models
  use scree_raw
  implicit none
  private
  public :: ridge_base

  type, abstract, extends(scree_model) :: ridge_base
  contains
    procedure, nopass :: functions
    procedure :: feature_count, target_count, coef, coef_target, intercept, lambda, df, shrinkage, singular_values
    procedure :: at_edge, cv_lambdas, cv_error
    procedure :: residual_variance, r2, coef_se, intercept_se, leverage, loo_residuals
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%copy => scree_ridge_copy
    c%free => scree_ridge_free
    c%save => scree_ridge_save
    c%load => scree_ridge_load
    c%to_bytes => scree_ridge_to_bytes
    c%from_bytes => scree_ridge_from_bytes
    c%get => scree_ridge_get
    c%route => scree_ridge_route
  end function

  integer function feature_count(self)
    class(ridge_base), intent(in) :: self
    feature_count = field_extent(self, SCREE_RIDGE_COEF)
  end function

  integer function target_count(self)
    class(ridge_base), intent(in) :: self
    target_count = field_extent(self, SCREE_RIDGE_INTERCEPT)
  end function

  !> (p, t), in the caller's units.
  function coef(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_COEF, values, stat, errmsg)
  end function

  !> (p), for one target.
  function coef_target(self, target, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(in) :: target
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_COEF, values, stat, errmsg, target)
  end function

  !> (t), zeros without centring.
  function intercept(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_INTERCEPT, values, stat, errmsg)
  end function

  !> (t), as given or as chosen.
  function lambda(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_LAMBDA, values, stat, errmsg)
  end function

  !> (t), the sum of the shrinkage factors.
  function df(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_DF, values, stat, errmsg)
  end function

  !> (m, t), d**2 / (d**2 + lambda).
  function shrinkage(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_SHRINKAGE, values, stat, errmsg)
  end function

  !> (m), d.
  function singular_values(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_SINGULAR_VALUES, values, stat, errmsg)
  end function

  !> (t), whether cross-validation chose the least or the greatest lambda that it tried.
  function at_edge(self, stat, errmsg)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    logical, allocatable :: at_edge(:)
    real(c_double), allocatable :: flags(:)
    call get_column(self, SCREE_RIDGE_AT_EDGE, flags, stat, errmsg)
    at_edge = flags > 0
  end function

  !> (L), the values that cross-validation tried.
  function cv_lambdas(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_CV_LAMBDAS, values, stat, errmsg)
  end function

  !> (L, t), sum(w e**2) / sum(w).
  function cv_error(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_CV_ERROR, values, stat, errmsg)
  end function

  !> (t), after a fit with `statistics`, as are the next three.
  function residual_variance(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_RESIDUAL_VARIANCE, values, stat, errmsg)
  end function

  !> (t), the share of variance explained.
  function r2(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_R2, values, stat, errmsg)
  end function

  !> (p, t), standard errors.
  function coef_se(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_COEF_SE, values, stat, errmsg)
  end function

  !> (t), standard errors.
  function intercept_se(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_RIDGE_INTERCEPT_SE, values, stat, errmsg)
  end function

  !> (rows, t), after a fit with `leverage`, as is the next.
  function leverage(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_LEVERAGE, values, stat, errmsg)
  end function

  !> (rows, t), y minus its prediction by the fit without that row.
  function loo_residuals(self, stat, errmsg) result(values)
    class(ridge_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_RIDGE_LOO_RESIDUALS, values, stat, errmsg)
  end function
end module
