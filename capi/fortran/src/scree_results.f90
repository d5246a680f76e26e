! Generated from capi/fortran/templates/scree_results.f90.in by capi/generate_bindings.py. Do not edit.
!> The arrays that a call allocates for its results.
module scree_results
  use, intrinsic :: iso_fortran_env, only: int64, real32, real64
  use scree_calls, only: c_call
  use scree_raw, only: SCREE_F32, scree_array, scree_prefer_huge_pages
  use scree_views, only: view
  implicit none
  private
  public :: reserve, offer, prefer_huge_pages

  interface reserve
    module procedure reserve_matrix_r32, reserve_matrix_r64, reserve_vector_r32, reserve_vector_r64
  end interface

  interface offer
    module procedure offer_r32_vector, offer_r32_matrix, offer_r64_vector, offer_r64_matrix
  end interface

contains

  !> Gives a result its shape, keeping its memory if it has that shape already. It is empty once the call has failed.
  pure subroutine reserve_matrix_r32(job, array, extents)
    type(c_call), intent(inout) :: job
    real(real32), allocatable, intent(inout) :: array(:, :)
    integer(int64), intent(in) :: extents(2)
    integer :: failed
    if (allocated(array)) then
      if (job%ok() .and. all(lbound(array) == 1 .and. shape(array, int64) == extents)) return
      deallocate (array)
    end if
    failed = 0
    if (job%ok()) allocate (array(extents(1), extents(2)), stat=failed)
    call job%check_allocation(failed)
    if (.not. job%ok()) allocate (array(0, 0))
  end subroutine

  pure subroutine reserve_matrix_r64(job, array, extents)
    type(c_call), intent(inout) :: job
    real(real64), allocatable, intent(inout) :: array(:, :)
    integer(int64), intent(in) :: extents(2)
    integer :: failed
    if (allocated(array)) then
      if (job%ok() .and. all(lbound(array) == 1 .and. shape(array, int64) == extents)) return
      deallocate (array)
    end if
    failed = 0
    if (job%ok()) allocate (array(extents(1), extents(2)), stat=failed)
    call job%check_allocation(failed)
    if (.not. job%ok()) allocate (array(0, 0))
  end subroutine

  !> A vector stands for a matrix of one row or one column.
  pure subroutine reserve_vector_r32(job, array, extents)
    type(c_call), intent(inout) :: job
    real(real32), allocatable, intent(inout) :: array(:)
    integer(int64), intent(in) :: extents(:)
    integer :: failed
    if (allocated(array)) then
      if (job%ok() .and. lbound(array, 1) == 1 .and. size(array, kind=int64) == product(extents)) return
      deallocate (array)
    end if
    failed = 0
    if (job%ok()) allocate (array(product(extents)), stat=failed)
    call job%check_allocation(failed)
    if (.not. job%ok()) allocate (array(0))
  end subroutine

  pure subroutine reserve_vector_r64(job, array, extents)
    type(c_call), intent(inout) :: job
    real(real64), allocatable, intent(inout) :: array(:)
    integer(int64), intent(in) :: extents(:)
    integer :: failed
    if (allocated(array)) then
      if (job%ok() .and. lbound(array, 1) == 1 .and. size(array, kind=int64) == product(extents)) return
      deallocate (array)
    end if
    failed = 0
    if (job%ok()) allocate (array(product(extents)), stat=failed)
    call job%check_allocation(failed)
    if (.not. job%ok()) allocate (array(0))
  end subroutine

  !> Reserves a result and describes it. The description of one that is not offered stays unallocated, and so reaches C
  !> as NULL.
  subroutine offer_r32_vector(job, array, extents, description)
    type(c_call), intent(inout) :: job
    real(real32), allocatable, intent(inout), target :: array(:)
    integer(int64), intent(in) :: extents(:)
    type(scree_array), allocatable, intent(out) :: description
    call reserve(job, array, extents)
    description = view(array)
    call prefer_huge_pages(description)
  end subroutine

  subroutine offer_r32_matrix(job, array, extents, description)
    type(c_call), intent(inout) :: job
    real(real32), allocatable, intent(inout), target :: array(:, :)
    integer(int64), intent(in) :: extents(:)
    type(scree_array), allocatable, intent(out) :: description
    call reserve(job, array, extents)
    description = view(array)
    call prefer_huge_pages(description)
  end subroutine

  subroutine offer_r64_vector(job, array, extents, description)
    type(c_call), intent(inout) :: job
    real(real64), allocatable, intent(inout), target :: array(:)
    integer(int64), intent(in) :: extents(:)
    type(scree_array), allocatable, intent(out) :: description
    call reserve(job, array, extents)
    description = view(array)
    call prefer_huge_pages(description)
  end subroutine

  subroutine offer_r64_matrix(job, array, extents, description)
    type(c_call), intent(inout) :: job
    real(real64), allocatable, intent(inout), target :: array(:, :)
    integer(int64), intent(in) :: extents(:)
    type(scree_array), allocatable, intent(out) :: description
    call reserve(job, array, extents)
    description = view(array)
    call prefer_huge_pages(description)
  end subroutine

  subroutine prefer_huge_pages(reserved)
    type(scree_array), intent(in) :: reserved
    call scree_prefer_huge_pages(reserved%data, reserved%rows*reserved%cols*merge(4, 8, reserved%type == SCREE_F32))
  end subroutine
end module
