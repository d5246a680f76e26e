!> The part of a PCA model that does not depend on the kind of the data.
module scree_pca_base
  use, intrinsic :: iso_c_binding
  use scree_handles, only: c_functions
  use scree_models
  use scree_raw
  implicit none
  private
  public :: pca_base

  type, abstract, extends(scree_model) :: pca_base
  contains
    procedure, nopass :: functions
    procedure :: component_count, feature_count
    procedure :: components => loadings, singular_values, variance => variances, variance_ratio, cumulative
    procedure :: mean, scale => scales, total_variance
  end type

contains

  function functions() result(c)
    type(c_functions) :: c
    c%copy => scree_pca_copy
    c%free => scree_pca_free
    c%save => scree_pca_save
    c%load => scree_pca_load
    c%to_bytes => scree_pca_to_bytes
    c%from_bytes => scree_pca_from_bytes
    c%get => scree_pca_get
    c%route => scree_pca_route
  end function

  integer function component_count(self)
    class(pca_base), intent(in) :: self
    component_count = field_extent(self, SCREE_PCA_VARIANCE)
  end function

  integer function feature_count(self)
    class(pca_base), intent(in) :: self
    feature_count = field_extent(self, SCREE_PCA_MEAN)
  end function

  !> (k, p), with orthonormal rows.
  function loadings(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:, :)
    call get_matrix(self, SCREE_PCA_COMPONENTS, values, stat, errmsg)
  end function

  !> (k), largest first.
  function singular_values(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_SINGULAR_VALUES, values, stat, errmsg)
  end function

  !> (k), the variance of each component.
  function variances(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_VARIANCE, values, stat, errmsg)
  end function

  !> (k), shares of the total variance.
  function variance_ratio(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_VARIANCE_RATIO, values, stat, errmsg)
  end function

  !> (k), the running sum of the shares; (m) after a fit with `curve`.
  function cumulative(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_CUMULATIVE, values, stat, errmsg)
  end function

  !> (p), zeros without centring.
  function mean(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_MEAN, values, stat, errmsg)
  end function

  !> (p), ones without scaling.
  function scales(self, stat, errmsg) result(values)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_SCALE, values, stat, errmsg)
  end function

  real(c_double) function total_variance(self, stat, errmsg)
    class(pca_base), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable :: values(:)
    call get_column(self, SCREE_PCA_TOTAL_VARIANCE, values, stat, errmsg)
    total_variance = sum(values) ! of one value, or of none after a failure
  end function
end module
