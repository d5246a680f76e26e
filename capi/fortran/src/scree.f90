!> Scree for Fortran: SVD, PCA, variance-threshold selection and ridge regression. Rows are observations.
!>
!>     type(scree_pca) :: pca
!>     call pca%fit(x, components=2)
!>     scores = pca%scores(x)
module scree
  use scree_calls, only: scree_progress
  use scree_info, only: scree_status_name => status_name, scree_route_name => route_name, &
                        scree_version => library_version, scree_backend_name => backend_name, &
                        scree_backend_version => backend_version, scree_backend_kernel => backend_kernel
  use scree_objects, only: scree_communicator
  use scree_raw, only: &
    SCREE_VERSION_MAJOR, SCREE_VERSION_MINOR, SCREE_VERSION_PATCH, &
    SCREE_OK, SCREE_ERROR_NULL, SCREE_ERROR_SHAPE, SCREE_ERROR_TYPE, SCREE_ERROR_VALUE, SCREE_ERROR_OPTION, &
    SCREE_ERROR_NOT_FINITE, SCREE_ERROR_OVERLAP, SCREE_ERROR_TOO_LARGE, SCREE_ERROR_MEMORY, SCREE_ERROR_CONVERGENCE, &
    SCREE_ERROR_RANGE, SCREE_ERROR_IO, SCREE_ERROR_FORMAT, SCREE_ERROR_CANCELLED, SCREE_ERROR_RANKS, &
    SCREE_ERROR_INTERNAL, &
    SCREE_SOLVER_AUTO, SCREE_SOLVER_GESDD, SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS, &
    SCREE_RULE_VARIANCE, SCREE_RULE_SINGULAR_SUM, SCREE_RULE_ELBOW, SCREE_RULE_GAVISH_DONOHO, SCREE_RULE_MLE, &
    SCREE_ROUTE_GESDD, SCREE_ROUTE_GRAM, SCREE_ROUTE_QR, SCREE_ROUTE_KRYLOV, &
    scree_backend_threads, scree_default_threads
  use scree_real32, only: svd_32 => svd, rank_32 => select_rank, columns_32 => select_columns, &
                          path_32 => ridge_path, path_vector_32 => ridge_path_vector
  use scree_real64, only: svd_64 => svd, rank_64 => select_rank, columns_64 => select_columns, &
                          path_64 => ridge_path, path_vector_64 => ridge_path_vector, &
                          scree_pca, scree_ridge, scree_stream
  implicit none
  private :: svd_32, svd_64, rank_32, rank_64, columns_32, columns_64, path_32, path_64, path_vector_32, path_vector_64

  interface scree_svd
    module procedure svd_32, svd_64
  end interface

  interface scree_select_rank
    module procedure rank_32, rank_64
  end interface

  interface scree_select_columns
    module procedure columns_32, columns_64
  end interface

  interface scree_ridge_path
    module procedure path_32, path_64, path_vector_32, path_vector_64
  end interface
end module
