"""Checks the manual against the tree.

    check_pages.py ROOT                 links resolve, marked examples equal their files, a suite names each one,
                                        and the C reference covers scree.h
    check_pages.py ROOT SOURCE PROGRAM  PROGRAM succeeds, and prints what the pages show for SOURCE

A page marks a fenced block with the line `<!-- example: SOURCE -->` or `<!-- output: SOURCE -->`. It may show
either in several blocks, in order; the blocks of an example are then the parts of the file between blank lines.
"""

import difflib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FENCE = r"^```[^\n]*\n(.*?)^```$"
FLAGS = re.MULTILINE | re.DOTALL


def pages(root: Path) -> list[Path]:
    return sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")])


def prose(page: Path) -> str:
    return re.sub(FENCE, "", page.read_text(encoding="utf-8"), flags=FLAGS)


def marked(page: Path, kind: str) -> list[tuple[str, str]]:
    """Each marked source file, with its blocks joined; a mark that no block follows has an empty one."""
    marks = re.findall(rf"^<!-- {kind}: (\S+) -->\n+(?:{FENCE})?", page.read_text(encoding="utf-8"), FLAGS)
    between = "\n" if kind == "example" else ""
    return [(source, between.join(block for name, block in marks if name == source)) for source in dict(marks)]


def differences(page: Path, shown: str, name: str, actual: str) -> Iterator[str]:
    if shown != actual:
        yield "".join(difflib.unified_diff(shown.splitlines(True), actual.splitlines(True), str(page), name))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"(?:\]\(|(?:src|href)=\")(?![a-z]+:)([^)\"\s]+)", text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{page}: the link {link} leads to no file"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield f"{page}: the link {link} leads to no heading"


def unused_examples(root: Path) -> Iterator[str]:
    lists = [root / "docs/examples/CMakeLists.txt", *root.glob("tests/*/CMakeLists.txt")]
    named = "".join(path.read_text(encoding="utf-8") for path in lists)
    for example in sorted(root.glob("docs/examples/*")):
        if example.suffix in (".c", ".cpp", ".f90", ".jl", ".sh") and example.name not in named:
            yield f"{example}: no CMakeLists.txt builds or runs it"


def undocumented_names(root: Path) -> Iterator[str]:
    """The C reference names every function in full, and every constant at least without its prefix."""
    header = re.sub(r"/\*.*?\*/", "", (root / "include/scree/scree.h").read_text(encoding="utf-8"), flags=FLAGS)
    page = root / "docs/c.md"
    words = set(re.findall(r"\w+", prose(page)))
    for name, short in re.findall(r"\b(scree_\w+(?=\()|SCREE_(?:[A-Z]+_)?(\w+)(?= =))", header):
        if name not in words and short not in words:
            yield f"{page}: {name} is not described"


def page_faults(root: Path) -> Iterator[str]:
    yield from unused_examples(root)
    yield from undocumented_names(root)
    for page in pages(root):
        yield from broken_links(page)
        for source, _ in marked(page, "example") + marked(page, "output"):
            if not (root / source).is_file():
                yield f"{page}: there is no example {source}"
        for source, shown in marked(page, "example"):
            if (root / source).is_file():
                yield from differences(page, shown, source, (root / source).read_text(encoding="utf-8"))


def output_faults(root: Path, source: str, program: str) -> Iterator[str]:
    """A block that starts with a line `...` shows only the end of the output."""
    printed = subprocess.run([program], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    blocks = [(page, shown) for page in pages(root) for name, shown in marked(page, "output") if name == source]
    if not blocks:
        yield f"no page shows the output of {source}:\n{printed}"
    for page, shown in blocks:
        end = shown.removeprefix("...\n")
        yield from differences(page, end, program, printed if end == shown else printed[-len(end) :])


def main(root: str, *example: str) -> int:
    if not pages(Path(root)):
        sys.exit(f"{root} holds no pages")
    faults = list(output_faults(Path(root), *example) if example else page_faults(Path(root)))
    print("\n".join(faults) or "The pages agree with the tree.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 4) else __doc__)
