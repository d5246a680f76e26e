subroutine test_svd()
  real(wp), allocatable :: s(:), u(:, :), vt(:, :), leading(:)
  call scree_svd(x, s, u, vt)
  call check(all(shape(u) == [n, p]) .and. all(shape(vt) == [p, p]), 'svd: shapes')
  call check_near([matmul(u*spread(s, 1, n), vt)], [x], 'svd: u s vt is x')
  call check_near([matmul(transpose(u), u)], [real(identity(p), wp)], 'svd: u is orthonormal')
  call scree_svd(x, leading, vt=vt, components=2, solver=SCREE_SOLVER_GESDD, threads=1)
  call check_near(leading, s(:2), 'svd: leading values')
  call check(all(shape(vt) == [2, p]), 'svd: a result of another shape is allocated again')
  deallocate (leading)
  allocate (leading(0:p - 1))
  call scree_svd(transpose(x), leading)
  call check_near(leading, s, 'svd: a transpose has the same values')
  call check(lbound(leading, 1) == 1, 'svd: results count from 1')
end subroutine

subroutine test_selection()
  real(wp), parameter :: s(4) = [4, 2, 1, 1] ! squares reach 16, 20, 21, 22; values reach 4, 6, 7, 8
  real(wp) :: flat(n, p)
  call check(scree_select_rank(s, n, p, 0.7_wp) == 1, 'select_rank: variance')
  call check(scree_select_rank(s, n, p, 0.7_wp, SCREE_RULE_SINGULAR_SUM) == 2, 'select_rank: singular sum')
  call check(scree_select_rank([100, 1, 1, 1]*1.0_wp, n, p, rule=SCREE_RULE_GAVISH_DONOHO) == 1, 'select_rank: noise')
  flat = x
  flat(:, 2) = 7
  flat(:n/2, 4) = 1
  call check(all(scree_select_columns(flat) .eqv. [.true., .false., .true., .true.]), 'select_columns')
  call check(all(scree_select_columns(flat, weights=w) .eqv. [.true., .false., .true., .false.]), &
             'select_columns: weights')
  call check(all(scree_select_columns(x, 0.5_wp) .eqv. sum(centred**2, 1)/(n - 1) > 0.5), 'select_columns: threshold')
end subroutine

!> Each section must give what a contiguous copy of it gives.
subroutine test_sections()
  real(wp), allocatable :: copy(:, :)
  real(wp), target :: padded(2*n, 2*p)
  real(wp), pointer :: odd_rows(:, :)
  type(scree_pca) :: direct, copied
  type(scree_ridge) :: from_sections, from_copies
  integer :: stat
  allocate (copy, source=x(n:1:-3, p:2:-1))
  call direct%fit(x(n:1:-3, p:2:-1), 2)
  call copied%fit(copy, 2)
  call check_field([direct%components()], [copied%components()], 'sections: negative strides')

  padded = -1
  call direct%scores_into(x(n:1:-3, p:2:-1), padded(2:2*size(copy, 1):2, 5:1:-4))
  call check_near([padded(2:2*size(copy, 1):2, 5:1:-4)], [copied%scores(copy)], 'sections: a strided result')
  call check(all(abs(padded(1::2, :) + 1) <= 0) .and. all(abs(padded(:, 2:4) + 1) <= 0), 'sections: gaps are untouched')

  call from_sections%fit(x(n:1:-3, p:2:-1), y(n:1:-3, 2), 1.0_wp, weights=x(n:1:-3, 1))
  call from_copies%fit(copy, [y(n:1:-3, 2)], 1.0_wp, weights=[x(n:1:-3, 1)])
  call check_field([from_sections%coef()], [from_copies%coef()], 'sections: strided vectors')

  ! The library sees an overlap only if neither section was copied on its way.
  odd_rows => padded(1::2, :)
  call direct%scores_into(padded(1::2, 1:3), odd_rows(:, 3:4), stat=stat)
  call check(stat == SCREE_ERROR_OVERLAP, 'sections: matrices pass without a copy')
  call direct%scores_into(padded(1, 1:5:2), odd_rows(1, 5:7:2), stat=stat)
  call check(stat == SCREE_ERROR_OVERLAP, 'sections: rows pass without a copy')
end subroutine
