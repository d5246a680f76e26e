!> Without options, a map from rows to rows changes only its result, so it is pure in effect. Its C function cannot be
!> declared so: it returns a status, and a compiler assumes that a pure function writes no memory at all. Hence the one
!> cast below. It is in a submodule because gfortran 12 spoils the .mod file of a module that holds it.
submodule(scree_models) scree_pure_maps
  implicit none

  abstract interface
    pure subroutine pure_map(self, job, map, x, mapped)
      import :: c_call, scree_array, scree_model
      class(scree_model), intent(in), target :: self
      type(c_call), intent(inout) :: job
      integer, intent(in) :: map
      type(scree_array), intent(in) :: x, mapped
    end subroutine
  end interface

  type :: pure_caller
    procedure(pure_map), pointer, nopass :: run
  end type

contains

  subroutine fill_impurely(self, job, map, x, mapped)
    class(scree_model), intent(in), target :: self
    type(c_call), intent(inout) :: job
    integer, intent(in) :: map
    type(scree_array), intent(in) :: x, mapped
    call prefer_huge_pages(mapped)
    call run_map(self, job, map, x, mapped)
  end subroutine

  module procedure fill
    type(c_funptr) :: address
    type(pure_caller) :: caller
    address = c_funloc(fill_impurely)
    caller = transfer(address, caller)
    call caller%run(self, job, map, x, mapped)
  end procedure
end submodule
