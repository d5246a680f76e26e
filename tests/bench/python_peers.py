"""The settings of scikit-learn, oneDAL and plain NumPy for each job, those that are usually fastest first.

Input checks are off. The caller's data is never overwritten, since Scree does not overwrite it either.
"""

import importlib
import math
import re
import signal
import time
import warnings
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from cases import BATCH, FOLDS, Array, Case, Sparse
from datasets import Data
from numpy.typing import NDArray
from scipy import linalg

Job = Callable[[Array | Sparse, Array, Array | None], Array]  # of x, y and the row weights
PACKAGES = {"scikit-learn": "sklearn", "oneDAL": "sklearnex", "NumPy": "numpy"}
MODULES = [f"{package}.{part}" for package in ("sklearn", "sklearnex") for part in ("decomposition", "linear_model")]
LONGEST_SIDE = 5000  # of a covariance matrix worth trying


def find(name: str) -> Callable[..., Any]:
    """A class or function by its dotted name; the peers are optional, and most have no type annotations."""
    module, _, attribute = name.rpartition(".")
    found: Callable[..., Any] = getattr(importlib.import_module(module), attribute)
    return found


def pca(package: str, case: Case, solver: str, x: Array | Sparse, *_: object) -> Array:
    model = find(f"{package}.decomposition.PCA")(case.k or case.variance or None, svd_solver=solver, random_state=0)
    model.fit_transform(x)
    return model.singular_values_


def incremental_pca(package: str, k: int, batch: int, x: Array, *_: object) -> Array:
    model = find(f"{package.replace('sklearnex', 'sklearnex.preview')}.decomposition.IncrementalPCA")(k)
    for first in range(0, len(x), batch):
        model.partial_fit(x[first : first + batch])
    model.transform(x[:1])  # oneDAL finishes the fit here
    return model.singular_values_


def onedal_svd(x: Array, *_: object) -> Array:
    algorithm = find("daal4py.svd")(fptype="float" if x.dtype == np.float32 else "double")
    return algorithm.compute(x if len(x) >= x.shape[1] else x.T).singularValues


def scipy_svd(x: Array, *_: object) -> Array:
    """What scikit-learn calls for a whole SVD."""
    return linalg.svd(x, full_matrices=False, check_finite=False)[1]


def ridge(
    package: str, case: Case, options: dict[str, Any], x: Array | Sparse, y: Array, weights: Array | None
) -> Array:
    return find(f"{package}.linear_model.Ridge")(case.penalty, **options).fit(x, y, weights).coef_.T


def ridge_cv(case: Case, mode: str, x: Array, y: Array, _: object) -> Array:
    return -find("sklearn.linear_model.RidgeCV")(case.grid, gcv_mode=mode).fit(x, y).best_score_


def grid_search(package: str, case: Case, x: Array, y: Array, _: object) -> Array:
    search, estimator = find("sklearn.model_selection.GridSearchCV"), find(f"{package}.linear_model.Ridge")
    splits = [(np.flatnonzero(~held), np.flatnonzero(held)) for held in held_out(len(x))]
    model = search(estimator(), {"alpha": case.grid.tolist()}, cv=splits, scoring="neg_mean_squared_error")
    return -model.fit(x, y).best_score_


