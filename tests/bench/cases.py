"""The benchmark's rows, each with its target."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]

PYTHON_PEERS = ("scikit-learn", "oneDAL")
SVD_PEERS = ("Armadillo SVD", "Julia SVD")
COVARIANCE_PEERS = ("Armadillo covariance", "Julia covariance")
FOLDS = 5
BATCH = 5000
LEVEL = 0.95  # "level with" allows for the noise of a timing


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    job: str  # pca, stream, svd, ridge, loo, folds, score or predict
    rows: int
    cols: int
    speedup: float = 0  # the target: this many times as fast as the fastest of `against`
    against: tuple[str, ...] = PYTHON_PEERS
    base: str = ""  # or the target: at most `cost` times as long as this other case
    cost: float = 0
    k: int = 0
    variance: float = 0
    targets: int = 1
    lambdas: int = 1
    dtype: str = "float64"
    order: str = "C"
    condition: float = 0  # 0 for the usual spectrum
    variant: str = "plain"

    @property
    def one_row(self) -> bool:
        return self.job in ("score", "predict")

    @property
    def shape(self) -> str:
        rows = 1 if self.one_row else self.rows * (10 if self.variant == "tenfold" else 1)
        return f"{rows} x {self.cols}"

    @property
    def rivals(self) -> tuple[str, ...]:
        """The programs that run beside Scree."""
        if self.base or self.one_row:
            return ()
        return (*PYTHON_PEERS, *(SVD_PEERS + COVARIANCE_PEERS if self.against == SVD_PEERS else ()), "gesdd")

    @property
    def grid(self) -> Array:
        return np.logspace(-2, 4, self.lambdas) if self.lambdas > 1 else np.ones(1)


def varied(base: Case, variant: str, title: str, cost: float = 1.3) -> Case:
    name = f"{base.job}-{variant}"
    return replace(base, name=name, title=f"{base.title}, {title}", variant=variant, base=base.name, cost=cost)


PCA = Case("pca-tall", "PCA, k = 10", "pca", 200000, 100, 2, k=10)
RIDGE = Case("ridge-tall", "ridge", "ridge", 200000, 100, 1.7)
VARIANTS = {
    "weights": "weights",
    "scale": "scaling",
    "every-2nd-row": "every second row",
    "every-2nd-column": "every second column",
}

CASES = (
    Case("pca-narrow", "PCA, k = 5", "pca", 500000, 20, 2.5, k=5),
    PCA,
    replace(PCA, name="pca-float", title="PCA, k = 10, float", dtype="float32"),
    Case("pca-500-95", "PCA, 95%", "pca", 50000, 500, 1.4, variance=0.95),
    Case("pca-2000", "PCA, k = 20", "pca", 4000, 2000, 2, k=20),
    Case("pca-2000-95", "PCA, 95%", "pca", 4000, 2000, 3, variance=0.95),
    Case("pca-wide", "PCA, k = 10", "pca", 500, 50000, 3, k=10),
    Case("stream", f"stream PCA, batches of {BATCH}", "stream", 200000, 100, 2, k=10),
    RIDGE,
    Case("ridge-1000", "ridge", "ridge", 20000, 1000, 1.3),
    Case("ridge-wide", "ridge", "ridge", 1000, 20000, 1.3),
    Case("loo-tall", "leave-one-out, 100 λ", "loo", 200000, 100, 40, lambdas=100),
    Case("loo-wide", "leave-one-out, 100 λ", "loo", 1000, 20000, 2.5, lambdas=100),
    Case("loo-targets", "leave-one-out, 100 λ, 200 targets", "loo", 5000, 500, 5, lambdas=100, targets=200),
    Case("folds", f"{FOLDS} folds, 20 λ", "folds", 50000, 100, 100, lambdas=20),
    Case("svd-thin", "thin SVD with U", "svd", 200000, 100, 4),
    Case("svd-square", "full square SVD", "svd", 900, 900, LEVEL, ("gesdd",)),
    Case("small-150", "PCA, k = 2", "pca", 150, 4, LEVEL, SVD_PEERS, k=2),
    Case("small-1000", "PCA, k = 2", "pca", 1000, 20, 2, SVD_PEERS, k=2),
    Case("ill", "full PCA, condition 1e10", "pca", 200000, 100, 5, ("gesdd",), condition=1e10),
    Case("row-score", "10 scores of one row", "score", 1000, 100, k=10),
    Case("row-predict", "prediction of one row", "predict", 1000, 100, k=10),
    *(varied(base, variant, title) for base in (PCA, RIDGE) for variant, title in VARIANTS.items()),
    varied(PCA, "tenfold", "ten times the rows", 11),
)
