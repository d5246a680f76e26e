!> What models and streams share. Each is a plain value: its image from C, in an array that Fortran owns. There is no
!> pointer, finaliser or defined assignment, so whatever copies a variable copies the model.
module scree_objects
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int64
  use scree_calls, only: c_call
  use scree_raw
  implicit none
  private
  public :: scree_object, c_functions, sizes, adopt, borrow, check_ready, copy_object, handle_of, measure, sizes_of

  !> The C functions of one kind of handle. Those of PCA lend their interfaces.
  type :: c_functions
    procedure(scree_pca_free), pointer, nopass :: free => null()
    procedure(scree_pca_save), pointer, nopass :: save => null()
    procedure(scree_pca_load), pointer, nopass :: load => null()
    procedure(scree_pca_to_bytes), pointer, nopass :: to_bytes => null()
    procedure(scree_pca_from_bytes), pointer, nopass :: from_bytes => null()
    procedure(scree_pca_to_image), pointer, nopass :: to_image => null()
    procedure(scree_pca_get), pointer, nopass :: get => null()
    procedure(scree_pca_route), pointer, nopass :: route => null()
  end type

  !> Kept beside the image, where pure procedures can read them.
  type :: sizes
    integer(int64) :: rows = 0, features = 0
    integer(int64) :: outputs = 0 ! components or targets
  end type

  type, abstract :: scree_object
    real(c_double), allocatable, private :: image(:)
    type(sizes), private :: known
  contains
    procedure(list_functions), deferred, nopass :: functions
    procedure(read_image_sizes), deferred :: image_sizes
    procedure, nopass :: cells_first
    procedure :: is_ready, row_count, feature_count, memory, clear, save, load, to_bytes, from_bytes
  end type

  abstract interface
    function list_functions() result(c)
      import :: c_functions
      type(c_functions) :: c
    end function

    type(sizes) function read_image_sizes(self)
      import :: scree_object, sizes
      class(scree_object), intent(in), target :: self
    end function
  end interface

