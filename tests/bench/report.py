"""Turns results into Markdown tables and a chart."""

import math
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cases import LEVEL, Case
from measure import CORES, HERE, Limits, Result

ONE_ROW_SECONDS = 1e-6
# The sweep's goal: so much faster than any peer within the promise, or so near the machine's limit; and never far
# behind any peer at all.
LEAD, NEAR_LIMIT, LEAST_RATIO = 2, 0.85, 0.7
PEER_NAMES = {"snapshots": "syrk, Allreduce, syevd, gemm by hand", "gesdd": "LAPACK"}


def fastest(results: Iterable[Result]) -> Result | None:
    return min((result for result in results if math.isfinite(result.seconds)), key=lambda r: r.seconds, default=None)


@dataclass(frozen=True)
class Row:
    case: Case
    scree: Result
    peers: list[Result]

    @property
    def rival(self) -> Result | None:
        """The peer that the target refers to."""
        return fastest(result for result in self.peers if result.program in self.case.against)

    def speedup(self, peer: Result | None) -> float:
        return peer.seconds / self.scree.seconds if peer else math.nan


def number(value: float) -> str:
    if not math.isfinite(value):
        return "failed" if value > 0 else "-"
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def milliseconds(result: Result) -> str:
    return number(1e3 * result.seconds)


def error(result: Result) -> str:
    return "-" if math.isnan(result.error) else f"{max(result.error, 1e-16):.0e}"


def megabytes(result: Result) -> str:
    return f"{result.memory / 1e6:.0f}"


def named(peer: Result) -> str:
    library = PEER_NAMES.get(peer.program, peer.program.partition(" ")[0])
    return library if peer.setting == "-" else f"{library} {peer.setting}"


def judged(target: str, met: bool) -> str:
    return target if met else f"{target}, **missed**"


def table(header: str, lines: list[list[str]]) -> str:
    names = header.split(" | ")
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [names, ["---"] * len(names), *lines]) if lines else ""


def speed_lines(row: Row) -> list[list[str]]:
    """The line of the target's peer, and another if a peer that sets no target is faster."""
    case, scree, rival, best = row.case, row.scree, row.rival, fastest(row.peers)
    if not rival or not best:
        return []
    allowed = case.memory * case.k * case.cols * np.dtype(case.dtype).itemsize
    target = "level" if case.speedup == LEVEL else f"{case.speedup:g}"
    target += f" in {allowed / 1e6:.0f} MB" if allowed else ""
    met = row.speedup(rival) >= case.speedup and (not allowed or scree.memory <= allowed)

    def against(peer: Result) -> list[str]:
        return [named(peer), milliseconds(peer), error(peer), megabytes(peer), number(row.speedup(peer))]

    first = [case.title, case.shape, milliseconds(scree), error(scree), megabytes(scree)]
    lines = [[*first, *against(rival), judged(target, met)]]
    return lines if best == rival else [*lines, [*[""] * len(first), *against(best), ""]]


def cost_line(row: Row, rows: list[Row]) -> list[str]:
    case, scree = row.case, row.scree
    cost = scree.seconds / next((other.scree.seconds for other in rows if other.case.name == case.base), math.nan)
    target = judged(f"{case.cost:g}", not cost > case.cost) if case.cost else "-"
    if case.one_row:
        target = judged("1 µs and no allocation", scree.seconds < ONE_ROW_SECONDS and scree.allocations == 0)
    return [case.title, case.shape, milliseconds(scree), error(scree), megabytes(scree), number(cost), target]


def tables(rows: list[Row]) -> str:
    speeds = table(
        "job | shape | Scree, ms | error | MB | fastest peer | ms | error | MB | speed-up | target",
        [line for row in rows for line in speed_lines(row)],
    )
    costs = table(
        "job | shape | Scree, ms | error | MB | times the plain job | at most",
        [cost_line(row, rows) for row in rows if not row.case.peers],
    )
    return "\n".join(filter(None, [speeds, costs]))


