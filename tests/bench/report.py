"""Turns results into Markdown tables and a chart."""

import math
import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cases import LEVEL, PYTHON_PEERS, SVD_PEERS, Case
from measure import HERE, Limits, Result, least_seconds

ONE_ROW_SECONDS = 1e-6


@dataclass(frozen=True)
class Row:
    case: Case
    results: dict[str, Result]

    @property
    def scree(self) -> Result:
        return self.results["Scree"]

    @property
    def speedup(self) -> float:
        times = [self.results[name].seconds for name in self.case.against if name in self.results]
        return min(filter(math.isfinite, times), default=math.nan) / self.scree.seconds


def number(value: float) -> str:
    if not math.isfinite(value):
        return "failed" if value > 0 else "-"
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def milliseconds(result: Result | None) -> str:
    return number(1e3 * result.seconds) if result else "-"


def error(result: Result) -> str:
    return "-" if math.isnan(result.error) else f"{result.error:.0e}"


def megabytes(result: Result) -> str:
    return f"{result.memory / 1e6:.1f}"


def verdict(met: bool, ratio: float) -> str:
    return "-" if math.isnan(ratio) else "yes" if met else "**no**"


def rival(case: Case) -> str:
    if case.against == PYTHON_PEERS:
        return ""
    return ", against SVD peers" if case.against == SVD_PEERS else ", against gesdd"


def table(title: str, header: Iterable[str], lines: list[list[str]]) -> str:
    names = list(header)
    body = "".join(f"| {' | '.join(cells)} |\n" for cells in [names, ["---"] * len(names), *lines])
    return f"### {title}\n\n{body}\n" if lines else ""


def speed_line(row: Row, limits: dict[str, Limits]) -> list[str]:
    case = row.case
    target = "level" if case.speedup == LEVEL else f"{case.speedup:g}x"
    target += rival(case)
    share = least_seconds(case, row.scree, limits[case.dtype]) / row.scree.seconds
    times = [milliseconds(row.results.get(name)) for name in ("Scree", *PYTHON_PEERS, "gesdd")]
    met = verdict(row.speedup >= case.speedup, row.speedup)
    return [case.title, case.shape, *times, number(row.speedup), target, met, row.scree.setting, f"{share:.0%}"]


def cost_line(row: Row, rows: list[Row]) -> list[str]:
    case, scree = row.case, row.scree
    if case.one_row:
        measured, target = f"{scree.seconds * 1e6:.2f} µs, {scree.allocations} allocations", "1 µs, none"
        met = verdict(scree.seconds < ONE_ROW_SECONDS and scree.allocations == 0, 1)
    else:
        cost = scree.seconds / next((other.scree.seconds for other in rows if other.case.name == case.base), math.nan)
        measured, target = f"{milliseconds(scree)} ms, {number(cost)}x the plain case", f"{case.cost:g}x"
        met = verdict(cost <= case.cost, cost)
    return [case.title, case.shape, measured, target, met, error(scree), megabytes(scree)]


def detail_line(row: Row, programs: Iterable[str]) -> list[str]:
    results = [row.results.get(name) for name in programs]
    cells = [f"{error(result)}, {megabytes(result)} MB ({result.setting})" if result else "-" for result in results]
    return [row.case.title, row.case.shape, *(cell.removesuffix(" (-)").removesuffix(" (gesdd)") for cell in cells)]


def markdown(rows: list[Row], limits: dict[str, Limits]) -> str:
    raced = [row for row in rows if row.case.rivals]
    programs = ("Scree", *PYTHON_PEERS, "gesdd")
    small = [
        [row.case.shape, name, result.setting, number(1e6 * result.seconds), error(result)]
        for row in raced
        if "Julia SVD" in row.case.rivals
        for name, result in row.results.items()
    ]
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown processor"]
    rates = "; ".join(
        f"{dtype}: gemm at {limit.flops / 1e9:.0f} GFLOP/s, reads at {limit.bandwidth / 1e9:.0f} GB/s"
        for dtype, limit in limits.items()
    )
    layout = "Row-major" if rows[0].case.order == "C" else "Column-major"
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor[0]}. {rates}. {layout} data. "
        f"Level means a speed-up of at least {LEVEL}.\n\n"
        + table(
            "Best time, in milliseconds",
            ["job", "shape", *programs, "speed-up", "target", "met", "route", "share of limit"],
            [speed_line(row, limits) for row in raced],
        )
        + table(
            "Error against gesdd in double, peak extra memory, and setting",
            ["job", "shape", *programs],
            [detail_line(row, programs) for row in raced],
        )
        + table("Small inputs", ["shape", "program", "setting", "µs", "error"], small)
        + table(
            "Single rows, options and growth",
            ["job", "shape", "measured", "at most", "met", "error", "extra MB"],
            [cost_line(row, rows) for row in rows if not row.case.rivals],
        )
    )


def draw(rows: list[Row], chart: Path) -> bool:
    """Draws each speed-up beside its target; false if no row has one."""
    lines = [
        f'"{row.case.title}  ({row.case.shape}){rival(row.case)}" {row.speedup} {row.case.speedup}'
        for row in rows
        if row.case.rivals and row.speedup > 0
    ]
    if lines:
        chart.parent.mkdir(parents=True, exist_ok=True)
        script = ["$rows << END", *lines, "END", (HERE / "speed.gp").read_text()]
        drawn = subprocess.run(["gnuplot"], input="\n".join(script).encode(), stdout=subprocess.PIPE, check=True)
        chart.write_bytes(drawn.stdout)
    return bool(lines)
