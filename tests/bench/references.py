"""The answers that the workers should give: by gesdd in double, or for sparse data by iterating to rounding."""

import numpy as np
from cases import FOLDS, Array, Case, Sparse
from scipy.sparse import linalg


def ridge_coefficients(x: Array, y: Array, grid: Array) -> list[Array]:
    u, d, vt = np.linalg.svd(x, full_matrices=False)
    projected = u.T @ y
    return [vt.T @ ((d / (d**2 + penalty))[:, None] * projected) for penalty in grid]


def loo_errors(x: Array, y: Array, grid: Array) -> Array:
    """For centred data. The residual and 1 - h are sums over λ / (d² + λ), which do not cancel."""
    n = len(x)
    u, d, _ = np.linalg.svd(x, full_matrices=False)
    u, d = u[:, : n - 1], d[: n - 1]
    projected = u.T @ y
    kept = grid / (d[:, None] ** 2 + grid)
    slack = (1 - 1 / n - np.sum(u**2, axis=1))[:, None] + u**2 @ kept
    outside = y - u @ projected
    residuals = (outside + u @ (share[:, None] * projected) for share in kept.T)
    return np.array([np.mean((e / s[:, None]) ** 2) for e, s in zip(residuals, slack.T, strict=True)])


def fold_errors(x: Array, y: Array, grid: Array) -> Array:
    folds = np.arange(len(x)) * FOLDS // len(x)
    squares = np.zeros(len(grid))
    for fold in range(FOLDS):
        held = folds == fold
        a, b = x - x[~held].mean(axis=0), y - y[~held].mean(axis=0)
        held_a, held_b = a[held], b[held]
        squares += [np.sum((held_b - held_a @ beta) ** 2) for beta in ridge_coefficients(a[~held], b[~held], grid)]
    return squares / y.size


def solve_dense(case: Case, x: Array, y: Array, weights: Array, column_weights: Array) -> Array:
    """Singular values, coefficients, the least CV error, or one row's result."""
    if case.job == "svd":
        return np.linalg.svd(x, compute_uv=False)
    w = weights if case.variant == "weights" else np.ones((len(x), 1))
    y_mean = w.T @ y / w.sum()
    y = (y - y_mean) * np.sqrt(w)
    for _ in range(2):  # the second pass takes out the rounding of a large mean
        x -= w.T @ x / w.sum()
    x *= np.sqrt(w)
    scale = x.std(axis=0, ddof=1) if case.variant == "scale" else np.ones(case.cols)
    scale[scale == 0] = 1
    x /= scale
    if len(column_weights):
        x *= np.sqrt(column_weights)
    if case.job in ("loo", "folds"):
        return np.array([(loo_errors if case.job == "loo" else fold_errors)(x, y, case.grid).min()])
    if case.job in ("ridge", "predict"):
        beta = ridge_coefficients(x, y, case.grid)[0] / scale[:, None]
        return np.ravel(beta if case.job == "ridge" else y_mean + x[0] @ beta)
    if case.job == "score":
        vt = np.linalg.svd(x, full_matrices=False)[2][: case.k]
        return np.ravel(vt @ x[0] * np.sign(vt[np.arange(case.k), np.abs(vt).argmax(axis=1)]))
    d = np.linalg.svd(x if case.rows >= case.cols else x.T, compute_uv=False)
    d *= np.sqrt(10.0 if case.variant == "tenfold" else 1.0)
    reached = int(np.searchsorted(np.cumsum(d**2), case.variance * np.sum(d**2))) + 1
    return np.ravel(d[: case.k or (reached if case.variance else len(d))])


def solve_sparse(case: Case, x: Sparse, y: Array) -> Array:
    mean = np.ravel(x.mean(axis=0))

    def normal_product(v: Array) -> Array:
        z = x @ v - mean @ v
        return np.ravel(x.T @ z - mean * z.sum())

    order = (case.cols, case.cols)
    if case.job == "pca":
        squares = linalg.eigsh(linalg.LinearOperator(order, normal_product), case.k, return_eigenvectors=False)
        return np.sqrt(np.sort(squares)[::-1])
    system = linalg.LinearOperator(order, lambda v: normal_product(v) + case.penalty * v)
    diagonal = np.ravel(x.power(2).sum(axis=0)) + case.penalty
    jacobi = linalg.LinearOperator(order, lambda v: v / diagonal)
    beta, unconverged = linalg.cg(system, x.T @ np.ravel(y - y.mean()), rtol=1e-15, M=jacobi)
    if unconverged:
        raise ArithmeticError("the reference for sparse ridge did not converge")
    return np.ravel(beta)
