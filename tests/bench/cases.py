"""The benchmark's rows, each with its target, and the random draws of the sweep."""

import math
import random
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[np.floating[Any]]
Sparse = sparse.csr_array | sparse.csc_array

PYTHON_PEERS = ("scikit-learn", "oneDAL")
ONEDAL_FIRST = PYTHON_PEERS[::-1]  # the faster peer runs first, so that the slower can be stopped early
WITH_NUMPY = ("NumPy", *PYTHON_PEERS)
SVD_PEERS = ("Armadillo SVD", "Julia SVD")
COVARIANCE_PEERS = ("Armadillo covariance", "Julia covariance")
SPARSE_PEERS = ("scikit-learn", "irlba", "RSpectra")
FOLDS = 5
BATCH = 5000
LEVEL = 0.95  # "level with" allows for the noise of a timing


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    job: str  # pca (with scores), modes (without), stream, insitu, svd, ridge, loo, folds, score or predict
    rows: int
    cols: int
    speedup: float = 0  # the target: this many times as fast as the fastest of `against`
    against: tuple[str, ...] = PYTHON_PEERS
    beside: tuple[str, ...] = ()  # peers that run too, but set no target
    base: str = ""  # or the target: at most `cost` times as long as this other case
    cost: float = 0
    memory: float = 0  # the most extra bytes, as a multiple of those of the k components
    k: int = 0
    variance: float = 0
    targets: int = 1
    penalty: float = 1  # λ, where there is only one
    lambdas: int = 1
    dtype: str = "float64"
    order: str = "C"  # for a sparse matrix, C is CSR and F is CSC
    spectrum: str = "decay"  # datasets.py has a function for each
    condition: float = 0
    offset: float = 0.1  # the size of the column means
    entries: int = 0  # about this many, of a sparse matrix
    variant: str = "plain"
    ranks: int = 0  # under MPI
    rough_solvers: bool = False  # whether ridge's iterative peers run at their default tolerance

    @property
    def one_row(self) -> bool:
        return self.job in ("score", "predict")

    @property
    def gives_singular_values(self) -> bool:
        return self.job in ("pca", "modes", "stream", "insitu", "svd")

    @property
    def shape(self) -> str:
        rows = 1 if self.one_row else self.rows * (10 if self.variant == "tenfold" else 1)
        return f"{rows} x {self.cols}"

    @property
    def peers(self) -> tuple[str, ...]:
        return self.against + self.beside

    @property
    def grid(self) -> Array:
        return np.logspace(-2, 4, self.lambdas) if self.lambdas > 1 else np.array([float(self.penalty)])


def varied(base: Case, variant: str, title: str, cost: float = 1.3, **changes: str | int) -> Case:
    """A case that is timed against `base`, and not against peers."""
    case = replace(base, name=f"{base.name}-{variant}", title=f"{base.title}, {title}", variant=variant, **changes)
    return replace(case, speedup=0, against=(), beside=(), base=base.name, cost=cost)


def in_float(case: Case) -> Case:
    return replace(case, title=f"{case.title}, float", dtype="float32")


def graded(case: Case, exponent: int) -> Case:
    return replace(case, title=f"{case.title}, condition 1e{exponent}", spectrum="graded", condition=10.0**exponent)


PCA = Case("pca-tall", "PCA, k = 10", "pca", 200000, 100, 2, k=10)
RIDGE = Case("ridge-tall", "ridge", "ridge", 200000, 100, 1.7)
VARIANTS = {
    "weights": "weights",
    "scale": "scaling",
    "every-2nd-row": "every second row",
    "every-2nd-column": "every second column",
}

