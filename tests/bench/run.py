"""Times Scree beside its peers and plain gesdd, and writes a Markdown table and a chart.

Needs Linux, Python 3.10, NumPy, a C++ compiler, OpenBLAS, LAPACKE and gnuplot. The peers are scikit-learn and
scikit-learn-intelex in this Python, Armadillo and Julia; one that is missing is left out, with a notice.
"""

import argparse
import math
import re
import sys
from dataclasses import replace
from pathlib import Path

import report
from cases import CASES, FOLDS, Case
from datasets import Data
from measure import HERE, Result, Workers

ROOT = HERE.parents[1]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("filter", nargs="?", default="", help="a regular expression for names: " + " ".join(c.name for c in CASES))
    add("--prefix", type=Path, required=True, help="where Scree is installed, or the folder of libscree.so")
    add("--scree-only", action="store_true", help="print each route and best time, and write no report")
    add("--no-check", action="store_true", help="do not compute errors against gesdd")
    add("--no-iterative", action="store_true", help="leave out scikit-learn's iterative ridge solvers")
    add("--column-major", action="store_true")
    add("--float", action="store_true")
    add("--shape", metavar="NxP", help="run the chosen rows at this shape")
    add("--k", type=int, help="keep this many components")
    add("--shrink", type=int, default=1, help="divide long sides by this, to try the benchmark out")
    add("--threads", type=int, default=0, help="for Scree alone; restrict every program with taskset")
    add("--budget", type=float, default=0.6, help="seconds of repeats for each measurement (default %(default)s)")
    add("--julia", default="julia", help="the Julia program")
    add("--work", type=Path, default=ROOT / "build/bench", help="for workers, data (2 GB), speed.md and speed.svg")
    add("--chart", type=Path, help="by default docs/figures/speed.svg for the standard table, else in the work folder")
    return parser.parse_args()


def adapted(case: Case, options: argparse.Namespace) -> Case:
    rows, cols = (max(side // options.shrink // FOLDS * FOLDS, min(side, 150)) for side in (case.rows, case.cols))
    if options.shape:
        if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", options.shape):
            sys.exit(f"--shape is {options.shape}; write it as 200000x100")
        rows, cols = map(int, options.shape.split("x"))
    if options.k:
        case = replace(case, k=options.k, variance=0, title=f"{case.job}, k = {options.k}")
    case = replace(case, rows=rows, cols=cols, k=min(case.k, rows, cols), order="F" if options.column_major else "C")
    return replace(case, dtype="float32") if options.float else case


def progress(case: Case, program: str, result: Result) -> str:
    allocations = f"  {result.allocations} allocations" if result.allocations >= 0 else ""
    return (
        f"{case.name:23}{case.shape:>14}  {program:21}{result.setting:17}{result.seconds:11.4g} s"
        f"  error {report.error(result):6}{report.megabytes(result):>8} MB{allocations}"
    )


def main() -> int:
    options = parse()
    cases = [adapted(case, options) for case in CASES if re.search(options.filter, case.name)]
    if not cases:
        sys.exit(f"no row matches {options.filter}; --help lists them")
    work = options.work.resolve()
    workers = Workers(
        options.prefix.resolve(), work, options.budget, options.threads, options.julia, not options.no_iterative
    )
    rows = []
    for case in cases:
        data = Data(case, work)
        results = {}
        for program in ("Scree", *(() if options.scree_only else case.rivals)):
            if result := workers.run(program, data, not options.no_check):
                results[program] = result
                print(progress(case, program, result), flush=True)
        rows.append(report.Row(case, results))

    if not options.scree_only:
        text = report.markdown(rows, {dtype: workers.limits(dtype) for dtype in dict.fromkeys(c.dtype for c in cases)})
        (work / "speed.md").write_text(text, encoding="utf-8")
        print(f"\n{text}Wrote {work / 'speed.md'}")
        chart = options.chart or (ROOT / "docs/figures" if tuple(cases) == CASES else work) / "speed.svg"
        if report.draw(rows, chart):
            print(f"Wrote {chart}")
    return int(any(math.isinf(result.seconds) for row in rows for result in row.results.values()))


if __name__ == "__main__":
    sys.exit(main())
