! Generated from the C headers by capi/generate_bindings.py. Do not edit.
module scree_mpi_raw
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_funptr, c_int, c_int32_t, c_int64_t, c_ptr
  use scree_raw, only: scree_array
  implicit none

  interface
    integer(c_int32_t) function scree_mpi_options_set_comm_f(options, comm) bind(c)
      import
      type(c_ptr), value :: options
      integer(c_int), value :: comm
    end function
    integer(c_int32_t) function scree_mpi_pca_fit_f(comm, x, components, variance, options, out) bind(c)
      import
      integer(c_int), value :: comm
      type(scree_array), intent(in), optional :: x
      integer(c_int64_t), value :: components
      real(c_double), value :: variance
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_mpi_ridge_fit_f(comm, x, y, lambda, options, out) bind(c)
      import
      integer(c_int), value :: comm
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      real(c_double), value :: lambda
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_mpi_ridge_cv_f(comm, x, y, lambdas, options, out) bind(c)
      import
      integer(c_int), value :: comm
      type(scree_array), intent(in), optional :: x
      type(scree_array), intent(in), optional :: y
      type(scree_array), intent(in), optional :: lambdas
      type(c_ptr), value :: options
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int32_t) function scree_mpi_stream_reduce_f(comm, stream, out) bind(c)
      import
      integer(c_int), value :: comm
      type(c_ptr), value :: stream
      type(c_ptr), intent(out) :: out
    end function
    integer(c_int) function scree_mpi_handle(comm) bind(c)
      import
      type(c_ptr), value :: comm
    end function
  end interface
end module