COMMON = (
    Case("pca-narrow", "PCA, k = 5", "pca", 500000, 20, 2.5, k=5),
    PCA,
    in_float(replace(PCA, name="pca-float")),
    Case("pca-500-95", "PCA, 95%", "pca", 50000, 500, 1.4, variance=0.95),
    Case("pca-2000", "PCA, k = 20", "pca", 4000, 2000, 2, k=20),
    Case("pca-2000-95", "PCA, 95%", "pca", 4000, 2000, 3, variance=0.95),
    Case("pca-wide", "PCA, k = 10", "pca", 500, 50000, 3, k=10),
    Case("stream", f"stream PCA, batches of {BATCH}", "stream", 200000, 100, 2, ONEDAL_FIRST, k=10),
    RIDGE,
    Case("ridge-1000", "ridge", "ridge", 20000, 1000, 1.3),
    Case("ridge-wide", "ridge", "ridge", 1000, 20000, 1.3),
    Case("loo-tall", "leave-one-out, 100 λ", "loo", 200000, 100, 40, lambdas=100),
    Case("loo-wide", "leave-one-out, 100 λ", "loo", 1000, 20000, 2.5, lambdas=100),
    Case("loo-targets", "leave-one-out, 100 λ, 200 targets", "loo", 5000, 500, 5, lambdas=100, targets=200),
    Case("folds", f"{FOLDS} folds, 20 λ", "folds", 50000, 100, 100, ONEDAL_FIRST, ("NumPy",), lambdas=20),
    Case("svd-thin", "thin SVD with U", "svd", 200000, 100, 4, ONEDAL_FIRST),
    Case("svd-square", "full SVD", "svd", 900, 900, LEVEL, ("gesdd",), PYTHON_PEERS),
    Case("small-150", "PCA, k = 2", "pca", 150, 4, LEVEL, SVD_PEERS, COVARIANCE_PEERS + PYTHON_PEERS, k=2),
    Case("small-1000", "PCA, k = 2", "pca", 1000, 20, 2, SVD_PEERS, COVARIANCE_PEERS + PYTHON_PEERS, k=2),
    graded(Case("ill", "full PCA", "pca", 200000, 100, 5, ("gesdd",), PYTHON_PEERS), 10),
    Case("row-score", "10 scores of one row", "score", 1000, 100, against=(), k=10),
    Case("row-predict", "prediction of one row", "predict", 1000, 100, against=(), k=10),
    *(varied(base, variant, title) for base in (PCA, RIDGE) for variant, title in VARIANTS.items()),
    varied(PCA, "tenfold", "ten times the rows", 11),
)

# Jobs on which a shortcut is at its best, or on which the fastest route fails its error test.
HARD = (
    Case("all-2000", "full PCA", "pca", 3000, 2000, 1),
    Case("all-500", "full PCA", "pca", 600, 500, 1),
    in_float(Case("all-float", "full PCA", "pca", 20000, 1000, 1)),
    in_float(Case("spikes-wide", "PCA, k = 8, 8 spikes", "pca", 2000, 30000, 2, k=8, spectrum="spikes")),
    in_float(Case("spikes-50", "PCA, k = 50, 8 spikes", "pca", 20000, 2000, 1.3, k=50, spectrum="spikes")),
    in_float(Case("ridge-float", "ridge", "ridge", 20000, 1000, 1.3)),
    Case("ridge-targets", "ridge, 2000 targets", "ridge", 5000, 500, 1.3, targets=2000),
    Case("ridge-factor", "ridge, one-hot factor, λ = 1e-3", "ridge", 100000, 300, 1.3, penalty=1e-3, spectrum="factor"),
    graded(Case("ridge-ill-tall", "ridge, λ = 1e-8", "ridge", 50000, 500, 1, penalty=1e-8), 8),
    graded(Case("ridge-ill-wide", "ridge, λ = 1e-8", "ridge", 1000, 10000, 0.7, penalty=1e-8), 8),
    Case("loo-smooth", "leave-one-out, 20 λ, smooth fields", "loo", 500, 10000, 2, lambdas=20, spectrum="smooth"),
    Case("loo-square", "leave-one-out, 20 λ", "loo", 2000, 2000, 1.3, lambdas=20),
    Case("folds-wide", f"{FOLDS} folds, 20 λ", "folds", 1000, 10000, 1.3, WITH_NUMPY, lambdas=20),
    in_float(
        Case("folds-targets", f"{FOLDS} folds, 20 λ, 1000 targets", "folds", 5000, 1000, 2, WITH_NUMPY,
             lambdas=20, targets=1000)
    ),
)  # fmt: skip

COUNTS = (
    Case("counts-20000", "sparse PCA, k = 30", "pca", 50000, 20000, 4, SPARSE_PEERS, k=30, entries=20_000_000),
    Case("counts-2000", "sparse PCA, k = 50", "pca", 200000, 2000, 4, SPARSE_PEERS, k=50, entries=20_000_000),
)
PIXELS = Case("pixels", "PCA of pixels, k = 10", "pca", 100000, 400, against=(), k=10, spectrum="pixels")

