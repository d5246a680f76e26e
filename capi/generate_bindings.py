#!/usr/bin/env python3
"""Write the raw Fortran and Julia declarations from the C headers, or check that the committed ones are current."""

import argparse
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

NOTICE = "Generated from the C headers by capi/generate_bindings.py. Do not edit."
WIDTH = 120


@dataclass(frozen=True)
class Spelling:
    """One C type as a Fortran type, the attributes of a Fortran argument of that type, and a Julia type."""

    fortran: str
    passing: str
    julia: str


# An absent optional argument reaches C as NULL.
SPELLINGS = {
    "int": Spelling("integer(c_int)", "value", "Cint"),
    "int32_t": Spelling("integer(c_int32_t)", "value", "Int32"),
    "scree_status": Spelling("integer(c_int32_t)", "value", "Int32"),
    "int64_t": Spelling("integer(c_int64_t)", "value", "Int64"),
    "double": Spelling("real(c_double)", "value", "Float64"),
    "int64_t *": Spelling("integer(c_int64_t)", "intent(out), optional", "Ptr{Int64}"),
    "const char *": Spelling("character(kind=c_char), dimension(*)", "intent(in)", "Cstring"),
    "const scree_array *": Spelling("type(scree_array)", "intent(in), optional", "Ptr{scree_array}"),
    "scree_array *": Spelling("type(scree_array)", "intent(out)", "Ptr{scree_array}"),
    "scree_progress": Spelling("type(c_funptr)", "value", "Ptr{Cvoid}"),
}
HANDLE = Spelling("type(c_ptr)", "value", "Ptr{Cvoid}")
NEW_HANDLE = Spelling("type(c_ptr)", "intent(out)", "Ptr{Ptr{Cvoid}}")


@dataclass(frozen=True)
class Variable:
    """A parameter or a struct member."""

    c_type: str
    name: str

    @property
    def spelling(self) -> Spelling:
        if self.c_type in SPELLINGS:
            return SPELLINGS[self.c_type]
        opaque = re.fullmatch(r"(?:const )?(?:void|scree_\w+) (\*\*?)", self.c_type)
        if not opaque:
            sys.exit(f"generate_bindings.py: add the type '{self.c_type}' of '{self.name}' to SPELLINGS")
        return HANDLE if opaque[1] == "*" else NEW_HANDLE


@dataclass(frozen=True)
class Function:
    """A C function; `signature` holds its name and result type."""

    signature: Variable
    parameters: list[Variable]


def read_header(path: Path) -> str:
    return re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def parse_variable(declaration: str) -> Variable:
    words = " ".join(declaration.split())
    name = re.split(r"[ *]", words)[-1]
    return Variable(words.removesuffix(name).strip(), name)


def parse_constants(header: str) -> list[tuple[str, str]]:
    return re.findall(r"\b(SCREE_\w+)(?: =)? (-?\d+)\b", header)


def parse_members(header: str) -> list[Variable]:
    body = header.split("struct scree_array {")[1].split("}")[0]
    return [parse_variable(member) for member in body.split(";")[:-1]]


def parse_functions(header: str) -> list[Function]:
    """Return the exported functions, but for those that take an MPI_Comm, whose type differs between MPIs."""
    prototypes = re.findall(r"^(?!static|typedef)(\w[\w *]*\bscree_\w+)\(([^()]*)\);", header, flags=re.MULTILINE)
    return [
        Function(parse_variable(head), [parse_variable(part) for part in parameters.split(",") if part != "void"])
        for head, parameters in prototypes
        if "MPI_Comm" not in parameters
    ]


def fortran_interface(function: Function) -> list[str]:
    name, result = function.signature.name, function.signature.c_type
    kind = "subroutine" if result == "void" else "function"
    head = f"{kind} {name}({', '.join(parameter.name for parameter in function.parameters)}) bind(c)"
    if result != "void":
        head = f"{(HANDLE if result.endswith('*') else function.signature.spelling).fortran} {head}"
    return [
        " &\n".join(textwrap.wrap(head, WIDTH - 2, initial_indent=" " * 4, subsequent_indent=" " * 8)),
        "      import",
        *(f"      {each.spelling.fortran}, {each.spelling.passing} :: {each.name}" for each in function.parameters),
        f"    end {kind}",
    ]


def fortran_module(name: str, uses: list[str], definitions: list[str], functions: list[Function]) -> list[str]:
    interfaces = [line for function in functions for line in fortran_interface(function)]
    return [
        f"! {NOTICE}",
        f"module {name}",
        "  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_funptr, c_int, c_int32_t, c_int64_t, c_ptr",
        *(f"  use {module}" for module in uses),
        "  implicit none",
        "",
        *definitions,
        *(["  interface", *interfaces, "  end interface"] if functions else []),
        "end module",
    ]


def fortran_struct(members: list[Variable]) -> list[str]:
    fields = [f"    {member.spelling.fortran} :: {member.name}" for member in members]
    return ["  type, bind(c) :: scree_array", *fields, "  end type", ""]


def julia_function(function: Function, library: str) -> str:
    name = function.signature.name
    result = "Cvoid" if function.signature.c_type == "void" else function.signature.spelling.julia
    names = [parameter.name for parameter in function.parameters]
    arguments = ", ".join(f"{parameter.name}::{parameter.spelling.julia}" for parameter in function.parameters)
    call = f"@native {library}.{name}({arguments})::{result}"
    lines = textwrap.wrap(call, WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)
    return "\n".join([f"{name}({', '.join(names)}) =", *lines])


def generate(root: Path) -> dict[str, list[str]]:
    """Return the lines of each generated file, by its path under `root`."""
    header = read_header(root / "include/scree/scree.h")
    constants, members, functions = parse_constants(header), parse_members(header), parse_functions(header)
    mpi_functions = parse_functions(read_header(root / "include/scree/scree_mpi.h"))
    parameters = [f"  integer(c_int32_t), parameter :: {name} = {value}" for name, value in constants]
    return {
        "capi/fortran/src/scree_raw.f90": fortran_module(
            "scree_raw", [], [*parameters, "", *fortran_struct(members)], functions
        ),
        "capi/fortran/src/scree_mpi_raw.f90": fortran_module(
            "scree_mpi_raw", ["scree_raw, only: scree_array"], [], mpi_functions
        ),
        "capi/julia/src/raw.jl": [
            f"# {NOTICE}",
            "# The including module defines `libscree`, `libscree_mpi` and `@native`, its form of `@ccall`.",
            "",
            *(f"const {name} = Int32({value})" for name, value in constants),
            "",
            "struct scree_array",
            *(f"    {member.name}::{member.spelling.julia}" for member in members),
            "end",
            "",
            *(julia_function(function, "libscree") for function in functions),
            "",
            *(julia_function(function, "libscree_mpi") for function in mpi_functions),
        ],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[1], help="the source tree")
    arguments = parser.parse_args()
    stale = False
    for name, lines in generate(arguments.root).items():
        path, text = arguments.root / name, "\n".join(lines) + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if arguments.check:
            print(f"{name} is stale: run capi/generate_bindings.py", file=sys.stderr)
            stale = True
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
