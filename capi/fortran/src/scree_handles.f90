!> Who frees each C handle.
!>
!> Compilers copy variables without calling defined assignment: for temporaries, for source=, and in gfortran for a
!> component of an assigned structure. So a variable holds no handle, only a ticket that names its value, and a table
!> lists the handles by ticket number and ticket address. A copied ticket has a new address: it frees nothing of the
!> original's, and gets a handle of its own when first used.
module scree_handles
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call
  use scree_raw
  implicit none
  private
  public :: c_functions, ticket, hold, redeem, renumber, copy_ticket, serialise, handle_count

  !> The C functions of one kind of handle. Those of PCA lend their interfaces.
  type :: c_functions
    procedure(scree_pca_copy), pointer, nopass :: copy => null()
    procedure(scree_pca_free), pointer, nopass :: free => null()
    procedure(scree_pca_save), pointer, nopass :: save => null()
    procedure(scree_pca_load), pointer, nopass :: load => null()
    procedure(scree_pca_to_bytes), pointer, nopass :: to_bytes => null()
    procedure(scree_pca_from_bytes), pointer, nopass :: from_bytes => null()
    procedure(scree_pca_get), pointer, nopass :: get => null()
    procedure(scree_pca_route), pointer, nopass :: route => null()
  end type

  !> Entries are reused but never deallocated, so a ticket may look at its own without the lock.
  type :: table_entry
    integer(c_int64_t) :: number = 0 ! 0 when vacant
    integer(c_intptr_t) :: owner = 0
    type(c_ptr) :: handle = c_null_ptr
    procedure(scree_pca_free), pointer, nopass :: free => null()
    type(table_entry), pointer :: next => null()
  end type

  type :: bucket
    type(table_entry), pointer :: first => null()
  end type

  !> Hold it as an allocatable component: gfortran 12 finalises those of a function result, but not the result itself.
  type :: ticket
    integer(c_int64_t) :: number = 0
    !> The value that the last assignment replaced. In a = a(n:1:-1), a later element still has to copy it.
    integer(c_int64_t) :: replaced = 0
    type(table_entry), pointer :: entry => null()
    !> An assigned value in saved form. gfortran assigns to a temporary, and keeps only a copy of its ticket.
    integer(c_int8_t), allocatable :: bytes(:)
  contains
    final :: surrender
  end type

  interface
    integer(c_int) function pthread_mutex_lock(mutex) bind(c)
      import :: c_int, c_int64_t
      integer(c_int64_t), intent(inout) :: mutex(*)
    end function
    integer(c_int) function pthread_mutex_unlock(mutex) bind(c)
      import :: c_int, c_int64_t
      integer(c_int64_t), intent(inout) :: mutex(*)
    end function
  end interface

  integer(c_int64_t), parameter :: bucket_count = 256, any_owner = 0
  type(bucket), target :: table(0:bucket_count - 1)
  integer(c_int64_t), volatile :: last_number = 0
  integer(c_int64_t) :: mutex(8) = 0 ! PTHREAD_MUTEX_INITIALIZER; Fortran has no lock for threads

