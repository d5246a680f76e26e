"""Print GSL's answers for data.txt. GSL ends the program at any error."""

from ctypes import CDLL, RTLD_GLOBAL, byref, c_char_p, c_double, c_size_t, c_void_p
from ctypes.util import find_library

import numpy as np
import numpy.typing as npt

CDLL(find_library("gslcblas"), RTLD_GLOBAL)
gsl = CDLL(find_library("gsl"))
gsl.gsl_vector_alloc.restype = gsl.gsl_matrix_alloc.restype = gsl.gsl_multifit_linear_alloc.restype = c_void_p
gsl.gsl_vector_get.restype = gsl.gsl_multifit_linear_gcv_calc.restype = c_double

LAMBDA = c_double(3)


def to_gsl(values: npt.NDArray[np.float64]) -> c_void_p:
    """Return a gsl_vector or a gsl_matrix of these values."""
    kind = "vector" if values.ndim == 1 else "matrix"
    array = c_void_p(getattr(gsl, f"gsl_{kind}_alloc")(*map(c_size_t, values.shape)))
    for position, value in np.ndenumerate(values):
        getattr(gsl, f"gsl_{kind}_set")(array, *map(c_size_t, position), c_double(value))
    return array


def main() -> None:
    """Try each conversion."""
    data = np.loadtxt("data.txt")
    x, y, weights, coef = map(to_gsl, (data[:, :4], data[:, 4], data[:, 5], np.zeros(4)))
    work = c_void_p(gsl.gsl_multifit_linear_alloc(c_size_t(len(data)), c_size_t(4)))
    print("# GSL", (c_char_p.in_dll(gsl, "gsl_version").value or b"").decode())

    def solve() -> None:
        gsl.gsl_multifit_linear_svd(x, work)
        gsl.gsl_multifit_linear_solve(LAMBDA, x, y, coef, byref(c_double()), byref(c_double()), work)

    def record(name: str) -> None:
        intercept = 0
        print(name, intercept, *(f"{gsl.gsl_vector_get(coef, c_size_t(j)):.15g}" for j in range(4)))

    solve()
    record("gsl.solve")

    uty, outside_span = to_gsl(np.zeros(4)), c_double()
    gsl.gsl_multifit_linear_gcv_init(y, to_gsl(np.zeros(2)), uty, byref(outside_span), work)
    print(f"gsl.gcv {gsl.gsl_multifit_linear_gcv_calc(LAMBDA, uty, outside_span, work):.15g}")

    diagonal = to_gsl(np.array([0.5, 1, 2, 5]))
    gsl.gsl_multifit_linear_wstdform1(diagonal, x, weights, y, x, y, work)
    solve()
    gsl.gsl_multifit_linear_genform1(diagonal, coef, coef, work)
    record("gsl.general")


if __name__ == "__main__":
    main()