def share_of_limit(row: Row, limits: dict[str, Limits]) -> float:
    """The time to read x once, or on the Gram route to form that matrix at gemm's rate, over Scree's."""
    case, limit = row.case, limits[row.case.dtype]
    entries = case.rows * case.cols
    flops = entries * min(case.rows, case.cols) if row.scree.setting == "gram" else 0
    return max(flops / limit.flops, entries * np.dtype(case.dtype).itemsize / limit.bandwidth) / row.scree.seconds


def sweep(rows: list[Row], limits: dict[str, Limits], seed: int, worst: int) -> str:
    def accurate(row: Row) -> Result | None:
        return fastest(peer for peer in row.peers if peer.within_promise)

    def attainment(row: Row) -> float:
        """1 or more where the goal is met."""
        lead = row.speedup(accurate(row)) / LEAD if accurate(row) else math.inf
        return min(max(lead, share_of_limit(row, limits) / NEAR_LIMIT), row.speedup(fastest(row.peers)) / LEAST_RATIO)

    def against(row: Row, peer: Result | None) -> str:
        return f"{number(row.speedup(peer))} ({named(peer)}, {error(peer)})" if peer else "none"

    rows = sorted((row for row in rows if fastest(row.peers)), key=attainment)
    ratios = [row.speedup(fastest(row.peers)) for row in rows]
    lines = [
        [row.case.name.removeprefix("draw-"), row.case.title, row.case.shape, milliseconds(row.scree),
         error(row.scree), against(row, accurate(row)), against(row, fastest(row.peers))]
        for row in rows[:worst]
    ]  # fmt: skip
    return (
        f"Of {len(rows)} draws from seed {seed}, {sum(attainment(row) >= 1 for row in rows)} meet the goal. Against "
        f"the fastest peer of any accuracy the median speed-up is {number(float(np.median(ratios)))}, and Scree is "
        f"slower on {sum(ratio < 1 for ratio in ratios)}. The {len(lines)} draws that do worst by the goal follow.\n\n"
        + table("draw | job | shape | Scree, ms | error | speed-up over a peer within the promise | over any", lines)
    )


def comparison(pairs: list[tuple[Case, Result, Result]]) -> str:
    """Scree against another install of it."""
    lines = [
        [case.name, milliseconds(old), milliseconds(new), number(old.seconds / new.seconds), old.setting, new.setting,
         error(old), error(new), megabytes(old), megabytes(new)]
        for case, old, new in pairs
    ]  # fmt: skip
    return table("row | baseline, ms | ms | speed-up | its route | route | its error | error | its MB | MB", lines)


def machine(limits: dict[str, Limits]) -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["an unknown processor"]
    double, single = limits["float64"], limits["float32"]
    return (
        f"The machine has {CORES} cores ({processor[0]}). `gemm` reaches {double.flops / 1e9:.0f} GFLOP/s in double "
        f"and {single.flops / 1e9:.0f} in float, and memory is read at {double.bandwidth / 1e9:.0f} GB/s.\n"
    )


def write_section(page: Path, name: str, text: str) -> None:
    """Replaces what lies between <!-- benchmark: name --> and <!-- end -->."""
    marked = re.compile(rf"(<!-- benchmark: {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    changed, count = marked.subn(lambda match: f"{match[1]}{text}{match[2]}", page.read_text(encoding="utf-8"))
    if count != 1:
        raise LookupError(f"{page} has {count} sections marked {name}")
    page.write_text(changed, encoding="utf-8")


def draw(rows: list[Row], chart: Path) -> None:
    """Draws the speed-up of each job over the fastest peer whose answer is not plainly wrong."""
    pairs = [(row, fastest(peer for peer in row.peers if not peer.wrong) or row.rival) for row in rows]
    lines = [
        f'"{row.case.title}  ({row.case.shape})" {row.speedup(peer)} "{named(peer)}"'
        for row, peer in pairs
        if peer and row.speedup(peer) > 0
    ]
    script = ["$rows << END", *lines, "END", (HERE / "speed.gp").read_text()]
    drawn = subprocess.run(["gnuplot"], input="\n".join(script).encode(), stdout=subprocess.PIPE, check=True)
    chart.write_bytes(drawn.stdout)
