!> POD of u(cells, snapshots), against its definition and against PCA of the transpose.
program fields
  use, intrinsic :: iso_fortran_env, only: real32, real64
  use checks
  use scree
  implicit none
  integer, parameter :: cells = 50, snapshots = 24, k = 3, land = 7
  real(real64) :: u(cells, snapshots), volume(cells), anomaly(cells, snapshots), mean(cells)

  u = matmul(sample(cells, k, 1), transpose(sample(snapshots, k, 2))) + 1e-3_real64*sample(cells, snapshots, 3)
  volume = [sample(cells, 1, 4)]
  volume(land) = 0
  u(land, :) = 0
  mean = sum(u, 2)/snapshots
  anomaly = u - spread(mean, 2, snapshots)
  u(land, :) = nan
  call test_batch()
  call test_square()
  call test_stream()
  call test_limited_stream()
  call conclude()

contains

  subroutine test_batch()
    type(scree_pod) :: pod
    type(scree_pca) :: pca
    real(real64), allocatable :: modes(:, :), t2(:), q(:)
    real(real64) :: a(k, snapshots), back(cells, snapshots), weighted(cells, k)
    call pod%fit(u, k, cell_weights=volume)
    modes = pod%modes()
    call check(all(shape(modes) == [cells, k]), 'modes are (cells, k)')
    call check(pod%row_count() == snapshots .and. pod%feature_count() == cells, 'the counts')
    call check_near(pod%mean(), mean, 'the mean is over the snapshots')
    weighted = modes*spread(volume, 2, k)
    call check_near([matmul(transpose(weighted), modes)], [identity(k)], 'modes are orthonormal under the weights')
    call pod%scores_into(u, a)
    call check_near([a], [matmul(transpose(weighted), anomaly)], 'scores are (k, snapshots)')
    call check_near([pod%scores(u)], [a], 'scores as a function')
    call check_near(pod%scores(u(:, 5)), a(:, 5), 'the scores of one snapshot')
    call pod%reconstruct_into(a, back)
    call check_near([back], [spread(mean, 2, snapshots) + matmul(modes, a)], 'reconstruct_into')
    call check_near([pod%reconstruct(a), pod%reconstruct(a(:, 5))], [back, back(:, 5)], 'reconstruct')
    call pod%distances(u, t2, q)
    call check_near(q, matmul(volume, (anomaly - matmul(modes, a))**2), 'the distance of each snapshot')
    call check_near([pod%discarded()], [0.0_real64], 'a batch fit discards nothing')

    call pca%from_bytes(pod%to_bytes())
    call check_near([pca%components()], [transpose(modes)], 'a saved POD is a PCA of the transpose')
    call pod%fit(real(u, real32), k, cell_weights=real(volume, real32))
    call check_near(real([pod%modes()], real32), real([modes], real32), 'real32')
  end subroutine

  !> No shape can show a mistaken axis here.
  subroutine test_square()
    type(scree_pod) :: pod
    type(scree_pca) :: pca
    real(real64), target :: square(6, 6)
    real(real64), pointer :: same(:, :)
    integer :: stat
    square = sample(6, 6, 5)
    call pod%fit(square, 2, weights=square(:, 1), scale=.true.)
    call pca%fit(transpose(square), 2, weights=square(:, 1), scale=.true.)
    call check_near([pod%scores(square)], [transpose(pca%scores(transpose(square)))], 'a square field')
    same => square
    call pod%scores_into(square, same(:2, :), stat)
    call check(stat == SCREE_ERROR_OVERLAP, 'a field passes without a copy')
  end subroutine

  subroutine test_stream()
    type(scree_pod_stream) :: history, later
    type(scree_pod) :: pod, batch
    real(real64) :: steps(snapshots)
    steps = [sample(snapshots, 1, 6)]
    call history%create(cells, cell_weights=volume)
    later = history
    call history%add(u(:, 1), weight=steps(1))
    call later%add(u(:, 2:), weights=steps(2:))
    call history%merge(later)
    call pod%fit(history, k)
    call batch%fit(u, k, cell_weights=volume, weights=steps)
    call check_near([pod%modes()], [batch%modes()], 'an ordinary stream is exact')
  end subroutine

  subroutine test_limited_stream()
    type(scree_pod_stream) :: history, resumed
    type(scree_pod) :: pod, batch
    real(real64), allocatable :: lost(:), a(:, :)
    integer :: i
    call history%create(cells, components=k + 1, cell_weights=volume)
    do i = 1, snapshots
      call history%add(u(:, i))
      if (i /= snapshots/2) cycle
      call resumed%from_bytes(history%to_bytes())
      history = resumed
    end do
    call pod%fit(history, k)
    call batch%fit(u, k, cell_weights=volume)
    call check_near(pod%mean(), mean, 'a limited stream keeps the exact mean')
    lost = batch%singular_values()**2 - pod%singular_values()**2
    call check(pod%discarded() > 0, 'a limited stream says what it dropped')
    call check(all(lost > -1e-10_real64 .and. lost <= pod%discarded()), 'that bounds the error of each value')
    a = pod%scores(history)
    call check(all(shape(a) == [k, snapshots]), 'the scores of a stream are (k, snapshots)')
    call check(sum((a - pod%scores(u))**2) <= pod%discarded(), 'they are those of its snapshots, but for that')
  end subroutine
end program
