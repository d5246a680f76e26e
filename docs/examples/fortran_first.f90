program first
  use scree
  implicit none
  real :: x(4, 2) = reshape([1, 2, 3, 4, 2, 3, 7, 8], [4, 2])
  type(scree_pca) :: pca
  call pca%fit(x, components=1)
  print '(*(f6.2))', pca%scores(x)
end program
