"""Expand the templates of the Fortran module, for generate_bindings.py to write to fortran/src.

Fortran has no procedure that is generic over kinds and ranks. Its nearest things do not serve: gfortran 12 passes the
wrong numbers for an array such as `cells%volume` to class(*), and flang 19 lacks assumed rank. So a template is a
module in which a procedure under a line `!@ name` or `!@ type%name` stands for all the specific ones of that name.

- There is one for each value of each `$placeholder` that it uses, and for ranks 1 and 2 if it uses `(..)`.
- If its arguments include `stat`, it has a `job`, which is begun at its first blank line and reports at its end.
- An argument that it does not declare is an option of scree.h or one of CONTROLS. It is declared and set here.
- A pure function cannot have `stat`, so it comes twice: pure without `stat`, and impure with it.

The lines `!@ bindings of type`, `!@ generic names` and `!@ constants` become the declarations that they name.
"""

import itertools
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template

WIDTH = 120
Variants = dict[str, dict[str, str]]  # the placeholders' values, by the suffix of the specific name

INTEGERS = {f"i{bits}": (f"integer(int{bits})", f"SCREE_I{bits}") for bits in (8, 16, 32, 64)}
REALS = {f"r{bits}": (f"real(real{bits})", f"SCREE_F{bits}") for bits in (32, 64)}
DESCRIBED = "type(scree_matrix)"
KINDS: dict[str, Variants] = {
    "matrix": {
        **{suffix: {"matrix": name, "real": name} for suffix, (name, _) in REALS.items()},
        "described": {"matrix": DESCRIBED, "real": "real(real64)"},
    },
    "real": {suffix: {"real": name} for suffix, (name, _) in REALS.items()},
    "element": {suffix: {"element": name, "type": code} for suffix, (name, code) in (REALS | INTEGERS).items()},
    **{axis: {suffix: {axis: INTEGERS[suffix][0]} for suffix in ("i32", "i64")} for axis in ("offset", "index")},
    "format": {
        "csr": {"format": "csr", "layout": "SCREE_CSR", "across": "cols"},
        "csc": {"format": "csc", "layout": "SCREE_CSC", "across": "rows"},
    },
}

# The declaration and the statement for each kind of option. Only the reals take their kind from the data.
OPTIONS = {
    "flag": ("logical, intent(in), optional :: {0}", "set_flag({1}, {0})"),
    "choice": ("integer, intent(in), optional :: {0}", "set_integer({1}, '{0}', {0})"),
    "int": ("class(*), intent(in), optional :: {0}", "set_integer({1}, '{0}', {0})"),
    "real": ("class(*), intent(in), optional :: {0}", "set_real({1}, '{0}', {0})"),
    "array": ("$real, intent(in), optional, target :: {0}(:)", "set_array({1}, view({0}))"),
    "integer array": ("integer, intent(in), optional, target :: {0}(:)", "set_array({1}, view({0}))"),
}
CONTROLS = {
    "comm": ("type(scree_communicator), intent(in), optional :: comm", "set_comm(comm)"),
    "progress": ("procedure(scree_progress), optional :: progress", "set_progress(progress)"),
    "stat": ("integer, intent(out), optional :: stat", ""),
    "errmsg": ("character(*), intent(inout), optional :: errmsg", ""),
}
SYNONYMS = {"cell_weights": "column_weights"}

# C holds every field as doubles. The number of rows is not among these functions, since row_count gives it.
FIELD_TYPES = {
    "SCREE_RIDGE_AT_EDGE": "logical",
    "SCREE_RIDGE_CENTERED": "logical",
    "SCREE_RIDGE_COMPONENTS": "integer",
    "SCREE_RIDGE_CV_COMPONENTS": "integer",
}
PUBLIC_CONSTANTS = r"SCREE_(OK|(VERSION|ERROR|SOLVER|CV|SPLIT|RULE|ROUTE)_\w+)"

