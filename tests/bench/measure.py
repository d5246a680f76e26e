"""Starts the workers, one process for each measurement.

A worker takes key=value arguments and prints one line with five fields between tabs: its best time in seconds, the
extra bytes resident at the peak of its first run, its allocations (-1 if not counted), its setting, and the numbers
of its answer. An empty line means that it has no way to do the job.
"""

import math
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from cases import BATCH, FOLDS, Array, Case
from datasets import Data

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"


@dataclass(frozen=True)
class Result:
    seconds: float
    memory: int
    allocations: int
    setting: str
    error: float
    size: int  # of the answer


@dataclass(frozen=True)
class Limits:
    flops: float  # of gemm, in a second
    bandwidth: float  # bytes read in a second


@cache
def notice(message: str) -> None:
    print(message, file=sys.stderr)


def relative_error(case: Case, answer: Array, reference: Array) -> float:
    """The worst singular value's relative error, or that of the whole vector for any other answer."""
    if case.job in ("pca", "stream", "svd"):
        both = min(len(answer), len(reference), case.rows - (case.job != "svd"))  # centring costs one rank
        return float(np.max(np.abs(answer[:both] / reference[:both] - 1)))
    return float(np.linalg.norm(answer - reference) / np.linalg.norm(reference))


def least_seconds(case: Case, scree: Result, limits: Limits) -> float:
    """The time for the route's leading operations at gemm's rate, or for its reads of x if they take longer."""
    rows = case.rows * (10 if case.variant == "tenfold" else 1)
    entries, short = rows * case.cols, min(rows, case.cols)
    flops = {
        "gram": entries * short,
        "qr": 2 * entries * short,
        "krylov": 4 * entries * scree.size,  # one product each way, however many more convergence takes
        "gesdd": 4 * entries * short + 5 * short**3,
    }.get(scree.setting, 3 * entries * short)  # an SVD reports no route: count a Gram matrix and the product for U
    if case.job == "pca":
        flops += 2 * entries * scree.size
    if case.job == "loo":
        flops += 2 * rows * short * (short + case.lambdas + case.targets)
    passes = 2 if case.job in ("pca", "loo", "svd") else 1
    return max(flops / limits.flops, passes * entries * np.dtype(case.dtype).itemsize / limits.bandwidth)


@dataclass
class Workers:
    prefix: Path
    work: Path
    budget: float
    threads: int
    julia: str
    iterative: bool

    def __post_init__(self) -> None:
        libraries = sorted(self.prefix.glob("libscree.so")) + sorted(self.prefix.glob("lib*/**/libscree.so"))
        if not libraries:
            sys.exit(f"no libscree.so in {self.prefix} or its lib folder; give --prefix")
        self.library = libraries[0].parent
        self.plain: dict[tuple[Path, bool], list[str]] = {}
        self.work.mkdir(parents=True, exist_ok=True)

    def compiled(self, name: str, *libraries: str) -> str:
        source, program = HERE / f"worker_{name}.cpp", self.work / f"worker_{name}"
        inputs = [source, HERE / "harness.hpp", *(INCLUDE.glob("scree/*") if name == "scree" else ())]
        if not program.exists() or program.stat().st_mtime < max(path.stat().st_mtime for path in inputs):
            compiler = shlex.split(os.environ.get("CXX", "c++"))
            flags = ["-std=c++20", "-O3" if name == "armadillo" else "-O2", f"-I{INCLUDE}"]
            subprocess.run([*compiler, *flags, str(source), "-o", str(program), *libraries], check=True)
        return str(program)

    def command(self, program: str) -> list[str]:
        """How to start a program's worker; empty if the program is not installed."""
        library, _, method = program.partition(" ")
        if library == "Scree":
            loader_path = os.pathsep.join(filter(None, [str(self.library), os.environ.get("LD_LIBRARY_PATH")]))
            return ["env", f"LD_LIBRARY_PATH={loader_path}", self.compiled("scree", f"-L{self.library}", "-lscree")]
        if library == "gesdd":
            return [self.compiled("blas", "-llapacke", "-lopenblas")]
        if library == "Armadillo":
            return [self.compiled("armadillo", "-lopenblas"), f"method={method.lower()}"]
        if library == "Julia":
            script = [self.julia, "--startup-file=no", str(HERE / "worker_julia.jl"), f"method={method.lower()}"]
            return script if shutil.which(self.julia) else []
        found = find_spec("sklearnex" if library == "oneDAL" else "sklearn") is not None
        return [sys.executable, "-B", str(HERE / "worker_python.py"), f"library={library}"] if found else []

    def ask(self, program: str, request: dict[str, object]) -> list[str]:
        command = self.command(program)
        if not command:
            notice(f"{program} is not installed, so it is left out")
            return []
        request = request | {"budget": self.budget, "threads": self.threads, "iterative": int(self.iterative)}
        arguments = [f"{key}={value}" for key, value in request.items()]
        done = subprocess.run(command + arguments, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            notice(f"{program} failed on {request.get('name', request['job'])} with status {done.returncode}")
            return ["inf", "0", "-1", "failed", ""]
        return done.stdout.rstrip("\n").split("\t") if done.stdout.strip() else []

    def run(self, program: str, data: Data, check: bool) -> Result | None:
        case = data.case
        request = asdict(case) | data.files | {"batch": BATCH, "folds": FOLDS}
        if program == "gesdd":  # the same work for every job on these data
            key = (data.folder, case.job == "svd")
            reply = self.plain[key] = self.plain.get(key) or self.ask(program, request)
        else:
            reply = self.ask(program, request)
        if not reply:
            return None
        answer = np.array(reply[4].split(), dtype=np.float64)
        comparable = check and len(answer) > 0 and (program != "gesdd" or case.job in ("pca", "stream", "svd"))
        error = relative_error(case, answer, data.reference()) if comparable else math.nan
        return Result(float(reply[0]), int(reply[1]), int(reply[2]), reply[3], error, len(answer))

    def limits(self, dtype: str) -> Limits:
        flops, bandwidth = self.ask("gesdd", {"job": "limits", "dtype": dtype})[4].split()
        return Limits(float(flops), float(bandwidth))
