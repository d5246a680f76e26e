!> Gives a C handle the behaviour of a Fortran value.
!>
!> A variable cannot own a handle through defined assignment and a finaliser, because compilers also copy it bit by bit:
!> for temporaries, for source=, and in gfortran 12 as a component of an assigned structure. So the value is a ticket
!> that holds the saved bytes, which any copy duplicates. Handles are listed in a table by the ticket's number and
!> address. A copy has another address: it frees nothing of the original's, and gets its own handle when first used.
module scree_handles
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call
  use scree_raw
  implicit none
  private
  public :: c_functions, ticket, hold, redeem, settle, handle_count

  !> The C functions of one kind of handle. Those of PCA lend their interfaces.
  type :: c_functions
    procedure(scree_pca_copy), pointer, nopass :: copy => null() ! null if handles change, as those of streams do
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
    integer(c_intptr_t) :: owner = 0 ! the address of the ticket
    integer(c_intptr_t) :: original = 0 ! the same, or 0 if that ticket is an unsettled copy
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
    type(table_entry), pointer :: entry => null() ! that of the original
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
  integer(c_int64_t) :: last_number = 0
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

  !> Takes the ticket's handle, if it has one, out of the table, and frees it unless it is `spared`. Needs the lock.
  subroutine vacate(self, spared)
    type(ticket), intent(in) :: self
    type(c_ptr), intent(in) :: spared
    type(table_entry), pointer :: entry
    if (self%number == 0) return
    entry => find(self%number, self%number, address(self))
    if (.not. associated(entry)) return
    if (.not. c_associated(entry%handle, spared)) call entry%free(entry%handle)
    entry%number = 0
    entry%owner = 0
    entry%original = 0
    entry%handle = c_null_ptr
  end subroutine

  impure elemental subroutine surrender(self)
    type(ticket), intent(inout) :: self
    call lock()
    call vacate(self, c_null_ptr)
    call unlock()
  end subroutine

  !> Gives the ticket the value of `handle`, which is new, or is its own after a change. The ticket takes over the
  !> handle; if that fails, the handle is freed and the ticket keeps its earlier value.
  subroutine hold(self, c, job, handle)
    type(ticket), intent(inout) :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(in) :: handle
    integer(c_int8_t), allocatable :: bytes(:)
    call serialise(c, handle, job, bytes)
    call lock()
    call vacate(self, spared=handle)
    if (job%ok()) then
      last_number = last_number + 1
      self%number = last_number
      self%entry => enter(self, c, handle)
      self%entry%original = address(self)
    end if
    call unlock()
    if (job%ok()) call move_alloc(bytes, self%bytes)
    if (.not. job%ok()) call c%free(handle)
  end subroutine

  !> The ticket's own handle; null after a failure.
  subroutine redeem(self, c, job, handle)
    type(ticket), intent(in), target :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    type(table_entry), pointer :: entry
    if (self%entry%original == address(self)) then
      handle = self%entry%handle
      if (self%entry%number == self%number) return
    end if
    call lock()
    entry => find(self%number, self%number, address(self))
    if (associated(entry)) then
      handle = entry%handle
    else
      entry => find(self%number, self%number, any_owner)
      if (associated(entry) .and. associated(c%copy)) then
        call job%check(c%copy(entry%handle, handle))
      else
        call job%check(c%from_bytes(c_loc(self%bytes), size(self%bytes, kind=c_int64_t), handle))
      end if
      if (c_associated(handle)) entry => enter(self, c, handle)
    end if
    call unlock()
  end subroutine

  !> Gives a copied ticket its handle now, while the original's can be shared, and the right to use it without the lock.
  subroutine settle(self, c, job)
    type(ticket), intent(inout) :: self
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(c_ptr) :: handle
    call redeem(self, c, job, handle)
    if (.not. job%ok()) return
    call lock()
    self%entry => find(self%number, self%number, address(self))
    self%entry%original = address(self)
    call unlock()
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
