program sparse
  use scree
  implicit none
  integer, target :: offsets(5) = [1, 3, 4, 6, 7], columns(6) = [1, 3, 2, 1, 3, 2]
  real, target :: counts(6) = [4, 1, 3, 5, 2, 2]
  type(scree_matrix) :: x
  type(scree_pca) :: pca
  x = scree_csr(offsets, columns, counts, cols=3)
  call pca%fit(x, components=1)
  print '(*(f6.2))', pca%scores(x)
end program
