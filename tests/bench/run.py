"""Times Scree beside its peers, and reports the results as Markdown tables and a chart.

Needs Linux, Python 3.10, NumPy, SciPy, a C++ compiler, OpenBLAS, LAPACKE and gnuplot, and for the rows with ranks Open
MPI and ScaLAPACK. The other peers are scikit-learn and scikit-learn-intelex in this Python, R's irlba and RSpectra,
Armadillo and Julia; one that is missing is left out, with a notice.
"""

import argparse
import json
import math
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import report
from cases import FOLDS, GROUPS, Case, draw
from datasets import Data, digest
from measure import HERE, Limits, Result, Workers, library_folder


def parse() -> argparse.Namespace:
    names = "; ".join(f"{group}: {' '.join(case.name for case in cases)}" for group, cases in GROUPS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"The groups and their rows are {names}.")
    add = parser.add_argument
    add("filter", nargs="?", default=".*", help="a regular expression that matches a whole name of a group or a row")
    add("--prefix", type=Path, required=True, help="where Scree is installed, or the folder of libscree.so")
    add("--baseline", type=Path, help="another install of Scree, to time in turn with this one, without the peers")
    add("--measure", choices=("all", "scree", "none"), default="all", help="the rest comes from the last run")
    add("--prepare", action="store_true", help="only make the data, the reference answers and the workers")
    add("--sweep", type=int, metavar="DRAWS", help="run random jobs, named draw-0 and so on, instead of the rows")
    add("--seed", type=int, default=1, help="of the sweep")
    add("--worst", type=int, default=10, help="how many draws to list")
    add("--write", type=Path, metavar="DOCS", help="put whole groups in DOCS/performance.md, and draw the chart")
    add("--no-check", action="store_true", help="do not compute errors")
    add("--column-major", action="store_true")
    add("--float", action="store_true")
    add("--shape", metavar="NxP", help="run the chosen rows at this shape")
    add("--k", type=int, help="keep this many components")
    add("--shrink", type=int, default=1, help="divide long sides by this, to try the benchmark out")
    add("--threads", type=int, default=0, help="for Scree alone; restrict every program with taskset")
    add("--budget", type=float, default=0.5, help="seconds of repeats for each measurement (default %(default)s)")
    add("--julia", default="julia", help="the Julia program")
    add("--work", type=Path, default=HERE.parents[1] / "build/bench", help="for workers, results and 7 GB of data")
    return parser.parse_args()


