! The fit of client.c.
program client
  use scree, only: scree_ridge
  implicit none
  type(scree_ridge) :: ridge
  call ridge%fit(reshape([1d0, 2d0, 3d0], [3, 1]), [2d0, 4d0, 6d0], lambda=2d0)
  print '(a, f9.6)', 'slope', ridge%coef()
end program
