"""Times one case in scikit-learn or oneDAL at each of its settings, and replies with the fastest.

Each setting runs in a forked child, which keeps its peak memory apart and lets a hopeless one be stopped.
Input checks are off. The caller's data is never overwritten, since Scree does not overwrite it either.
"""

import importlib
import math
import multiprocessing
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from cases import Array

Job = Callable[[Array, Array], Any]
LONGEST_SIDE = 5000  # of a covariance matrix worth trying

request = dict(argument.split("=", 1) for argument in sys.argv[1:])
onedal = request["library"] == "oneDAL"
rows, cols, k = (int(request[key]) for key in ("rows", "cols", "k"))
lambdas = np.fromfile(request["lambdas"])


def find(name: str) -> Callable[..., Any]:
    """A class or function by its dotted name; the peers are optional, and most have no type annotations."""
    module, _, attribute = name.rpartition(".")
    found: Callable[..., Any] = getattr(importlib.import_module(module), attribute)
    return found


def pca_settings() -> dict[str, Job]:
    estimator = find("sklearnex.decomposition.PCA" if onedal else "sklearn.decomposition.PCA")

    def fit(solver: str, x: Array, _: Array) -> object:
        model = estimator(k or float(request["variance"]) or None, svd_solver=solver, random_state=0)
        model.fit_transform(x)
        return model.singular_values_

    solvers = ["covariance_eigh"] if cols <= LONGEST_SIDE else []
    if onedal:
        solvers += ["onedal_svd"]
    else:
        solvers += ["randomized", "arpack", "full"] if 0 < k < min(rows, cols) else ["full"]
    return {solver: partial(fit, solver) for solver in solvers}


def stream_settings() -> dict[str, Job]:
    estimator = find(f"{'sklearnex.preview' if onedal else 'sklearn'}.decomposition.IncrementalPCA")
    batch = int(request["batch"])

    def fit(x: Array, _: Array) -> object:
        model = estimator(k)
        for first in range(0, len(x), batch):
            model.partial_fit(x[first : first + batch])
        model.transform(x[:1])  # oneDAL finishes the fit here
        return model.singular_values_

    return {"IncrementalPCA": fit}


def svd_settings() -> dict[str, Job]:
    if onedal:
        algorithm = find("daal4py.svd")
        precision = "float" if request["dtype"] == "float32" else "double"
        tall = rows >= cols
        return {"daal4py.svd": lambda x, _: algorithm(fptype=precision).compute(x if tall else x.T).singularValues}
    svd = find("scipy.linalg.svd")  # what scikit-learn calls for a whole SVD
    return {"scipy.linalg.svd": lambda x, _: svd(x, full_matrices=False, check_finite=False)[1]}


def ridge_estimator() -> Callable[..., Any]:
    return find("sklearnex.linear_model.Ridge" if onedal else "sklearn.linear_model.Ridge")


def ridge_settings() -> dict[str, Job]:
    estimator = ridge_estimator()

    def fit(solver: str, x: Array, y: Array) -> object:
        return estimator(float(lambdas[0]), solver=solver).fit(x, y).coef_.T

    if onedal:
        return {"auto": partial(fit, "auto")} if cols <= LONGEST_SIDE else {}
    # The iterative solvers stop at 1e-4 by default. The benchmark shows their error beside their time.
    solvers = ["cholesky", "lsqr", "sparse_cg"] if request.get("iterative") == "1" else ["cholesky"]
    return {solver: partial(fit, solver) for solver in solvers}


def loo_settings() -> dict[str, Job]:
    estimator = find("sklearn.linear_model.RidgeCV")

    def fit(mode: str, x: Array, y: Array) -> object:
        return -estimator(lambdas, gcv_mode=mode).fit(x, y).best_score_

    return {} if onedal else {f"RidgeCV, {mode}": partial(fit, mode) for mode in ("auto", "svd")}


def folds_settings() -> dict[str, Job]:
    search, estimator = find("sklearn.model_selection.GridSearchCV"), ridge_estimator()

    def fit(x: Array, y: Array) -> object:
        grid = {"alpha": lambdas.tolist()}
        model = search(estimator(), grid, cv=int(request["folds"]), scoring="neg_mean_squared_error")
        return -model.fit(x, y).best_score_

    return {"GridSearchCV": fit}


def peak_memory() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def time_setting(job: Job, x: Array, y: Array, rival: float, pipe: Connection) -> None:
    """Sends the best time, the memory and the answer, unless the first run is far slower than `rival` seconds."""
    job(x[: k + 100, : k + 50].copy(), y[: k + 100])  # loads the code, which would count as time and memory
    Path("/proc/self/clear_refs").write_text("5")
    before = peak_memory()
    if math.isfinite(rival):
        signal.setitimer(signal.ITIMER_REAL, min(2 * rival, rival + 1) + 0.1)
    start = time.perf_counter()
    answer = job(x, y)
    best = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    memory = peak_memory() - before
    # Anything under two seconds runs at least twice, so that a cold start does not decide.
    deadline = max(start + float(request["budget"]), time.perf_counter() + 1e-3) if best < 2 else start
    while (lap := time.perf_counter()) < deadline:
        job(x, y)
        best = min(best, time.perf_counter() - lap)
    pipe.send((best, memory, np.ravel(answer).tolist()))


def read(key: str) -> Array:
    values = np.fromfile(request[key], dtype=request["dtype"])
    return values.reshape(rows, -1) if request["order"] == "C" else values.reshape(-1, rows).T


def main() -> None:
    warnings.simplefilter("ignore")
    find("sklearn.set_config")(assume_finite=True, skip_parameter_validation=True)
    settings = {
        "pca": pca_settings,
        "stream": stream_settings,
        "svd": svd_settings,
        "ridge": ridge_settings,
        "loo": loo_settings,
        "folds": folds_settings,
    }[request["job"]]()
    x, y = read("x"), read("y")
    context = multiprocessing.get_context("fork")
    best, reply = math.inf, ""
    for name, job in settings.items():
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=time_setting, args=(job, x, y, best, sender))
        child.start()
        sender.close()
        try:
            seconds, memory, answer = receiver.recv()
        except EOFError:
            seconds = math.inf
        child.join()
        if child.exitcode not in (0, -signal.SIGALRM):
            sys.exit(f"{name} ended with status {child.exitcode}")
        if seconds < best:
            best, reply = seconds, f"{seconds}\t{memory}\t-1\t{name}\t{' '.join(map(str, answer))}"
    print(reply)


if __name__ == "__main__":
    main()
