! The program of both MPI modules, which differ in the type of `half`.
integer :: rank, ranks, ierror
call MPI_Init(ierror)
call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
call test_collectives(scree_comm(MPI_COMM_WORLD), rank, ranks)
call MPI_Comm_split(MPI_COMM_WORLD, modulo(rank, 2), rank, half, ierror)
call test_collectives(scree_comm(half), rank/2, (ranks + 1 - modulo(rank, 2))/2)
call MPI_Comm_free(half, ierror)
call MPI_Finalize(ierror)
