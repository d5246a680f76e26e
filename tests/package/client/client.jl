# The fit of client.c.
using Printf: @printf
using Scree: Ridge, coef, fit

@printf("slope %.6f\n", only(coef(fit(Ridge, reshape([1.0, 2.0, 3.0], 3, 1), [2.0, 4.0, 6.0]; lambda = 2))))