def held_out(rows: int) -> list[NDArray[np.bool_]]:
    return [np.arange(rows) * FOLDS // rows == fold for fold in range(FOLDS)]


def eigh_folds(case: Case, x: Array, y: Array, _: object) -> Array:
    """Cross-validation by hand, with one eigenproblem on the short side of each fold, and then the final fit."""
    squares = np.zeros(case.lambdas)
    for held in held_out(len(x)):
        a, b = x[~held], y[~held]
        x_mean, y_mean = a.mean(axis=0), b.mean(axis=0)
        a -= x_mean
        b -= y_mean
        wide = len(a) < a.shape[1]
        values, vectors = np.linalg.eigh(a @ a.T if wide else a.T @ a)
        left = ((x[held] - x_mean) @ a.T if wide else x[held] - x_mean) @ vectors
        right, wanted = vectors.T @ (b if wide else a.T @ b), y[held] - y_mean
        squares += [np.sum((wanted - (left / (values + penalty)) @ right) ** 2) for penalty in case.grid.tolist()]
    a, b = x - x.mean(axis=0), y - y.mean(axis=0)
    wide = len(a) < a.shape[1]
    gram = a @ a.T if wide else a.T @ a
    gram[np.diag_indices(len(gram))] += case.grid[squares.argmin()]
    solution = np.linalg.solve(gram, b if wide else a.T @ b)
    _ = a.T @ solution if wide else solution
    return squares.min() / y.size


def best_batch(data: Data) -> int:
    """IncrementalPCA's batch size of least processor time, found on one thread and a fifth of the columns."""
    k = data.case.k
    sizes = [size for size in (k, 3 * k // 2, 2 * k, 3 * k, 5 * k) if size <= data.case.rows]

    def seconds(x: Array, size: int) -> float:
        start = time.process_time()
        incremental_pca("sklearn", k, size, x[: len(x) // size * size])
        return (time.process_time() - start) / (len(x) // size * size)

    def search() -> Array:
        x = data.read("x")[:, : max(k, data.case.cols // 5)].copy()
        with find("threadpoolctl.threadpool_limits")(1):
            return np.array([float(min(sizes, key=partial(seconds, x)))])

    return int(data.kept("batch", search)[0])


def loosest_tolerance(data: Data, solver: str) -> float:
    """The greatest power of ten at which an iterative ridge solver keeps Scree's promise."""

    def search() -> Array:
        x, y = data.read("x"), data.read("y")
        for tolerance in np.logspace(-9, -16, 8):
            answer = ridge("sklearn", data.case, {"solver": solver, "tol": tolerance}, x, y, None)
            if data.within_promise(np.ravel(answer)):
                break
        return np.array([tolerance])

    return float(data.kept(f"tolerance-{solver}", search)[0])


def ridge_settings(package: str, data: Data) -> dict[str, Job]:
    case = data.case
    if package == "sklearnex":
        return {"Ridge": partial(ridge, package, case, {})} if case.cols <= LONGEST_SIDE else {}
    solvers: list[dict[str, Any]] = [{"solver": "cholesky"}]
    if case.entries:
        solvers = [{"solver": name, "tol": loosest_tolerance(data, name)} for name in ("sparse_cg", "lsqr")]
    elif case.rough_solvers:
        solvers += [{"solver": name} for name in ("lsqr", "sparse_cg", "svd")]
    return {options["solver"]: partial(ridge, package, case, options) for options in solvers}


def pca_settings(package: str, case: Case) -> dict[str, Job]:
    solvers = ["covariance_eigh"] if case.cols <= LONGEST_SIDE else []
    if case.entries:
        solvers = ["arpack", *solvers]
    elif package == "sklearnex":
        solvers += ["onedal_svd"]
    else:
        solvers += ["randomized", "arpack", "full"] if 0 < case.k < min(case.rows, case.cols) else ["full"]
    return {solver: partial(pca, package, case, solver) for solver in solvers}


def settings(program: str, data: Data) -> dict[str, Job]:
    package, case = PACKAGES[program], data.case
    if package == "numpy":
        return {"eigh for each fold": partial(eigh_folds, case)} if case.job == "folds" else {}
    if case.job == "pca":
        return pca_settings(package, case)
    if case.job == "ridge":
        return ridge_settings(package, data)
    if case.job in ("stream", "insitu"):
        batch = BATCH if case.job == "stream" else best_batch(data)
        return {"IncrementalPCA": partial(incremental_pca, package, case.k, batch)}
    if case.job == "svd":
        return {"svd": onedal_svd if package == "sklearnex" else scipy_svd}
    if case.job == "folds":
        return {"GridSearchCV": partial(grid_search, package, case)}
    modes = ("auto", "svd") if package == "sklearn" else ()
    return {"RidgeCV" if mode == "auto" else "RidgeCV by svd": partial(ridge_cv, case, mode) for mode in modes}


def scaled(job: Job, case: Case, x: Array, y: Array, weights: Array | None) -> Array:
    scale = x.std(axis=0, ddof=1)
    scale[scale == 0] = 1
    answer = job(x / scale, y, weights)
    return answer if case.gives_singular_values else answer.reshape(len(scale), -1) / scale[:, None]


def peak_memory() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def time_setting(job: Job, data: Data, budget: float, rival: float, pipe: Connection) -> None:
    """Runs in a process of its own, and sends the best time, the memory and the answer.

    An alarm ends the process if its first run is far slower than `rival` seconds.
    """
    warnings.simplefilter("ignore")
    find("sklearn.set_config")(assume_finite=True, skip_parameter_validation=True)
    case, x, y = data.case, data.read("x"), data.read("y")
    weights = np.ravel(data.read("weights")) if case.variant == "weights" else None
    if case.variant == "scale":
        job = partial(scaled, job, case)
    if case.variant == "every-2nd-row":
        x = np.asarray(np.repeat(x, 2, axis=0), order="C" if case.order == "C" else "F")[::2]
    few = 5 * case.k + 100 if case.job == "insitu" else case.k + 100
    job(x[:few, : case.k + 50].copy(), y[:few, :2], None)  # loads the code, which would count as time and memory

    Path("/proc/self/clear_refs").write_text("5")
    before = peak_memory()
    if math.isfinite(rival):
        signal.setitimer(signal.ITIMER_REAL, min(2 * rival, 1.1 * rival + 0.5) + 0.05)
    start = time.perf_counter()
    answer = job(x, y, weights)
    best = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    memory = peak_memory() - before
    # Anything under two seconds runs at least twice, so that a cold start does not decide.
    runs = 1
    while (runs < 2 and best < 2) or (time.perf_counter() < start + budget and best < 1.5 * rival):
        lap = time.perf_counter()
        job(x, y, weights)
        best = min(best, time.perf_counter() - lap)
        runs += 1
    pipe.send((best, memory, np.ravel(answer).astype(np.float64)))