contains

  subroutine lock()
    if (pthread_mutex_lock(mutex) /= 0) error stop 'scree: could not lock the table of handles'
  end subroutine

  subroutine unlock()
    if (pthread_mutex_unlock(mutex) /= 0) error stop 'scree: could not unlock the table of handles'
  end subroutine

  integer(c_intptr_t) function address(self)
    type(ticket), intent(in), target :: self
    address = transfer(c_loc(self), address)
  end function

  !> The entry of `number` and `owner` in the bucket of `key`, or null. Needs the lock.
  function find(key, number, owner) result(entry)
    integer(c_int64_t), intent(in) :: key, number
    integer(c_intptr_t), intent(in) :: owner
    type(table_entry), pointer :: entry
    entry => table(modulo(key, bucket_count))%first
    do while (associated(entry))
      if (entry%number == number .and. (entry%owner == owner .or. owner == any_owner)) return
      entry => entry%next
    end do
  end function

  !> How many handles are alive. The table keeps them reachable, so a leak checker would not see one that was lost.
  integer function handle_count()
    type(table_entry), pointer :: entry
    integer(c_int64_t) :: key
    handle_count = 0
    call lock()
    do key = 0, bucket_count - 1
      entry => table(key)%first
      do while (associated(entry))
        if (entry%number /= 0) handle_count = handle_count + 1
        entry => entry%next
      end do
    end do
    call unlock()
  end function

  !> Lists `handle` under the ticket's number and address. Needs the lock.
  function enter(self, c, handle) result(entry)
    type(ticket), intent(in) :: self
    type(c_functions), intent(in) :: c
    type(c_ptr), intent(in) :: handle
    type(table_entry), pointer :: entry
    entry => find(self%number, 0_c_int64_t, any_owner)
    if (.not. associated(entry)) then
      allocate (entry)
      entry%next => table(modulo(self%number, bucket_count))%first
      table(modulo(self%number, bucket_count))%first => entry
    end if
    entry%number = self%number
    entry%owner = address(self)
    entry%handle = handle
    entry%free => c%free
  end function

  !> Frees the handle that the ticket has under `number`, if any, unless it is `spared`. Needs the lock.
  subroutine vacate(self, number, spared)
    type(ticket), intent(in) :: self
    integer(c_int64_t), intent(in) :: number
    type(c_ptr), intent(in) :: spared
    type(table_entry), pointer :: entry
    if (number == 0) return
    entry => find(number, number, address(self))
    if (.not. associated(entry)) return
    if (.not. c_associated(entry%handle, spared)) call entry%free(entry%handle)
    entry%number = 0
    entry%handle = c_null_ptr
  end subroutine

  impure elemental subroutine surrender(self)
    type(ticket), intent(inout) :: self
    call lock()
    call vacate(self, self%number, c_null_ptr)
    call vacate(self, self%replaced, c_null_ptr)
    call unlock()
  end subroutine

  !> Makes the ticket the owner of `handle`, as a new value, and frees any other that it had.
  subroutine hold(self, c, handle)
    type(ticket), intent(inout) :: self
    type(c_functions), intent(in) :: c
    type(c_ptr), intent(in) :: handle
    if (allocated(self%bytes)) deallocate (self%bytes)
    call lock()
    call vacate(self, self%number, handle)
    call vacate(self, self%replaced, c_null_ptr)
    last_number = last_number + 1
    self%number = last_number
    self%replaced = 0
    self%entry => enter(self, c, handle)
    call unlock()
  end subroutine

  !> The ticket's own handle; null after a failure.
  subroutine redeem(self, c, job, handle)
    type(ticket), intent(in) :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    type(table_entry), pointer :: entry
    handle = self%entry%handle
    if (self%entry%owner == address(self)) then
      if (self%entry%number == self%number) return
    end if
    call lock()
    entry => find(self%number, self%number, address(self))
    if (associated(entry)) then
      handle = entry%handle
    else
      call duplicate(self, c, job, handle)
      if (c_associated(handle)) entry => enter(self, c, handle)
    end if
    call unlock()
  end subroutine

  !> A new handle to the ticket's value; null after a failure. Needs the lock.
  subroutine duplicate(self, c, job, handle)
    type(ticket), intent(in), target :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    type(table_entry), pointer :: entry
    handle = c_null_ptr
    entry => find(self%number, self%number, any_owner)
    if (associated(entry)) then
      call job%check(c%copy(entry%handle, handle))
    else if (allocated(self%bytes)) then
      call job%check(c%from_bytes(c_loc(self%bytes), size(self%bytes, kind=c_int64_t), handle))
    else
      call job%refuse(SCREE_ERROR_NULL, 'this copy was not made by assignment (source= is one such way), and its '// &
                      'original changed or went before its first use; copy models and streams with =')
    end if
  end subroutine

  !> The ticket's own handle, for a call that changes it. Copies of the ticket must no longer find it.
  subroutine renumber(self, c, job, handle)
    type(ticket), intent(inout) :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    call redeem(self, c, job, handle)
    if (c_associated(handle)) call hold(self, c, handle)
  end subroutine

  !> Assignment, where `from` may be empty (number 0) or may be `to` itself.
  subroutine copy_ticket(to, from, c, job)
    type(ticket), intent(inout), target :: to
    type(ticket), intent(in), target :: from
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr) :: handle
    integer(c_int8_t), allocatable :: bytes(:)
    if (to%number == from%number .and. address(to) == address(from)) return
    handle = c_null_ptr
    call lock()
    if (from%number /= 0) call duplicate(from, c, job, handle)
    if (job%ok()) then
      call vacate(to, to%replaced, c_null_ptr)
      to%replaced = to%number
      to%number = 0
      if (c_associated(handle)) then
        last_number = last_number + 1
        to%number = last_number
        to%entry => enter(to, c, handle)
      end if
    end if
    call unlock()
    if (c_associated(handle)) call serialise(c, handle, job, bytes)
    call move_alloc(bytes, to%bytes)
  end subroutine

  subroutine serialise(c, handle, job, bytes)
    type(c_functions), intent(in) :: c
    type(c_ptr), intent(in) :: handle
    type(c_call), intent(inout) :: job
    integer(c_int8_t), allocatable, target, intent(out) :: bytes(:)
    integer(c_int64_t) :: length
    integer :: failed
    call job%check(c%to_bytes(handle, c_null_ptr, 0_c_int64_t, length))
    if (.not. job%ok()) return
    allocate (bytes(length), stat=failed)
    call job%check_allocation(failed)
    if (job%ok()) call job%check(c%to_bytes(handle, c_loc(bytes), size(bytes, kind=c_int64_t), length))
  end subroutine
end module
