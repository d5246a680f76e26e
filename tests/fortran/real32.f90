!> Every feature on real32 data.
program features_real32
  use, intrinsic :: iso_fortran_env, only: int8, real64, wp => real32
  use checks
  use scree
  include 'features.inc'
end program
