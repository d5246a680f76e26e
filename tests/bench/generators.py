"""Seeded matrices of each kind. An edit to this file makes the benchmark write its data again."""

from collections.abc import Callable

import numpy as np
from cases import Array, Case, Sparse
from numpy.random import Generator
from scipy import optimize, sparse


def with_deviations(random: Generator, rows: int, cols: int, deviations: Array) -> Array:
    directions = np.linalg.qr(random.standard_normal((cols, len(deviations))))[0].T
    return random.standard_normal((rows, len(deviations))) @ (deviations[:, None] * directions)


def decay(random: Generator, case: Case) -> Array:
    """min(n, p, 200) directions with deviations j^-0.75, and noise of 0.1 / sqrt(p)."""
    x = with_deviations(random, case.rows, case.cols, np.arange(1.0, min(case.rows, case.cols, 200) + 1) ** -0.75)
    x += random.normal(0, 0.1 / np.sqrt(case.cols), x.shape)
    return x


def graded(random: Generator, case: Case) -> Array:
    return with_deviations(random, case.rows, case.cols, np.geomspace(1, 1 / case.condition, min(case.rows, case.cols)))


def white(random: Generator, case: Case) -> Array:
    return random.standard_normal((case.rows, case.cols))


def spikes(random: Generator, case: Case) -> Array:
    """Eight directions of 8 to 2 times the greatest deviation of white noise, which is 1 + sqrt(p / n)."""
    deviations = np.geomspace(8, 2, 8) * (1 + np.sqrt(case.cols / case.rows))
    return with_deviations(random, case.rows, case.cols, deviations) + white(random, case)


def factor(random: Generator, case: Case) -> Array:
    """`decay`, with a sixth of the columns coding one factor. They sum to 1, so the centred matrix is singular."""
    x, levels = decay(random, case), max(2, case.cols // 6)
    x[:, :levels] = random.integers(levels, size=(case.rows, 1)) == np.arange(levels)
    return x


def smooth(random: Generator, case: Case) -> Array:
    """Snapshots of three pulses that travel along a line, whose singular values fall to rounding."""
    time, place = np.linspace(0, 1, case.rows)[:, None], np.linspace(0, 1, case.cols)
    x = np.zeros((case.rows, case.cols))
    for width in (0.03, 0.06, 0.12):
        start, end = random.uniform(0, 1, 2)
        x += np.exp(-np.minimum(((place - start - (end - start) * time) / width) ** 2, 200))
    return x


def pixels(random: Generator, case: Case) -> Array:
    x = decay(random, case)
    return np.clip(np.round(128 + 30 * x / x.std()), 0, 255)


SPECTRA: dict[str, Callable[[Generator, Case], Array]] = {
    make.__name__: make for make in (decay, graded, white, spikes, factor, smooth, pixels)
}


def dense(case: Case) -> Array:
    random = np.random.default_rng(0)
    x = SPECTRA[case.spectrum](random, case)
    if case.spectrum not in ("pixels", "factor"):
        x += random.normal(0, case.offset, case.cols)
    return x


def log_counts(rows: int, cols: int, entries: int) -> Sparse:
    """log(1 + scaled count) in CSR, for 40 groups of rows of unequal size, each with its own 5% of raised columns.

    The values are exact in float, so that both precisions have one answer.
    """
    random = np.random.default_rng(0)
    rates = random.lognormal(0, 1.5, cols)
    rates /= rates.sum()
    reads = optimize.brentq(lambda reads: np.sum(1 - np.exp(-reads * rates)) - entries / rows, 0, 1e9)
    shares = np.geomspace(1, 0.03, 40)
    blocks = []
    for size in random.multinomial(rows, shares / shares.sum()):
        raised = rates * np.where(random.random(cols) < 0.05, random.lognormal(1.5, 0.5, cols), 1)
        depths = 1 + random.poisson(reads * random.lognormal(-0.045, 0.3, size))  # the factor's mean is 1
        columns = random.choice(cols, depths.sum(), p=raised / raised.sum()).astype(np.int32)
        offsets = np.concatenate([[0], np.cumsum(depths)]).astype(np.int32)
        block = sparse.csr_array((np.repeat(reads / depths, depths), columns, offsets), shape=(size, cols))
        block.sum_duplicates()
        blocks.append(block)
    x = sparse.vstack(blocks, format="csr")[random.permutation(rows)]
    x.data = np.log1p(x.data).astype(np.float32).astype(np.float64)
    return x


def responses(x: Array | Sparse, targets: int) -> Array:
    random = np.random.default_rng(1)
    y: Array = x @ random.standard_normal((x.shape[1], targets)) + random.standard_normal((x.shape[0], targets))
    return y


def row_weights(rows: int) -> Array:
    return np.random.default_rng(2).uniform(0.5, 1.5, (rows, 1))


def column_weights(case: Case) -> Array:
    """Cell sizes, with 30% of them 0 in runs of 200 (land) or at random (holes). Empty for other variants."""
    random = np.random.default_rng(3)
    sizes = random.uniform(0.5, 1.5, case.cols)
    return {
        "cell-weights": sizes,
        "land": sizes * np.repeat(random.random(case.cols // 200 + 1) >= 0.3, 200)[: case.cols],
        "holes": sizes * (random.random(case.cols) >= 0.3),
    }.get(case.variant, np.empty(0))
