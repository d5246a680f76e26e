!> Who frees each C handle.
!>
!> Defined assignment and a finaliser are not enough, because compilers also copy a variable bit by bit: for source=,
!> for temporaries, and in gfortran for a component of an assigned structure. So a variable holds only a ticket that
!> names its value, and a table lists the handles by ticket number and ticket address. A copied ticket has another
!> address: it frees nothing of the original's, and gets a handle of its own when first used.
module scree_handles
  use, intrinsic :: iso_c_binding
  use scree_calls, only: c_call
  use scree_raw
  implicit none
  private
  public :: c_functions, ticket, hold, redeem, copy_ticket, serialise, handle_count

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

  !> Hold it as an allocatable component: gfortran 12 finalises those of a function result, but not the result itself.
  type :: ticket
    integer(c_int64_t) :: number = 0
    logical :: is_blank = .true.
    type(table_entry), pointer :: entry => null() ! that of the original
    !> An assigned value in saved form. gfortran assigns a component to a temporary, and keeps only a copy of that.
    integer(c_int8_t), allocatable :: bytes(:)
  contains
    final :: surrender
  end type

  !> Entries are reused but never deallocated, so a ticket may look at its own without the lock.
  type :: table_entry
    integer(c_int64_t) :: number = 0 ! 0 when vacant
    integer(c_intptr_t) :: owner = 0 ! the address of the ticket
    integer(c_intptr_t) :: original = 0 ! the same, or 0 if that ticket is a bitwise copy
    type(c_ptr) :: handle = c_null_ptr
    procedure(scree_pca_free), pointer, nopass :: free => null()
    !> The ticket that an assignment replaced with this one. In a = a(n:1:-1), a later element has yet to read it.
    type(ticket), allocatable :: replaced
    type(table_entry), pointer :: next => null()
  end type

  type :: bucket
    type(table_entry), pointer :: first => null()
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

  !> Takes the ticket's handle, if it has one, out of the table, and frees it unless it is `spared`.
  recursive subroutine vacate(self, spared)
    type(ticket), intent(in) :: self
    type(c_ptr), intent(in) :: spared
    type(table_entry), pointer :: entry
    type(ticket), allocatable :: replaced ! finalised on return, outside the lock
    if (self%number == 0) return
    call lock()
    entry => find(self%number, self%number, address(self))
    if (associated(entry)) then
      if (.not. c_associated(entry%handle, spared)) call entry%free(entry%handle)
      call move_alloc(entry%replaced, replaced)
      entry%number = 0
      entry%owner = 0
      entry%original = 0
      entry%handle = c_null_ptr
    end if
    call unlock()
  end subroutine

  impure elemental subroutine surrender(self)
    type(ticket), intent(inout) :: self
    call vacate(self, c_null_ptr)
  end subroutine

  !> Makes `handle` the ticket's new value, which its copies will not find. The handle is new, or the ticket's own.
  subroutine hold(self, c, handle)
    type(ticket), intent(inout) :: self
    type(c_functions), intent(in) :: c
    type(c_ptr), intent(in) :: handle
    call vacate(self, spared=handle)
    if (allocated(self%bytes)) deallocate (self%bytes)
    self%is_blank = .not. c_associated(handle)
    call lock()
    last_number = last_number + 1
    self%number = last_number
    self%entry => enter(self, c, handle)
    self%entry%original = address(self)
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
      call job%refuse(SCREE_ERROR_NULL, 'this model or stream was copied by source= or with a structure that holds '// &
                      'it, and its original changed or went before its first use; assign the model itself with =')
    end if
  end subroutine

  !> The ticket's own handle; null after a failure.
  subroutine redeem(self, c, job, handle)
    type(ticket), intent(in) :: self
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
      call duplicate(self, c, job, handle)
      if (c_associated(handle)) entry => enter(self, c, handle)
    end if
    call unlock()
  end subroutine

  !> Assignment. `from` may be blank, and may be `to` itself.
  subroutine copy_ticket(to, from, c, job)
    type(ticket), allocatable, intent(inout) :: to
    type(ticket), intent(in) :: from
    type(c_functions), intent(in) :: c
    type(c_call), intent(inout) :: job
    type(ticket), allocatable :: copy, stale ! stale is finalised on return, outside the lock
    type(table_entry), pointer :: entry
    type(c_ptr) :: handle
    handle = c_null_ptr
    call lock()
    if (.not. from%is_blank) call duplicate(from, c, job, handle)
    call unlock()
    allocate (copy)
    call hold(copy, c, handle)
    if (allocated(from%bytes)) then
      copy%bytes = from%bytes
    else if (.not. copy%is_blank) then
      call serialise(c, handle, job, copy%bytes)
    end if
    call lock()
    if (allocated(to)) then
      entry => find(to%number, to%number, address(to))
      if (associated(entry)) call move_alloc(entry%replaced, stale)
      call move_alloc(to, copy%entry%replaced)
    end if
    call unlock()
    call move_alloc(copy, to)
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
