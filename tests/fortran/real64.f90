!> Every feature on real64 data.
program features_real64
  use, intrinsic :: iso_fortran_env, only: int8, real64, wp => real64
  use checks
  use scree
  include 'features.inc'
end program
