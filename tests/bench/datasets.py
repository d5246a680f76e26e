"""Seeded inputs, and the answers that gesdd gives for them in double. Both are kept in files between runs."""

import hashlib
from pathlib import Path

import numpy as np
from cases import FOLDS, Array, Case


def generate(case: Case) -> Array:
    """min(n, p, 200) directions with deviations j^-0.75, noise of 0.1 / sqrt(p), and column means of about 0.1."""
    random = np.random.default_rng(0)
    rank = min(case.rows, case.cols, 200)
    directions = np.linalg.qr(random.standard_normal((case.cols, rank)))[0].T
    deviations = np.geomspace(1, 1 / case.condition, rank) if case.condition else np.arange(1.0, rank + 1) ** -0.75
    x: Array = random.standard_normal((case.rows, rank)) @ (deviations[:, None] * directions)
    if not case.condition:
        x += random.normal(0, 0.1 / np.sqrt(case.cols), x.shape)
    x += random.normal(0, 0.1, case.cols)
    return x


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


def solve(case: Case, x: Array, y: Array, weights: Array) -> Array:
    """What the workers should answer: singular values, coefficients, the least CV error, or one row's result."""
    if case.job == "svd":
        return np.linalg.svd(x, compute_uv=False)
    w = weights if case.variant == "weights" else np.ones((len(x), 1))
    y_mean = w.T @ y / w.sum()
    x, y = (x - w.T @ x / w.sum()) * np.sqrt(w), (y - y_mean) * np.sqrt(w)
    scale = x.std(axis=0, ddof=1) if case.variant == "scale" else np.ones(case.cols)
    x /= scale
    if case.job in ("loo", "folds"):
        return np.array([(loo_errors if case.job == "loo" else fold_errors)(x, y, case.grid).min()])
    if case.job in ("ridge", "predict"):
        beta = ridge_coefficients(x, y, case.grid)[0] / scale[:, None]
        return np.ravel(beta if case.job == "ridge" else y_mean + x[0] @ beta)
    if case.job == "score":
        vt = np.linalg.svd(x, full_matrices=False)[2][: case.k]
        return np.ravel(vt @ x[0] * np.sign(vt[np.arange(case.k), np.abs(vt).argmax(axis=1)]))
    d = np.linalg.svd(x, compute_uv=False) * np.sqrt(10.0 if case.variant == "tenfold" else 1.0)
    reached = int(np.searchsorted(np.cumsum(d**2), case.variance * np.sum(d**2))) + 1
    return np.ravel(d[: case.k or (reached if case.variance else len(d))])


class Data:
    """The files of one case."""

    def __init__(self, case: Case, work: Path) -> None:
        self.case = case
        source = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]  # an edit here makes the files stale
        name = f"{case.rows}x{case.cols}-{case.targets}-{case.condition:g}-{case.dtype}-{case.order}-{source}"
        self.folder = work / name
        self.files = {key: self.folder / key for key in ("x", "y", "weights")}
        if not self.files["weights"].exists():
            self.write()
        self.files["lambdas"] = self.folder / f"lambdas-{case.lambdas}"
        case.grid.tofile(self.files["lambdas"])

    def write(self) -> None:
        case = self.case
        random = np.random.default_rng(1)
        x = generate(case)
        y = x @ random.standard_normal((case.cols, case.targets)) + random.standard_normal((case.rows, case.targets))
        self.folder.mkdir(parents=True, exist_ok=True)
        for key, values in (("x", x), ("y", y), ("weights", random.uniform(0.5, 1.5, (case.rows, 1)))):
            np.ascontiguousarray(values if case.order == "C" else values.T, case.dtype).tofile(self.files[key])

    def read(self, key: str) -> Array:
        values = np.fromfile(self.files[key], dtype=self.case.dtype).astype(np.float64, copy=False)
        return values.reshape(self.case.rows, -1) if self.case.order == "C" else values.reshape(-1, self.case.rows).T

    def reference(self) -> Array:
        case = self.case
        variant = "plain" if case.variant.startswith("every") else case.variant
        path = self.folder / f"answer-{case.job}-{case.k}-{case.variance}-{case.lambdas}-{variant}"
        if not path.exists():
            solve(case, self.read("x"), self.read("y"), self.read("weights")).tofile(path)
        return np.fromfile(path)
