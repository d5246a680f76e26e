"""A case's inputs and its reference answer, which are kept in files between runs."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import generators
import numpy as np
import references
from cases import Array, Case, Sparse
from scipy import sparse

# The promise of docs/accuracy.md, by precision: for a singular value, and for coefficients and CV errors.
PROMISE = {"float64": (1e-10, 1e-9), "float32": (1e-4, 1e-3)}

log_counts = lru_cache(maxsize=2)(generators.log_counts)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


class Data:
    def __init__(self, case: Case, work: Path) -> None:
        self.case = case
        self.precision = "float64" if case.dtype == "float64" else "float32"
        source = Path(generators.__file__).read_bytes()
        key = digest(case.spectrum, case.condition, case.offset, case.entries, case.targets, source)
        self.family = work / "data" / f"{case.rows}x{case.cols}-{key}"  # the same numbers, in any type and order
        self.folder = self.family / f"{case.dtype}-{case.order}"
        self.files = {name: self.folder / name for name in ("x", "offsets", "indices", "y", "weights")}
        if not self.files["weights"].exists():
            self.write()
        for name, values in (("lambdas", case.grid), ("column_weights", generators.column_weights(case))):
            self.files[name] = self.folder / f"{name}-{digest(values.tobytes())}"
            values.tofile(self.files[name])

    def write(self) -> None:
        case = self.case
        self.folder.mkdir(parents=True, exist_ok=True)

        def store(name: str, values: Array, dtype: str) -> None:
            np.ascontiguousarray(values if case.order == "C" else values.T, dtype).tofile(self.files[name])

        if case.entries:
            x = log_counts(case.rows, case.cols, case.entries).asformat("csr" if case.order == "C" else "csc")
            store("offsets", x.indptr, "int32")
            store("indices", x.indices, "int32")
        else:
            x = generators.dense(case)
        store("x", x.data if case.entries else x, case.dtype)
        store("y", generators.responses(x, case.targets), self.precision)
        store("weights", generators.row_weights(case.rows), self.precision)

    def read(self, name: str) -> Array | Sparse:
        """x, y or weights, as it is stored."""
        case = self.case
        values = np.fromfile(self.files[name], dtype=case.dtype if name == "x" else self.precision)
        if name == "x" and case.entries:
            indices, offsets = (np.fromfile(self.files[part], dtype=np.int32) for part in ("indices", "offsets"))
            form = sparse.csr_array if case.order == "C" else sparse.csc_array
            return form((values, indices, offsets), shape=(case.rows, case.cols))
        return values.reshape(case.rows, -1) if case.order == "C" else values.reshape(-1, case.rows).T

    def kept(self, name: str, make: Callable[[], Array]) -> Array:
        """Numbers that are slow to make, and follow from the data and the job."""
        case = self.case
        variant = case.variant if case.variant in ("weights", "scale", "tenfold") else ""
        job = (case.job.replace("modes", "pca"), case.k, case.variance, case.lambdas, case.penalty, variant)
        rounded_to = "" if case.entries or case.spectrum == "pixels" else case.dtype
        path = self.family / f"{name}-{digest(job, rounded_to, self.files['column_weights'].name)}"
        if not path.exists():
            make().tofile(path)
        return np.fromfile(path)

    def reference(self) -> Array:
        def solve() -> Array:
            x, y, weights = (self.read(name).astype(np.float64, copy=False) for name in ("x", "y", "weights"))
            if self.case.entries:
                return references.solve_sparse(self.case, x, y)
            return references.solve_dense(self.case, x, y, weights, np.fromfile(self.files["column_weights"]))

        return self.kept("answer", solve)

    def error(self, answer: Array, precision: str = "float64") -> float:
        """The worst relative error of a singular value, or that of the whole vector for any other answer.

        gesdd itself is only promised to 100 ε d₁, so a value too small for that is measured against the least that
        is not.
        """
        reference = self.reference()
        if not self.case.gives_singular_values:
            return float(np.linalg.norm(answer - reference) / np.linalg.norm(reference))
        both = min(len(answer), len(reference))  # a threshold may fall either side of a value
        least = 100 * float(np.finfo(precision).eps) * reference[0] / PROMISE[precision][0]
        errors = np.abs(answer[:both] - reference[:both]) / np.maximum(reference[:both], least)
        return float(np.max(np.nan_to_num(errors, nan=1)))

    def within_promise(self, answer: Array) -> bool:
        return self.error(answer, self.precision) <= PROMISE[self.precision][not self.case.gives_singular_values]
