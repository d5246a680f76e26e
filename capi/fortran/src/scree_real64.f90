!> The real64 procedures. Each type extends its real32 namesake, so that its generic bindings take both kinds.
module scree_real64
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: wp => real64
  use scree_calls, only: c_call, integer_or, scree_progress
  use scree_models, only: look_up, scree_model
  use scree_objects
  use scree_raw, element_type => SCREE_F64
  use scree_real32, only: pca_real32 => scree_pca, ridge_real32 => scree_ridge, stream_real32 => scree_stream
  implicit none
  private
  public :: scree_pca, scree_ridge, scree_stream, svd, select_rank, select_columns, ridge_path, ridge_path_vector

  type, extends(pca_real32) :: scree_pca
  contains
    procedure, private :: pca_assign
    generic :: assignment(=) => pca_assign
    procedure, private :: fit_64 => pca_fit, fit_stream => pca_fit_stream
    generic :: fit => fit_64, fit_stream
    procedure :: truncate => pca_truncate
    procedure, private :: scores_64 => pca_scores, score_row_64 => pca_score_row
    generic :: scores => scores_64, score_row_64
    procedure, private :: scores_into_64 => pca_scores_into
    procedure, private :: score_row_into_64 => pca_score_row_into
    generic :: scores_into => scores_into_64, score_row_into_64
    procedure, private :: reconstruct_64 => pca_reconstruct, reconstruct_row_64 => pca_reconstruct_row
    generic :: reconstruct => reconstruct_64, reconstruct_row_64
    procedure, private :: reconstruct_into_64 => pca_reconstruct_into
    procedure, private :: reconstruct_row_into_64 => pca_reconstruct_row_into
    generic :: reconstruct_into => reconstruct_into_64, reconstruct_row_into_64
    procedure, private :: distances_64 => pca_distances
    generic :: distances => distances_64
  end type

  type, extends(ridge_real32) :: scree_ridge
  contains
    procedure, private :: ridge_assign
    generic :: assignment(=) => ridge_assign
    procedure, private :: fit_64 => ridge_fit, fit_stream => ridge_fit_stream
    procedure, private :: fit_vector_64 => ridge_fit_vector
    generic :: fit => fit_64, fit_stream, fit_vector_64
    procedure, private :: cv_64 => ridge_cv, cv_stream => ridge_cv_stream
    procedure, private :: cv_vector_64 => ridge_cv_vector
    generic :: cross_validate => cv_64, cv_stream, cv_vector_64
    procedure, private :: predict_64 => ridge_predict, predict_row_64 => ridge_predict_row
    generic :: predict => predict_64, predict_row_64
    procedure, private :: predict_target_64 => ridge_predict_target
    generic :: predict_target => predict_target_64
    procedure, private :: predict_into_64 => ridge_predict_into
    procedure, private :: predict_row_into_64 => ridge_predict_row_into
    procedure, private :: predict_column_into_64 => ridge_predict_column_into
    generic :: predict_into => predict_into_64, predict_row_into_64, predict_column_into_64
    procedure, private :: predict_se_64 => ridge_predict_se, predict_row_se_64 => ridge_predict_row_se
    generic :: predict_se => predict_se_64, predict_row_se_64
    procedure, private :: predict_se_into_64 => ridge_predict_se_into
    procedure, private :: predict_row_se_into_64 => ridge_predict_row_se_into
    generic :: predict_se_into => predict_se_into_64, predict_row_se_into_64
  end type

  type, extends(stream_real32) :: scree_stream
  contains
    procedure, private :: stream_assign
    generic :: assignment(=) => stream_assign
    procedure, private :: add_64 => stream_add
    procedure, private :: add_vector_64 => stream_add_vector
    generic :: add => add_64, add_vector_64
  end type

contains

  include 'scree_arrays.inc'
  include 'scree_apply.inc'
  include 'scree_svd.inc'
  include 'scree_pca.inc'
  include 'scree_ridge.inc'
  include 'scree_predict.inc'
  include 'scree_stream.inc'
  include 'scree_one_target.inc'
  include 'scree_stream_fits.inc'

  ! These belong to the final types: gfortran overlooks an inherited assignment in a component.

  impure elemental subroutine pca_assign(to, from)
    class(scree_pca), intent(inout) :: to
    type(scree_pca), intent(in) :: from
    call copy_object(to, from)
  end subroutine

  impure elemental subroutine ridge_assign(to, from)
    class(scree_ridge), intent(inout) :: to
    type(scree_ridge), intent(in) :: from
    call copy_object(to, from)
  end subroutine

  impure elemental subroutine stream_assign(to, from)
    class(scree_stream), intent(inout) :: to
    type(scree_stream), intent(in) :: from
    call copy_object(to, from)
  end subroutine
end module
