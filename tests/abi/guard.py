#!/usr/bin/env python3
"""Guards the C ABI: anything but an addition fails. docs/abi.md states the policy.

A release build has no debugging information, and that of a debug build is mostly private C++. So abidiff compares a
probe: a library of empty functions with the headers' prototypes. The compiler holds the real functions to the same
prototypes, and `exports` shows that the real libraries have exactly those functions.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
BASELINE = HERE / "baseline"
PROTOTYPE = re.compile(r"^(?!static|typedef)(\w[\w *]*?\b(scree_\w+)\([^;{]*\));", re.MULTILINE)
CONSTANT = re.compile(r"^\s*(?:enum \{|#define)?\s*(SCREE_\w+) +\S|, (SCREE_\w+) =", re.MULTILINE)


def output_of(*command: object, cwd: Path = HERE) -> str:
    return subprocess.run(
        [str(word) for word in command], cwd=cwd, check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def declarations(headers: list[Path]) -> str:
    return re.sub(r"/\*.*?\*/", "", "".join(header.read_text() for header in headers), flags=re.DOTALL)


def describe(include: Path, folder: Path) -> None:
    """Writes functions.abi and constants.txt for the headers under `include`."""
    headers = sorted(include.glob("scree/*.h"))
    text = declarations(headers)
    includes = "".join(f"#include <scree/{header.name}>\n" for header in headers)
    compiler = (os.environ.get("CC", "cc"), "-std=c99", "-w", f"-I{include}", "-I.")

    # MPI_Comm belongs to the MPI in use, not to Scree's ABI, so the probe has a stand-in.
    (folder / "mpi.h").write_text("typedef struct any_communicator *MPI_Comm;\n")
    (folder / "probe.c").write_text(includes + "".join(f"{whole} {{}}\n" for whole, _ in PROTOTYPE.findall(text)))
    output_of(*compiler, "-gdwarf-4", "-shared", "-fPIC", "probe.c", "-o", "probe.so", cwd=folder)
    portable = ("--no-architecture", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed")
    stable = ("--no-parameter-names", "--type-id-style", "hash")
    output_of("abidw", *portable, *stable, "--out-file", "functions.abi", "probe.so", cwd=folder)

    names = [first or later for first, later in CONSTANT.findall(text)]
    prints = "".join(
        f'printf("{name} %lld\\n", (long long){name});\n'
        for name in names
        if not re.search("VERSION_(MINOR|PATCH)", name)
    )
    (folder / "constants.c").write_text(f"{includes}#include <stdio.h>\nint main(void) {{\n{prints}}}\n")
    output_of(*compiler, "constants.c", "-o", "constants", cwd=folder)
    (folder / "constants.txt").write_text(output_of(folder / "constants"))


def read_constants(folder: Path) -> dict[str, str]:
    return dict(line.split() for line in (folder / "constants.txt").read_text().splitlines())


def breaks(folder: Path) -> list[str]:
    """How the description in `folder` differs from the baseline, additions aside."""
    now = read_constants(folder)
    found = [
        f"{name} was {value} and is now {now.get(name, 'gone')}"
        for name, value in read_constants(BASELINE).items()
        if now.get(name) != value
    ]
    # --harmless: a renamed field or a dropped const keeps the layout, but breaks callers' source.
    command = ["abidiff", "--no-default-suppression", "--no-added-syms", "--harmless"]
    files = [str(BASELINE / "functions.abi"), str(folder / "functions.abi")]
    difference = subprocess.run(command + files, text=True, capture_output=True, check=False)
    if difference.returncode:
        found.append(difference.stdout + difference.stderr)
    return found


def compare(include: Path, refresh: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        describe(include, folder)
        found = [] if refresh and not BASELINE.exists() else breaks(folder)
        if refresh and not found:
            BASELINE.mkdir(exist_ok=True)
            for file in ("functions.abi", "constants.txt"):
                shutil.copy(folder / file, BASELINE)
        return found


def check_exports(library: Path, headers: list[Path]) -> list[str]:
    declared = {name for _, name in PROTOTYPE.findall(declarations(headers))}
    exported = {line.split()[-1] for line in output_of("nm", "--dynamic", "--defined-only", library).splitlines()}
    found = [f"{name} is declared but not exported" for name in sorted(declared - exported)]
    found += [f"{name} is exported but not declared" for name in sorted(exported - declared)]
    soname = f"{library.name.split('.')[0]}.so.{read_constants(BASELINE)['SCREE_VERSION_MAJOR']}"
    if f"[{soname}]" not in output_of("readelf", "--dynamic", library):
        found.append(f"the soname of {library.name} is not {soname}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help="compare the headers with the baseline")
    check.add_argument("include", type=Path, nargs="?", default=INCLUDE)
    commands.add_parser("refresh", help="take additions into the baseline; a break is refused")
    exports = commands.add_parser("exports", help="compare a shared library's symbols with its headers")
    exports.add_argument("library", type=Path)
    exports.add_argument("headers", type=Path, nargs="+")
    arguments = parser.parse_args()

    if arguments.command == "exports":
        found = check_exports(arguments.library.resolve(), arguments.headers)
    else:
        found = compare(getattr(arguments, "include", INCLUDE).resolve(), refresh=arguments.command == "refresh")
    print("\n".join(["The ABI is broken:", *found]) if found else "The ABI is kept.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
