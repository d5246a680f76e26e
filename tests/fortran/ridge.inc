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
  call check(ridge%centered(), 'ridge: centered')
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
  call check(.not. ridge%centered(), 'ridge: not centered')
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
  call check_near(real(ridge%residual_df(), wp), [real(n - 2, wp)], 'residual_df')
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

subroutine test_choosing()
  real(wp), parameter :: grid(4) = [1, 3, 10, 30]
  type(scree_ridge) :: ridge, past
  real(real64), allocatable :: errors(:, :), se(:, :), held_out(:, :), squares(:)
  integer :: best, i
  call ridge%cross_validate(x, y(:, 1), grid, one_se=.true., cv_predictions=.true.)
  errors = ridge%cv_error()
  se = ridge%cv_se()
  best = minloc(errors(:, 1), 1)
  call check_near(real(ridge%lambda(), wp), [maxval(grid, errors(:, 1) <= errors(best, 1) + se(best, 1))], 'cv: one_se')
  best = minloc(abs(grid - sum(ridge%lambda())), 1)
  held_out = ridge%cv_predictions()
  squares = (y(:, 1) - held_out(:, 1))**2
  call check_field(errors(best, :), [sum(squares)/n], 'cv: predictions')
  call check_field(se(best, :), [sqrt(sum((squares - errors(best, 1))**2)/(n*(n - 1)))], 'cv: standard error')

  call ridge%cross_validate(x, y, grid(:1), cv=SCREE_CV_FORWARD, folds=[(merge(1, 2, i <= 30), i=1, n)])
  call past%fit(x(:30, :), y(:30, :), grid(1))
  call check_near(real([ridge%cv_error()], wp), sum((y(31:, :) - past%predict(x(31:, :)))**2, 1)/(n - 30), &
                  'cv: forward')

  call ridge%cross_validate(x, y(:, 1), components=3, choose_components=.true.)
  call check(all(ridge%cv_components() == [1, 2, 3]), 'cv: the numbers of components')
  call check(all(ridge%components() == minloc(ridge%cv_error(), 1)), 'cv: the best number of components')
end subroutine

subroutine test_column_weights()
  real(wp), parameter :: volume(p) = [1, 2, 4, 8], mask(p) = [1, 0, 1, 1]
  real(wp), allocatable :: s(:), coef(:, :, :)
  real(wp) :: holed(n, p)
  type(scree_pca) :: pca
  type(scree_ridge) :: ridge, other
  type(scree_stream) :: stream
  call pca%fit(x, column_weights=volume)
  call scree_svd(centred*spread(sqrt(volume), 1, n), s)
  call check_near(real(pca%singular_values(), wp), s, 'column weights: pca')
  call ridge%fit(x, y, 2, column_weights=volume)
  call check_optimum(ridge, spread(2/volume, 2, t), 'column weights: ridge')
  call other%cross_validate(x, y, [2.0_wp], column_weights=volume)
  call check_field([other%coef()], [ridge%coef()], 'column weights: cross-validation')
  call scree_ridge_path(x, y, [2.0_wp], coef, column_weights=volume)
  call check_near([coef], real([ridge%coef()], wp), 'column weights: path')
  call stream%create(p, t, column_weights=real(volume, real64))
  call stream%add(x, y)
  call other%fit(stream, 2)
  call check_field([other%coef()], [ridge%coef()], 'column weights: stream')

  holed = x
  holed(:, 2) = real(nan, wp)
  call ridge%fit(holed, y, 2, column_weights=mask)
  call other%fit(x(:, [1, 3, 4]), y, 2)
  call check_near([ridge%predict(holed)], [other%predict(x(:, [1, 3, 4]))], 'mask: a column is never read')
  call check(all(scree_select_columns(holed, column_weights=mask) .eqv. mask > 0), 'mask: select_columns')
end subroutine

subroutine test_spectrum()
  integer, parameter :: wide = 40
  type(scree_ridge) :: plain, completed, lean
  real(wp) :: tall(400, wide)
  tall = real(sample(400, wide, 4), wp)
  call plain%fit(tall, sum(tall, 2), 1)
  call lean%fit(tall, sum(tall, 2), 1, spectrum=.false.)
  completed = plain
  call completed%compute_spectrum(threads=1)
  call check_field([completed%df(), completed%singular_values()], [plain%df(), plain%singular_values()], 'spectrum')
  call check_field([lean%coef()], [plain%coef()], 'spectrum: the fit is the same without it')
  call check(max(lean%memory(), completed%memory()) < 8*wide**2/2, 'spectrum: no matrix is kept')
  call check(lean%memory() > 8*wide, 'memory counts the coefficients')
  call check(plain%row_count() == 400, 'a model knows its rows')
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
