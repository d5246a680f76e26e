!> The real32 procedures. Their text is in the include files, which scree_real64 compiles again for its kind.
module scree_real32
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: wp => real32
  use scree_calls, only: c_call, integer_or, scree_progress
  use scree_models, only: look_up, scree_model
  use scree_objects
  use scree_raw, element_type => SCREE_F32
  use scree_pca_base, only: pca_base
  use scree_ridge_base, only: ridge_base
  use scree_stream_base, only: stream_base
  implicit none
  private
  public :: scree_pca, scree_ridge, scree_stream, svd, select_rank, select_columns, ridge_path, ridge_path_vector

  type, abstract, extends(pca_base) :: scree_pca
  contains
    procedure, private :: fit_32 => pca_fit
    generic :: fit => fit_32
    procedure, private :: scores_32 => pca_scores, score_row_32 => pca_score_row
    generic :: scores => scores_32, score_row_32
    procedure, private :: scores_into_32 => pca_scores_into
    procedure, private :: score_row_into_32 => pca_score_row_into
    generic :: scores_into => scores_into_32, score_row_into_32
    procedure, private :: reconstruct_32 => pca_reconstruct, reconstruct_row_32 => pca_reconstruct_row
    generic :: reconstruct => reconstruct_32, reconstruct_row_32
    procedure, private :: reconstruct_into_32 => pca_reconstruct_into
    procedure, private :: reconstruct_row_into_32 => pca_reconstruct_row_into
    generic :: reconstruct_into => reconstruct_into_32, reconstruct_row_into_32
    procedure, private :: distances_32 => pca_distances
    generic :: distances => distances_32
  end type

  type, abstract, extends(ridge_base) :: scree_ridge
  contains
    procedure, private :: fit_32 => ridge_fit
    procedure, private :: fit_vector_32 => ridge_fit_vector
    generic :: fit => fit_32, fit_vector_32
    procedure, private :: cv_32 => ridge_cv
    procedure, private :: cv_vector_32 => ridge_cv_vector
    generic :: cross_validate => cv_32, cv_vector_32
    procedure, private :: predict_32 => ridge_predict, predict_row_32 => ridge_predict_row
    generic :: predict => predict_32, predict_row_32
    procedure, private :: predict_target_32 => ridge_predict_target
    generic :: predict_target => predict_target_32
    procedure, private :: predict_into_32 => ridge_predict_into
    procedure, private :: predict_row_into_32 => ridge_predict_row_into
    procedure, private :: predict_column_into_32 => ridge_predict_column_into
    generic :: predict_into => predict_into_32, predict_row_into_32, predict_column_into_32
    procedure, private :: predict_se_32 => ridge_predict_se, predict_row_se_32 => ridge_predict_row_se
    generic :: predict_se => predict_se_32, predict_row_se_32
    procedure, private :: predict_se_into_32 => ridge_predict_se_into
    procedure, private :: predict_row_se_into_32 => ridge_predict_row_se_into
    generic :: predict_se_into => predict_se_into_32, predict_row_se_into_32
  end type

  type, abstract, extends(stream_base) :: scree_stream
  contains
    procedure, private :: add_32 => stream_add
    procedure, private :: add_vector_32 => stream_add_vector
    generic :: add => add_32, add_vector_32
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
end module
