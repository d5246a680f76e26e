program channel
  use, intrinsic :: iso_fortran_env, only: real64
  use mpi_f08
  use scree
  use scree_mpi
  implicit none
  integer, parameter :: nx = 96, ny = 48, steps = 200, k = 4
  real(real64), parameter :: pi = acos(-1.0_real64), fill_value = 1e20_real64
  real(real64), allocatable :: x(:), y(:), area(:), u(:, :), modes(:, :)
  real(real64) :: a(k, steps)
  type(scree_communicator) :: comm
  type(scree_pod) :: batch, in_situ
  type(scree_pod_stream) :: history
  character(20) :: piece
  integer :: rank, ranks, step, unit, i

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  comm = scree_comm(MPI_COMM_WORLD)
  write (piece, '(a, i0)') 'channel.', rank
  call make_mesh(1 + ny*rank/ranks, ny*(rank + 1)/ranks)

  ! Batch: each rank holds all the snapshots of its own cells.
  allocate (u(size(area), steps))
  do step = 1, steps
    u(:, step) = flow(step)
  end do
  call batch%fit(u, components=k, cell_weights=area, comm=comm)
  call batch%scores_into(u, a, comm=comm)
  if (rank == 0) print '(a, *(f7.4))', 'batch:   shares of the energy', batch%variance_ratio()

  ! In situ: one snapshot at a time, with a checkpoint half way.
  call history%create(size(area), components=10, cell_weights=area, comm=comm)
  do step = 1, steps/2
    call history%add(flow(step), comm=comm)
  end do
  call history%save(trim(piece)//'.scree')
  call history%clear() ! the job could end here, and another begin

  call history%load(trim(piece)//'.scree')
  do step = int(history%row_count()) + 1, steps
    call history%add(flow(step), comm=comm)
  end do
  call in_situ%fit(history, components=k, comm=comm)
  if (rank == 0) then
    print '(a, *(f7.4))', 'in situ: shares of the energy', in_situ%variance_ratio()
    print '(a, f7.4)', 'share that was discarded', in_situ%discarded()/((steps - 1)*in_situ%total_variance())
    print '(a, f7.4)', 'largest difference of the scores', maxval(abs(in_situ%scores(history) - a))
  end if

  modes = batch%modes()
  open (newunit=unit, file=trim(piece)//'.txt', action='write')
  write (unit, '(7es14.5)') (x(i), y(i), area(i), modes(i, :), i=1, size(area))
  close (unit)
  call MPI_Finalize()

contains

  !> This rank's lines of a mesh that is finer near the walls. An island has cells of weight 0.
  subroutine make_mesh(first, last)
    integer, intent(in) :: first, last
    real(real64) :: edge(0:ny)
    integer :: i, j
    edge = [(-cos(pi*j/ny), j=0, ny)]
    x = [((2*pi*(i - 0.5_real64)/nx, i=1, nx), j=first, last)]
    y = [(((edge(j - 1) + edge(j))/2, i=1, nx), j=first, last)]
    area = [((2*pi/nx*(edge(j) - edge(j - 1)), i=1, nx), j=first, last)]
    where (hypot(x - 2, y - 0.3_real64) < 0.4_real64) area = 0
  end subroutine

  !> The solver's part: a mean flow, a pulse that travels along the channel, and a sloshing across it.
  function flow(step)
    integer, intent(in) :: step
    real(real64) :: flow(size(area)), t
    t = 0.1_real64*step
    flow = (1 - y**2)*(1 + exp(3*(cos(x - t) - 1))) + 0.2_real64*sin(pi*y)*cos(2.7_real64*t)
    where (area <= 0) flow = fill_value
  end function
end program
