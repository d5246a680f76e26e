program field
  use scree
  implicit none
  integer, parameter :: cells = 1000, snapshots = 40
  real :: u(cells, snapshots)
  type(scree_pod) :: pod
  integer :: i, t

  do concurrent(i=1:cells, t=1:snapshots)
    u(i, t) = 10 + sin(0.02*i - 0.3*t) ! a travelling wave, which needs two modes
  end do
  call pod%fit(u, variance=0.99)
  print '(a, 2i5)', 'modes: ', shape(pod%modes())
  print '(a, 2i5)', 'scores:', shape(pod%scores(u))
end program
