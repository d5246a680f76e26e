!> At the optimum, x' (y - prediction) = penalties * coef.
subroutine check_optimum(ridge, penalties, what)
  type(scree_ridge), intent(in) :: ridge
  real(wp), intent(in) :: penalties(p, t)
  character(*), intent(in) :: what
  real(real64) :: fitted(n, t)
  fitted = matmul(real(x, real64), ridge%coef()) + spread(ridge%intercept(), 1, n)
  call check_field([matmul(transpose(real(x, real64)), fitted) + penalties*ridge%coef()], &
                   [matmul(transpose(real(x, real64)), real(y, real64))], what)
end subroutine

subroutine test_ridge_fit()
  type(scree_ridge) :: ridge, single
  real(wp), allocatable :: d(:)
  real(wp) :: expected(n, t), actual(n, t)
  call ridge%fit(x, y, lambda=3.0_wp)
  call check_optimum(ridge, spread(spread(3.0_wp, 1, p), 2, t), 'ridge: normal equations')
  call check(ridge%feature_count() == p .and. ridge%target_count() == t, 'ridge: counts')
  call check_near(real(ridge%lambda(), wp), [3.0_wp, 3.0_wp], 'ridge: lambda')
  call scree_svd(centred, d)
  call check_near(real(ridge%singular_values(), wp), d, 'ridge: singular values')
  call check_near(real([ridge%shrinkage()], wp), [d**2/(d**2 + 3), d**2/(d**2 + 3)], 'ridge: shrinkage')
  call check_near(real(ridge%df(), wp), spread(sum(d**2/(d**2 + 3)), 1, t), 'ridge: df')

  expected = real(matmul(real(x, real64), ridge%coef()) + spread(ridge%intercept(), 1, n), wp)
  call check_near([ridge%predict(x)], [expected], 'predict')
  call check_near(ridge%predict(x(5, :)), expected(5, :), 'predict: one row')
  call check_near(ridge%predict_target(x, 2), expected(:, 2), 'predict_target')
  call ridge%predict_into(x, actual)
  call check_near([actual], [expected], 'predict_into')

  call single%fit(x, y(:, 2), 3.0_wp)
  call check_field([single%coef()], ridge%coef_target(2), 'ridge: a vector y')
  call check_near(single%predict_target(x, 1), expected(:, 2), 'predict_target: the only target')
  call single%predict_into(x, actual(:, 1))
  call check_near(actual(:, 1), expected(:, 2), 'predict_into: a vector for one target')
  call ridge%predict_into(x(5, :), actual(1, :))
  call check_near(actual(1, :), expected(5, :), 'predict_into: one row')
end subroutine

subroutine test_ridge_keywords()
  real(wp), parameter :: factors(p) = [0, 1, 2, 5]
  type(scree_ridge) :: ridge, other
  type(scree_pca) :: pca
  call ridge%fit(x, y, lambdas=[1.0_wp, 9.0_wp])
  call check_optimum(ridge, spread([1.0_wp, 9.0_wp], 1, p), 'ridge: lambdas')
  call ridge%fit(x, y, 2.0_wp, penalty=factors)
  call check_optimum(ridge, spread(2*factors, 2, t), 'ridge: penalty')
  call ridge%fit(x, y, 2.0_wp, scale=.true.)
  call check_optimum(ridge, spread(2*sum(centred**2, 1)/(n - 1), 2, t), 'ridge: scale')
  call ridge%fit(x, y, 2.0_wp, center=.false., solver=SCREE_SOLVER_GESDD, threads=1)
  call check_optimum(ridge, spread(spread(2.0_wp, 1, p), 2, t), 'ridge: center')
  call check(all(abs(ridge%intercept()) <= 0), 'ridge: no intercept')
  call check(ridge%route() == SCREE_ROUTE_GESDD, 'ridge: solver')
  call ridge%fit(x, y, df=2.5_wp)
  call check_near(real(ridge%df(), wp), [2.5_wp, 2.5_wp], 'ridge: a target df')
  call ridge%fit(x, y, 2.0_wp, weights=w)
  call other%fit(x(:n/2, :), y(:n/2, :), 2.0_wp)
  call check_field([ridge%coef()], [other%coef()], 'ridge: weights')
  call ridge%fit(x, y, 0.0_wp, components=2)
  call pca%fit(x, 2)
  call other%fit(pca%scores(x), y, 0.0_wp)
  call check_near([ridge%predict(x)], [other%predict(pca%scores(x))], 'ridge: components')
end subroutine

