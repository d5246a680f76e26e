! Generated from capi/fortran/templates/scree.f90.in by capi/generate_bindings.py. Do not edit.
!> Scree for Fortran: SVD, PCA, POD, variance-threshold selection and ridge regression.
!>
!>     type(scree_pca) :: pca
!>     call pca%fit(x, components=2)
!>     scores = pca%scores(x)
module scree
  use scree_calls, only: scree_communicator, scree_progress
  use scree_info, only: scree_status_name => status_name, scree_route_name => route_name, &
                        scree_version => library_version, scree_backend_name => backend_name, &
                        scree_backend_version => backend_version, scree_backend_kernel => backend_kernel
  use scree_pca_models, only: scree_pca, scree_pod
  use scree_procedures, only: scree_svd => svd, scree_select_rank => select_rank, &
                              scree_select_columns => select_columns, scree_ridge_path => ridge_path
  use scree_raw, only: scree_backend_threads, scree_default_threads
  use scree_raw, only: SCREE_VERSION_MAJOR, SCREE_VERSION_MINOR, SCREE_VERSION_PATCH, SCREE_OK, SCREE_ERROR_NULL, &
      SCREE_ERROR_SHAPE, SCREE_ERROR_TYPE, SCREE_ERROR_VALUE, SCREE_ERROR_OPTION, SCREE_ERROR_NOT_FINITE, &
      SCREE_ERROR_OVERLAP, SCREE_ERROR_TOO_LARGE, SCREE_ERROR_MEMORY, SCREE_ERROR_CONVERGENCE, SCREE_ERROR_RANGE, &
      SCREE_ERROR_IO, SCREE_ERROR_FORMAT, SCREE_ERROR_CANCELLED, SCREE_ERROR_RANKS, SCREE_ERROR_INTERNAL, &
      SCREE_ERROR_BACKEND, SCREE_SOLVER_AUTO, SCREE_SOLVER_GESDD, SCREE_CV_LOO, SCREE_CV_GCV, SCREE_CV_FOLDS, &
      SCREE_CV_FORWARD, SCREE_SPLIT_ROWS, SCREE_SPLIT_COLUMNS, SCREE_RULE_VARIANCE, SCREE_RULE_SINGULAR_SUM, &
      SCREE_RULE_ELBOW, SCREE_RULE_GAVISH_DONOHO, SCREE_RULE_MLE, SCREE_ROUTE_GESDD, SCREE_ROUTE_GRAM, SCREE_ROUTE_QR, &
      SCREE_ROUTE_KRYLOV
  use scree_ridge_models, only: scree_ridge
  use scree_streams, only: scree_stream, scree_pod_stream
  use scree_views, only: scree_matrix, scree_dense => in_place, scree_csr => csr, scree_csc => csc
  implicit none
end module
