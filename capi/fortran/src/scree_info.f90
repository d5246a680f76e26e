!> Names and versions as Fortran strings. The module scree gives them their C names, which here are taken.
module scree_info
  use, intrinsic :: iso_c_binding, only: c_int32_t
  use scree_messages, only: copy_c_string
  use scree_raw
  implicit none
  private
  public :: status_name, route_name, library_version, backend_name, backend_version, backend_kernel

contains

  !> The name of a `stat`, such as 'SCREE_ERROR_SHAPE'.
  function status_name(stat) result(name)
    integer, intent(in) :: stat
    character(:), allocatable :: name
    call copy_c_string(scree_status_name(int(stat, c_int32_t)), name)
  end function

  !> 'gesdd', 'gram', 'qr', 'krylov' or 'unknown'.
  function route_name(route) result(name)
    integer, intent(in) :: route
    character(:), allocatable :: name
    call copy_c_string(scree_route_name(int(route, c_int32_t)), name)
  end function

  !> The version of the loaded library, such as '1.1.0'.
  function library_version() result(version)
    character(:), allocatable :: version
    call copy_c_string(scree_version(), version)
  end function

  !> The BLAS in use: 'OpenBLAS', 'FlexiBLAS', 'MKL', 'BLIS' or 'generic'.
  function backend_name() result(name)
    character(:), allocatable :: name
    call copy_c_string(scree_backend_name(), name)
  end function

  function backend_version() result(version)
    character(:), allocatable :: version
    call copy_c_string(scree_backend_version(), version)
  end function

  !> The processor kernel that the BLAS chose.
  function backend_kernel() result(kernel)
    character(:), allocatable :: kernel
    call copy_c_string(scree_backend_kernel(), kernel)
  end function
end module