!> Least squares on one column, where each statistic has a closed form.
subroutine test_ridge_statistics()
  type(scree_ridge) :: ridge
  real(wp) :: residuals(n), hat(n), se(n, 1), sxx, s2
  call ridge%fit(x(:, 3:3), y(:, 1), 0.0_wp, statistics=.true., leverage=.true.)
  residuals = y(:, 1) - ridge%predict_target(x(:, 3:3), 1)
  sxx = sum(centred(:, 3)**2)
  s2 = sum(residuals**2)/(n - 2)
  hat = 1.0_wp/n + centred(:, 3)**2/sxx
  call check_near(real(ridge%residual_variance(), wp), [s2], 'residual_variance')
  call check_near(real(ridge%r2(), wp), [1 - sum(residuals**2)/sum((y(:, 1) - sum(y(:, 1))/n)**2)], 'r2')
  call check_near(real([ridge%coef_se()], wp), [sqrt(s2/sxx)], 'coef_se')
  call check_near(real(ridge%intercept_se(), wp), [sqrt(s2*sum(x(:, 3)**2)/(n*sxx))], 'intercept_se')
  call check_near(real([ridge%leverage()], wp), hat, 'leverage')
  call check_near(real([ridge%loo_residuals()], wp), residuals/(1 - hat), 'loo_residuals')
  call check_near([ridge%predict_se(x(:, 3:3))], sqrt(s2*hat), 'predict_se')
  call check_near(ridge%predict_se(x(9, 3:3)), [sqrt(s2*hat(9))], 'predict_se: one row')
  call ridge%predict_se_into(x(:, 3:3), se)
  call check_near([se], sqrt(s2*hat), 'predict_se_into')
  call ridge%predict_se_into(x(9, 3:3), se(1, :))
  call check_near(se(1, :), [sqrt(s2*hat(9))], 'predict_se_into: one row')
end subroutine

subroutine test_cross_validation()
  real(wp), parameter :: grid(3) = [1000, 1, 30]
  type(scree_ridge) :: loo, other, fixed
  real(real64) :: errors(3, t)
  integer :: i
  call loo%cross_validate(x, y, grid, per_target=.true., leverage=.true.)
  errors = loo%cv_error()
  call check_near(real(loo%cv_lambdas(), wp), grid, 'cv: lambdas')
  call check_near(real(loo%lambda(), wp), grid(minloc(errors, 1)), 'cv: the best is chosen')
  call check_field(minval(errors, 1), sum(loo%loo_residuals()**2, 1)/n, 'cv: leave-one-out')
  call check(all(loo%at_edge() .eqv. minloc(errors, 1) /= 3), 'cv: at_edge')
  call other%cross_validate(x, y, grid, folds=[(i, i=1, n)])
  call check_field([other%cv_error()], [errors], 'cv: a fold for each row')
  call other%cross_validate(x, y, grid, fold_count=n)
  call check_field([other%cv_error()], [errors], 'cv: as many folds as rows')
  call other%cross_validate(x, y, grid, cv=SCREE_CV_FOLDS, seed=1)
  call fixed%cross_validate(x, y, grid, cv=SCREE_CV_FOLDS, seed=2)
  call check(any(abs(other%cv_error() - fixed%cv_error()) > 1e-4), 'cv: seed')

  call other%cross_validate(x, y, grid(3:), cv=SCREE_CV_GCV, scale=.true., weights=w, penalty=x(1, :), &
                            statistics=.true.)
  call fixed%fit(x(:n/2, :), y(:n/2, :), grid(3), scale=.true., penalty=x(1, :), statistics=.true.)
  call check_field([other%coef_se()], [fixed%coef_se()], 'cv: the keywords of a fit')
  call check_field([other%cv_error()], n/2*sum((y(:n/2, :) - fixed%predict(x(:n/2, :)))**2, 1)/ &
                   (n/2 - fixed%df() - 1)**2, 'cv: gcv')
  call other%cross_validate(x, y(:, 1))
  call check(size(other%cv_lambdas()) > 3, 'cv: a search')
  call check(minval(other%cv_error()) <= minval(errors(:, 1)), 'cv: a search beats the grid')
end subroutine

subroutine test_path()
  real(wp), parameter :: grid(3) = [1, 10, 100]
  real(wp), allocatable :: coef(:, :, :), intercept(:, :), df(:), single(:, :), offsets(:)
  type(scree_ridge) :: ridge
  integer :: l
  call scree_ridge_path(x, y, grid, coef, intercept, df, scale=.true., weights=w, penalty=x(1, :))
  call check(all(shape(coef) == [p, t, 3]) .and. all(shape(intercept) == [t, 3]), 'path: shapes')
  do l = 1, 3
    call ridge%fit(x, y, grid(l), scale=.true., weights=w, penalty=x(1, :))
    call check_near([coef(:, :, l), intercept(:, l), df(l), df(l)], &
                    real([ridge%coef(), ridge%intercept(), ridge%df()], wp), 'path: equals each fit')
  end do
  call scree_ridge_path(x, y(:, 2), grid, single, offsets, center=.false., components=2)
  call ridge%fit(x, y(:, 2), grid(2), center=.false., components=2)
  call check_near([single(:, 2), offsets(2)], real([ridge%coef(), ridge%intercept()], wp), 'path: a vector y')
end subroutine