SPARSE = (
    *COUNTS,
    Case("counts-ridge", "sparse ridge", "ridge", 200000, 50000, 2, ("scikit-learn",), entries=10_000_000),
    *(varied(base, "csc", "CSC", order="F") for base in COUNTS),
    *(varied(base, "float", "float", dtype="float32") for base in COUNTS),
    in_float(PIXELS),
    varied(PIXELS, "bytes", "8-bit", 1, dtype="uint8"),
)

MODES = Case("modes", "20 modes", "modes", 300, 204800, against=(), k=20)
ROWS = Case("rows", "10 components", "modes", 100000, 300, against=(), k=10)

FIELDS = (
    Case("pod", "20 modes, 2 ranks", "modes", 300, 204800, 0.9, ("snapshots",), k=20, variant="by-columns", ranks=2),
    graded(Case("pod-all", "all modes, 2 ranks", "modes", 300, 204800, 12, ("ScaLAPACK",), variant="by-columns",
                ranks=2), 9),
    Case("insitu", "40 modes, a snapshot at a time", "insitu", 600, 200000, 8, ("scikit-learn",), memory=4, k=40),
    MODES,
    varied(MODES, "cell-weights", "column weights", 1.15),
    varied(MODES, "land", "30% masked in runs", 1.15),
    varied(MODES, "holes", "30% masked at random", 1.15),
    varied(MODES, "by-columns", "1 rank with a communicator", 1.05, ranks=1),
    ROWS,
    replace(varied(ROWS, "by-rows", "1 rank with a communicator", 1.05, ranks=1), name="rows-1-rank"),
    replace(varied(ROWS, "by-rows", "2 ranks", 0, ranks=2), name="rows-2-ranks"),
)  # fmt: skip

GROUPS = {"common": COMMON, "hard": HARD, "sparse": SPARSE, "fields": FIELDS}


def draw(seed: int, number: int) -> Case:
    """One job of the sweep, of 20000 to 8 million entries, which depends on its seed and number alone."""
    source = random.Random(f"{seed} {number}")

    def between(least: float, most: float) -> float:
        return math.exp(source.uniform(math.log(least), math.log(most)))

    job = source.choice(("pca", "pca", "pca", "svd", "stream", "ridge", "ridge", "loo", "folds"))
    entries = between(2e4, 8e6)
    short = round(between(10, min(1500, math.sqrt(entries))))
    long = round(entries / short)
    rows, cols = (short, long) if job != "stream" and source.random() < 0.35 else (long, short)
    spectrum = source.choice(("decay", "decay", "spikes", "white", "graded", "smooth", "factor"))
    variants = {"pca": ("scale",), "ridge": ("scale", "weights")}.get(job, ())
    case = Case(
        f"draw-{number}", "", job, rows, cols, 2, WITH_NUMPY,
        dtype=source.choice(("float64", "float64", "float32")), order=source.choice("CF"), spectrum=spectrum,
        condition=10.0 ** source.randint(2, 12) if spectrum == "graded" else 0, offset=source.choice((0.1, 0.1, 100)),
        variant=source.choice(("plain", "plain", "every-2nd-row", *variants)), rough_solvers=True,
    )  # fmt: skip
    few = replace(case, k=round(between(1, short / 2)))
    case = {
        "pca": source.choice((few, few, replace(case, variance=source.choice((0.5, 0.9, 0.99))), case)),
        "stream": few,
        "svd": case,
        "ridge": replace(case, penalty=10.0 ** source.randint(-8, 3)),
    }.get(job, replace(case, lambdas=source.choice((5, 20, 100))))
    if not case.gives_singular_values:
        case = replace(case, targets=source.choice((1, 1, 10, min(300, max(1, 4_000_000 // long)))))
    return replace(case, title=describe(case))


def describe(case: Case) -> str:
    jobs = {"pca": "PCA", "svd": "SVD", "stream": "stream PCA", "loo": "leave-one-out", "folds": f"{FOLDS} folds"}
    words = (
        jobs.get(case.job, f"ridge, λ = {case.penalty:g}"),
        case.k and f"k = {case.k}",
        case.variance and f"{case.variance:.0%}",
        case.lambdas > 1 and f"{case.lambdas} λ",
        case.targets > 1 and f"{case.targets} targets",
        f"condition {case.condition:.0e}" if case.condition else case.spectrum,
        case.offset > 1 and f"means of {case.offset:g}",
        case.dtype == "float32" and "float",
        case.order == "F" and "column-major",
        VARIANTS.get(case.variant),
    )
    return ", ".join(str(word) for word in words if word)