def adapted(case: Case, options: argparse.Namespace) -> Case:
    rows, cols = case.rows, case.cols
    if options.shrink > 1:
        rows, cols = (max(side // options.shrink // FOLDS * FOLDS, min(side, 150)) for side in (rows, cols))
    if options.shape:
        if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", options.shape):
            sys.exit(f"--shape is {options.shape}; write it as 200000x100")
        rows, cols = map(int, options.shape.split("x"))
    if options.k:
        case = replace(case, k=options.k, variance=0, title=f"{case.job}, k = {options.k}")
    entries = case.entries * rows * cols // (case.rows * case.cols)
    case = replace(case, rows=rows, cols=cols, k=min(case.k, rows, cols), entries=entries)
    case = replace(case, order="F") if options.column_major else case
    return replace(case, dtype="float32") if options.float else case


def shown(case: Case, results: Iterable[Result]) -> list[Result]:
    """Prints each result as it comes."""
    seen = []
    for result in results:
        seen.append(result)
        print(
            f"{case.name:29}{case.shape:>15}  {result.program:21}{result.setting:19}{result.seconds:10.4g} s"
            f"  error {report.error(result):6}{report.megabytes(result):>6} MB",
            flush=True,
        )
    return seen


def saved(path: Path, measure: Callable[[], list[Any]] | None) -> list[dict[str, Any]]:
    """Measures and saves, or without `measure` gives what was last saved."""
    if measure:
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps([asdict(result) for result in measure()]))
    return json.loads(path.read_text()) if path.exists() else []


def results_of(case: Case, workers: Workers, measure: str) -> report.Row | None:
    def scree() -> list[Result]:
        return shown(case, workers.run("Scree", Data(case, workers.work)))

    def peers() -> list[Result]:
        return shown(case, workers.run_peers(Data(case, workers.work)))

    stem = workers.work / "results" / f"{case.name}-{digest(case, workers.threads)}"
    ours = saved(stem.with_suffix(".scree"), scree if measure != "none" else None)
    theirs = saved(stem.with_suffix(".peers"), peers if measure == "all" else None)
    return report.Row(case, Result(**ours[0]), [Result(**fields) for fields in theirs]) if ours else None


def limits_of(workers: Workers, measure: str) -> dict[str, Limits]:
    """They are measured whenever the peers are."""
    path, dtypes = workers.work / "results" / "limits", ("float64", "float32")
    found = saved(path, None) if measure != "all" else []
    found = found or saved(path, lambda: [workers.limits(dtype) for dtype in dtypes])
    return {dtype: Limits(**fields) for dtype, fields in zip(dtypes, found, strict=True)}


def compare(case: Case, workers: Workers, baseline: Path) -> tuple[Case, Result, Result]:
    """Each install runs twice, in turn, so that a slow spell of the machine does not fall on one alone."""
    data = Data(case, workers.work)
    libraries = (baseline, workers.library) * 2
    runs = shown(case, (result for library in libraries for result in workers.run("Scree", data, library, 0.5)))
    return case, report.fastest(runs[::2]) or runs[0], report.fastest(runs[1::2]) or runs[1]


def write(docs: Path, groups: dict[str, list[Case]], workers: Workers, limits: dict[str, Limits]) -> None:
    """Writes every group that has saved results for all its rows, and the chart once all groups have."""
    found = {name: [results_of(case, workers, "none") for case in cases] for name, cases in groups.items()}
    whole = {
        name: [row for row in rows if row]
        for name, rows in found.items()
        if all(row and (row.rival or not row.case.peers) for row in rows)
    }
    for name, rows in whole.items():
        report.write_section(docs / "performance.md", name, report.tables(rows))
    report.write_section(docs / "performance.md", "machine", report.machine(limits))
    if len(whole) == len(groups):
        report.draw([row for rows in whole.values() for row in rows], docs / "figures/speed.svg")
    print(f"Wrote {', '.join(whole) or 'no group'}{' and the chart' if len(whole) == len(groups) else ''} in {docs}")


def main() -> int:
    options = parse()
    groups = {"sweep": [draw(options.seed, n) for n in range(options.sweep)]} if options.sweep else GROUPS
    every = {name: [adapted(case, options) for case in cases] for name, cases in groups.items()}
    wanted = re.compile(options.filter).fullmatch
    chosen = [case for name, cases in every.items() for case in cases if wanted(name) or wanted(case.name)]
    if not chosen:
        sys.exit(f"no group or row matches {options.filter}; --help lists them")
    library, work = library_folder(options.prefix), options.work.resolve()
    workers = Workers(library, work, options.budget, options.threads, options.julia, not options.no_check)
    if options.prepare:
        for case in chosen:
            workers.prepare(Data(case, work))
            print(f"{case.name} is ready", flush=True)
        return 0
    if options.baseline:
        pairs = [compare(case, workers, library_folder(options.baseline)) for case in chosen]
        print(f"\n{report.comparison(pairs)}")
        return int(any(math.isinf(new.seconds) for _, _, new in pairs))

    rows = [row for case in chosen if (row := results_of(case, workers, options.measure))]
    limits = limits_of(workers, options.measure) if options.sweep or options.write else {}
    text = report.sweep(rows, limits, options.seed, options.worst) if options.sweep else report.tables(rows)
    print(f"\n{text}")
    if options.write and options.sweep:
        report.write_section(options.write / "performance.md", "sweep", text)
    elif options.write:
        write(options.write, every, workers, limits)
    return int(any(math.isinf(row.scree.seconds) for row in rows))


if __name__ == "__main__":
    sys.exit(main())
