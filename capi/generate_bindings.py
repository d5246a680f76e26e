#!/usr/bin/env python3
"""Write the raw declarations and the tables of options from the C headers, or check the committed ones."""

from __future__ import annotations

import argparse
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from fortran_templates import fortran_modules

NOTICE = "Generated from the C headers by capi/generate_bindings.py. Do not edit."
WIDTH = 120
INT64_MIN, INT64_MAX = -(2**63), 2**63 - 1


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
    "double *": Spelling("real(c_double), dimension(*)", "intent(inout), optional", "Ptr{Float64}"),
    "const char *": Spelling("character(kind=c_char), dimension(*)", "intent(in)", "Cstring"),
    "scree_array": Spelling("type(scree_array)", "value", "scree_array"),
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


@dataclass(frozen=True)
class Option:
    """A SCREE_OPT_* key, as its comment in scree.h describes it."""

    constant: str
    kind: str  # flag, int, choice, real, array or integer array
    least: int  # the range of a flag, an int or a choice
    most: int
    preset: int | None  # None where leaving the option out differs from every value
    choices: dict[str, str]  # the constant of each choice, by its name: {"gcv": "SCREE_CV_GCV", ...}

    @property
    def name(self) -> str:
        """The keyword in every language, such as fold_count."""
        return self.constant.removeprefix("SCREE_OPT_").lower()

    @property
    def setter(self) -> str:
        """The end of the name of its scree_options_set_* function: int, real or array."""
        return {"real": "real", "array": "array", "integer array": "array"}.get(self.kind, "int")


def read_header(path: Path) -> str:
    return re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def parse_variable(declaration: str) -> Variable:
    words = " ".join(declaration.split())
    name = re.split(r"[ *]", words)[-1]
    return Variable(words.removesuffix(name).strip(), name)


def parse_constants(header: str) -> list[tuple[str, str]]:
    return re.findall(r"\b(SCREE_\w+)(?: =)?\s+(-?\d+)\b", header)


def parse_structs(header: str) -> dict[str, list[Variable]]:
    structs = re.findall(r"struct (\w+) \{(.*?)\}", header, flags=re.DOTALL)
    return {name: [parse_variable(member) for member in body.split(";")[:-1]] for name, body in structs}


def parse_option(constant: str, description: str, values: dict[str, int]) -> Option:
    """Read the "kind, default" that opens a key's comment. `values` holds the header's constants."""
    kind, _, default = description.partition(", ")
    preset = (values[default] if default in values else int(default)) if default else None
    if kind == "flag":
        return Option(constant, "flag", 0, 1, preset, {})
    if match := re.fullmatch(r"int(?: >= (\d+)| (\d+) to (\d+))?", kind):
        return Option(constant, "int", int(match[1] or match[2] or INT64_MIN), int(match[3] or INT64_MAX), preset, {})
    if match := re.fullmatch(r"(SCREE_\w+_)\*", kind):
        choices = {name.removeprefix(match[1]).lower(): name for name in values if name.startswith(match[1])}
        numbers = [values[name] for name in choices.values()]
        return Option(constant, "choice", min(numbers), max(numbers), preset, choices)
    if match := re.fullmatch(r"(real) > 0|(array|integer array) \w x 1", kind):
        return Option(constant, match[1] or match[2], 0, 0, None, {})
    sys.exit(f"generate_bindings.py: the comment on {constant} opens with the unknown kind '{kind}'")


def parse_options(path: Path) -> list[Option]:
    """Return the options of scree.h in the order of their keys, from 1."""
    values = {name: int(value) for name, value in parse_constants(read_header(path))}
    described = dict(re.findall(r"(SCREE_OPT_\w+) =\s+\d+,?\s+/\* ([^:\n]*):", path.read_text(encoding="utf-8")))
    constants = [name for name in values if name.startswith("SCREE_OPT_")]
    for key, constant in enumerate(constants, start=1):
        if values[constant] != key or constant not in described:
            sys.exit(f"generate_bindings.py: {constant} must be {key}, with a comment 'kind, default: meaning'")
    return [parse_option(constant, described[constant], values) for constant in constants]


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


def fortran_struct(name: str, members: list[Variable]) -> list[str]:
    fields = [f"    {member.spelling.fortran} :: {member.name}" for member in members]
    return [f"  type, bind(c) :: {name}", *fields, "  end type", ""]


def julia_struct(name: str, members: list[Variable]) -> list[str]:
    return [f"struct {name}", *(f"    {member.name}::{member.spelling.julia}" for member in members), "end", ""]


def julia_function(function: Function, library: str) -> str:
    name = function.signature.name
    result = "Cvoid" if function.signature.c_type == "void" else function.signature.spelling.julia
    names = [parameter.name for parameter in function.parameters]
    arguments = ", ".join(f"{parameter.name}::{parameter.spelling.julia}" for parameter in function.parameters)
    call = f"@native {library}.{name}({arguments})::{result}"
    lines = textwrap.wrap(call, WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)
    return "\n".join([f"{name}({', '.join(names)}) =", *lines])