contains

  !> Whether the type's matrices have a column for each observation, as u(cells, snapshots) has.
  pure logical function cells_first()
    cells_first = .false.
  end function

  !> Whether it has been fitted, created or loaded.
  elemental logical function is_ready(self)
    class(scree_object), intent(in) :: self
    is_ready = allocated(self%image)
  end function

  pure type(sizes) function sizes_of(self)
    class(scree_object), intent(in) :: self
    sizes_of = self%known
  end function

  !> The rows of positive weight that went in.
  elemental integer(int64) function row_count(self)
    class(scree_object), intent(in) :: self
    row_count = self%known%rows
  end function

  elemental integer function feature_count(self)
    class(scree_object), intent(in) :: self
    feature_count = int(self%known%features)
  end function

  !> The bytes that it holds.
  elemental integer(int64) function memory(self)
    class(scree_object), intent(in) :: self
    memory = 0
    if (self%is_ready()) memory = size(self%image, kind=int64)*(storage_size(self%image)/8)
  end function

  !> Frees its memory now rather than at the end of its scope.
  elemental subroutine clear(self)
    class(scree_object), intent(inout) :: self
    if (self%is_ready()) deallocate (self%image)
    self%known = sizes()
  end subroutine

  pure subroutine check_ready(self, job)
    class(scree_object), intent(in) :: self
    type(c_call), intent(inout) :: job
    if (self%is_ready()) return
    call job%refuse(SCREE_ERROR_NULL, 'the model or stream is empty: fit, create or load it first')
  end subroutine

  !> The image as a handle; null if there is none.
  type(c_ptr) function handle_of(self)
    class(scree_object), intent(in), target :: self
    handle_of = c_null_ptr
    if (self%is_ready()) handle_of = c_loc(self%image)
  end function

  !> The same for a call that needs one; null after a failure.
  subroutine borrow(self, job, handle)
    class(scree_object), intent(in), target :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(out) :: handle
    call check_ready(self, job)
    handle = c_null_ptr
    if (job%ok()) handle = handle_of(self)
  end subroutine

  !> Reads the sizes again, after the image has changed.
  subroutine measure(self)
    class(scree_object), intent(inout), target :: self
    self%known = self%image_sizes()
  end subroutine

  !> Takes the image of the new `handle` of a call that succeeded, and frees the handle. After a failure the object
  !> stays as it was.
  subroutine adopt(self, job, handle)
    class(scree_object), intent(inout) :: self
    type(c_call), intent(inout) :: job
    type(c_ptr), intent(in) :: handle
    type(c_functions) :: c
    integer(int64) :: length, written
    if (.not. job%ok()) return
    c = self%functions()
    call job%check(c%to_image(handle, capacity=0_int64, size=length))
    call resize(self, job, length)
    if (job%ok()) call job%check(c%to_image(handle, self%image, length, written))
    call c%free(handle)
    if (job%ok()) call measure(self)
  end subroutine

  !> Assignment between two objects of one kind, which reports a lack of memory.
  subroutine copy_object(to, job, from)
    class(scree_object), intent(inout) :: to
    type(c_call), intent(inout) :: job
    class(scree_object), intent(in) :: from
    call resize(to, job, size(from%image, kind=int64))
    if (.not. job%ok()) return
    to%image(:) = from%image
    to%known = from%known
  end subroutine

  !> Makes room for another image, in the old array if that has the right size.
  subroutine resize(self, job, length)
    class(scree_object), intent(inout) :: self
    type(c_call), intent(inout) :: job
    integer(int64), intent(in) :: length
    real(c_double), allocatable, target :: image(:)
    integer :: failed
    if (.not. job%ok()) return
    if (self%is_ready()) then
      if (size(self%image, kind=int64) == length) return
    end if
    allocate (image(length), stat=failed)
    call job%check_allocation(failed)
    if (.not. job%ok()) return
    call scree_prefer_huge_pages(c_loc(image), length*c_sizeof(0.0_c_double))
    call move_alloc(image, self%image)
  end subroutine

  subroutine check_path(job, path)
    type(c_call), intent(inout) :: job
    character(*), intent(in) :: path
    if (index(path, c_null_char) > 0) call job%refuse(SCREE_ERROR_VALUE, 'path holds a null character')
  end subroutine

  !> Replaces the file atomically. Trailing blanks in `path` are ignored, as by `open`.
  subroutine save(self, path, stat, errmsg)
    class(scree_object), intent(in), target :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    call job%begin('save')
    c = self%functions()
    call check_path(job, path)
    call borrow(self, job, handle)
    if (job%ok()) call job%check(c%save(handle, trim(path)//c_null_char))
    call job%report(stat, errmsg)
  end subroutine

  subroutine load(self, path, stat, errmsg)
    class(scree_object), intent(inout) :: self
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    call job%begin('load')
    c = self%functions()
    call check_path(job, path)
    if (job%ok()) call job%check(c%load(trim(path)//c_null_char, handle))
    call adopt(self, job, handle)
    call job%report(stat, errmsg)
  end subroutine

  !> The bytes of the file that `save` would write.
  function to_bytes(self, stat, errmsg) result(bytes)
    class(scree_object), intent(in), target :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), allocatable, target :: bytes(:)
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: handle
    integer(int64) :: length
    integer :: failed
    call job%begin('to_bytes')
    c = self%functions()
    call borrow(self, job, handle)
    if (job%ok()) call job%check(c%to_bytes(handle, c_null_ptr, 0_int64, length))
    if (job%ok()) then
      allocate (bytes(length), stat=failed)
      call job%check_allocation(failed)
    end if
    if (job%ok()) call job%check(c%to_bytes(handle, c_loc(bytes), size(bytes, kind=int64), length))
    if (.not. job%ok()) bytes = [integer(c_int8_t) ::]
    call job%report(stat, errmsg)
  end function

  subroutine from_bytes(self, bytes, stat, errmsg)
    class(scree_object), intent(inout) :: self
    integer(c_int8_t), intent(in), target, contiguous :: bytes(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), target :: nothing ! c_loc is not defined for an empty array
    type(c_call) :: job
    type(c_functions) :: c
    type(c_ptr) :: first, handle
    call job%begin('from_bytes')
    c = self%functions()
    first = c_loc(nothing)
    if (size(bytes, kind=int64) > 0) first = c_loc(bytes)
    call job%check(c%from_bytes(first, size(bytes, kind=int64), handle))
    call adopt(self, job, handle)
    call job%report(stat, errmsg)
  end subroutine
end module