PROCEDURE = re.compile(
    r"^(?P<comment>(?:  !>.*\n)*)  !@ (?P<generic>\S+)\n"
    r"  (?P<prefix>(?:\w+ )*)(?P<name>\w+)\((?P<arguments>[^)]*)\)(?P<result>.*)\n"
    r"(?P<body>(?:.*\n)*?)(?P<end>  end (?:subroutine|function)\n)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Specific:
    """One procedure of a generic name; `owner` is the type to which it is bound, or empty."""

    owner: str
    generic: str
    name: str
    text: str


def wrapped(statement: str, indent: int) -> str:
    lines = textwrap.wrap(statement, WIDTH - 2, initial_indent=" " * indent, subsequent_indent=" " * (indent + 4))
    return " &\n".join(lines) + "\n"


def fields(header: str, model: str) -> Variants:
    """Read the shape that opens the comment on each field of SCREE_PCA or SCREE_RIDGE."""
    variants = {}
    for key, name, rows, cols in re.findall(rf"({model}_(\w+)) =\s+\d+,?\s+/\* (\w+) x (\w+)", header):
        shape = "(:, :)" if cols != "1" else "(:)" if rows != "1" else ""
        result = f"{FIELD_TYPES.get(key, 'real(real64)')}{', allocatable' if shape else ''} :: values{shape}"
        if name != "ROWS":
            variants[name.lower()] = {f"{model.lower()}_field": name.lower(), "key": key, "declare_values": result}
    return variants


def with_job(generic: str, arguments: list[str], body: str, options: dict[str, str]) -> str:
    """Add the job, and a declaration and a statement for each argument that the body does not declare."""
    declarations, statements = body.split("\n\n", 1)
    declared = re.findall(r"\w+", " ".join(re.findall(r"::(.*)", declarations)))
    added, settings = [], []
    # The communicator comes first, so that a rank which refuses a later keyword can still tell the others.
    for name in sorted((name for name in arguments if name not in declared), key=lambda name: name != "comm"):
        option = SYNONYMS.get(name, name)
        declaration, setting = CONTROLS.get(name) or OPTIONS[options[option]]
        added.append(declaration.format(name))
        if setting:
            settings.append(f"if (present({name})) call job%{setting.format(name, 'SCREE_OPT_' + option.upper())}")
    layout = ", self%cells_first()" if "self" in arguments else ""
    opening = [*added, "type(c_call), target :: job", f"call job%begin('{generic}'{layout})", *settings]
    closing = f"    call job%{'finish' if settings else 'report'}(stat, errmsg)\n"
    return f"{declarations}\n{''.join(wrapped(line, 4) for line in opening)}{statements}{closing}"


def forms(template: re.Match[str], options: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield a suffix and a text for the procedure, or for both forms of a pure function with `stat`."""
    prefix, body, arguments = template["prefix"], template["body"], re.findall(r"[$\w]+", template["arguments"])

    def text(prefix: str, arguments: list[str], body: str) -> str:
        return f"  {prefix}$name({', '.join(arguments)}){template['result']}\n{body}{template['end']}"

    if "stat" in arguments:
        owner, _, generic = template["generic"].rpartition("%")
        body = with_job(generic if owner else f"scree_{generic}", arguments, body, options)
    if "stat" in arguments and prefix == "pure function ":
        without_stat = re.sub(r".* :: (stat|errmsg)\n", "", body).replace("(stat, errmsg)", "()")
        yield "", text(prefix, [name for name in arguments if name not in ("stat", "errmsg")], without_stat)
        yield "stat", text("function ", arguments, body.replace(", optional :: stat", " :: stat"))
    else:
        yield "", text("recursive " * ("progress" in arguments) + prefix, arguments, body)


def specifics(template: re.Match[str], options: dict[str, str], kinds: dict[str, Variants]) -> Iterator[Specific]:
    used = [axis for axis in kinds if re.search(rf"\${{?{axis}\b", template[0])]
    axes = [kinds[axis] for axis in used if not (axis == "real" and "matrix" in used)]
    if "(..)" in template[0]:
        axes.append({"vector": {"rank": "(:)"}, "matrix": {"rank": "(:, :)"}})
    choices = itertools.product(*(axis.items() for axis in axes))
    for (form, source), chosen in itertools.product(forms(template, options), choices):
        name = "_".join(filter(None, [template["name"], *(suffix for suffix, _ in chosen), form]))
        values = {"name": name, "real": "real(real64)"} | {key: each[key] for _, each in chosen for key in each}
        head, _, rest = Template(source.replace("(..)", "$rank")).substitute(values).partition("\n")
        if re.search(rf"{re.escape(DESCRIBED)}.*\(:\)", rest):
            continue  # a described matrix is never one row
        rest = re.sub(rf"({re.escape(DESCRIBED)}.*)\(:, :\)", r"\1", rest)
        owner, _, generic = Template(template["generic"]).substitute(values).rpartition("%")
        yield Specific(owner, generic, name, wrapped(head.strip(), 2) + rest)


def names_by_generic(procedures: list[Specific], owner: str) -> dict[str, str]:
    names = defaultdict(list)
    for each in procedures:
        if each.owner == owner:
            names[each.generic].append(each.name)
    return {generic: ", ".join(listed) for generic, listed in names.items()}


def expand(module: str, options: dict[str, str], kinds: dict[str, Variants], constants: list[str]) -> str:
    procedures: list[Specific] = []

    def instantiate(template: re.Match[str]) -> str:
        made = list(specifics(template, options, kinds))
        procedures.extend(made)
        return template["comment"] + "\n".join(each.text for each in made)

    def bindings(line: re.Match[str]) -> str:
        return "".join(
            wrapped(f"procedure, private :: {names}", 4) + wrapped(f"generic :: {generic} => {names}", 4)
            for generic, names in names_by_generic(procedures, line[1]).items()
        )

    module = re.sub(r"    !@ bindings of (\w+)\n", bindings, PROCEDURE.sub(instantiate, module))
    interfaces = [
        f"  interface {generic}\n{wrapped(f'module procedure {names}', 4)}  end interface\n"
        for generic, names in names_by_generic(procedures, "").items()
    ]
    public = ", ".join(name for name in constants if re.fullmatch(PUBLIC_CONSTANTS, name))
    module = module.replace("  !@ constants\n", wrapped(f"use scree_raw, only: {public}", 2))
    return module.replace("  !@ generic names\n", "\n".join(interfaces))


def fortran_modules(root: Path, options: dict[str, str], constants: list[str]) -> dict[str, list[str]]:
    """Return the lines of each module, by its path under `root`. `options` holds each option's kind, by its keyword."""
    header = (root / "include/scree/scree.h").read_text(encoding="utf-8")
    kinds = KINDS | {f"{model.lower()}_field": fields(header, model) for model in ("SCREE_PCA", "SCREE_RIDGE")}
    return {
        f"capi/fortran/src/{path.stem}": [
            f"! Generated from {path.relative_to(root)} by capi/generate_bindings.py. Do not edit.",
            *expand(path.read_text(encoding="utf-8"), options, kinds, constants).splitlines(),
        ]
        for path in sorted(root.glob("capi/fortran/templates/*.f90.in"))
    }