def julia_null_call(function: Function) -> str:
    nulls = [
        "options" if each.name == "options" else "C_NULL" if each.c_type.endswith("*") else "0"
        for each in function.parameters
    ]
    name = function.signature.name
    return f"call_with_nulls(::typeof({name}), options) =\n    {name}({', '.join(nulls)})"


def julia_option_table(options: list[Option], functions: list[Function]) -> list[str]:
    def entry(option: Option) -> list[str]:
        head = f"    {option.name} = ({option.constant}, "
        if option.choices:
            return [f"{head}(", *(f"        {name} = {key}," for name, key in option.choices.items()), "    )),"]
        types = {"flag": "Bool", "int": "Integer", "real": "Real"}
        return [f"{head}{types.get(option.kind, 'AbstractVecOrMat')}),"]

    with_options = [each for each in functions if Variable("const scree_options *", "options") in each.parameters]
    return [
        f"# {NOTICE}",
        "",
        "# Each option's key, with the type of its value or the table of its choices.",
        "const OPTIONS = (",
        *(line for option in options for line in entry(option)),
        ")",
        "",
        "# Each function that takes options, with arguments that it is sure to refuse.",
        *(julia_null_call(function) for function in with_options),
    ]


def cxx_option_table(options: list[Option]) -> list[str]:
    types = {"flag": "bool", "int": "int64_t", "choice": "int64_t", "real": "double"}
    members = [f"std::optional<{types[each.kind]}>" if each.kind in types else "OptionalView" for each in options]
    rows = [f"SCREE_CXX_OPTION({each.constant}, {member}, {each.name})" for each, member in zip(options, members)]
    return [f"// {NOTICE}", *rows]


def core_option_spec(option: Option) -> str:
    limits = {INT64_MIN: "INT64_MIN", INT64_MAX: "INT64_MAX"}
    least, most = (limits.get(bound, bound) for bound in (option.least, option.most))
    kind = "integer" if option.setter == "int" else option.setter
    preset = "std::nullopt" if option.preset is None else option.preset
    return f'    {{"{option.constant}", OptionType::{kind}, {least}, {most}, {preset}}},'


def core_option_table(options: list[Option]) -> list[str]:
    return [
        f"// {NOTICE}",
        "#pragma once",
        "",
        *(f"#include <{name}>" for name in ("array", "cstdint", "optional")),
        "",
        '#include "base/numbers.hpp"',
        "",
        "namespace scree::core {",
        "",
        "enum class OptionType : std::uint8_t { integer, real, array };",
        "",
        "struct OptionSpec {",
        "  const char *name;",
        "  OptionType type;",
        "  Index least;  // the range of an integer",
        "  Index most;",
        "  std::optional<Index> preset;  // none where leaving the option out differs from every value",
        "};",
        "",
        "// In the order of the keys, from 1.",
        f"constexpr std::array<OptionSpec, {len(options)}> kOptionSpecs{{{{",
        *(core_option_spec(option) for option in options),
        "}};",
        "",
        "}  // namespace scree::core",
    ]


def generate(root: Path) -> dict[str, list[str]]:
    """Return the lines of each generated file, by its path under `root`."""
    header = read_header(root / "include/scree/scree.h")
    constants, structs, functions = parse_constants(header), parse_structs(header), parse_functions(header)
    options = parse_options(root / "include/scree/scree.h")
    mpi_functions = parse_functions(read_header(root / "include/scree/scree_mpi.h"))
    parameters = [f"  integer(c_int32_t), parameter :: {name} = {value}" for name, value in constants]
    types = [line for name, members in structs.items() for line in fortran_struct(name, members)]
    return {
        "src/input/option_table.hpp": core_option_table(options),
        "include/scree/cxx/option_table.inc": cxx_option_table(options),
        "capi/julia/src/option_table.jl": julia_option_table(options, functions),
        **fortran_modules(root, {each.name: each.kind for each in options}, [name for name, _ in constants]),
        "capi/fortran/src/scree_raw.f90": fortran_module("scree_raw", [], [*parameters, "", *types], functions),
        "capi/fortran/src/scree_mpi_raw.f90": fortran_module(
            "scree_mpi_raw", ["scree_raw, only: scree_array"], [], mpi_functions
        ),
        "capi/julia/src/raw.jl": [
            f"# {NOTICE}",
            "# The including module defines `libscree`, `libscree_mpi` and `@native`, its form of `@ccall`.",
            "",
            *(f"const {name} = Int32({value})" for name, value in constants),
            "",
            *(line for name, members in structs.items() for line in julia_struct(name, members)),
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
