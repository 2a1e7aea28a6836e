"""Checks the relative links of all Markdown files, and the manual's pages that any file names.

It also fails for a page or a picture of the manual to which nothing leads.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs"
CONTENTS = MANUAL / "README.md"
# These are books for the reader's tests, and one of them has lost its picture on purpose.
SAMPLES = ROOT / "crates/books/reader/tests/typed"
FENCED = re.compile(r"^ *(`{3,}).*?^ *\1$", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"(`+)[^`]+\1")
LINK = re.compile(r"""(?:\]\(|\b(?:src|href)="|^\[[^]^]+\]: +)([^\s)"]+)""", re.MULTILINE)
MENTION = re.compile(r"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?")


def files() -> list[Path]:
    """Those that Git tracks, or would."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def without(pattern: re.Pattern[str], text: str) -> str:
    """Keeps the line ends, so that lines keep their numbers."""
    return pattern.sub(lambda found: "\n" * found[0].count("\n"), text)


@cache
def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ +(.+)", without(FENCED, read(page)), re.MULTILINE)
    names = Counter(
        re.sub(r"\]\([^)]*\)|[^\w -]", "", it.strip().lower()).replace(" ", "-") for it in headings
    )
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


def references(file: Path) -> Iterator[tuple[int, Path, str]]:
    """The line, the file and the anchor of each."""

    def found(text: str, start: int, folder: Path, address: str) -> tuple[int, Path, str]:
        path, _, anchor = unquote(address).partition("#")
        return text.count("\n", 0, start) + 1, (folder / path).resolve() if path else file, anchor

    text = read(file)
    for mention in MENTION.finditer(text):
        yield found(text, mention.start(), ROOT, mention[0])
    if file.suffix == ".md" and not file.is_relative_to(SAMPLES):
        prose = without(CODE, without(FENCED, text))
        for link in LINK.finditer(prose):
            if not urlsplit(link[1]).scheme:
                yield found(prose, link.start(), file.parent, link[1])


def faults() -> Iterator[str]:
    targets = {file: list(references(file)) for file in files()}
    for file, own in targets.items():
        for line, target, anchor in own:
            place = f"{file.relative_to(ROOT)}:{line}"
            if not (target.exists() and target.is_relative_to(ROOT)):
                yield f"{place}: the project has no {target}"
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                yield f"{place}: {target.relative_to(ROOT)} has no heading for #{anchor}"
    used = {target for own in targets.values() for _, target, _ in own}
    listed = {CONTENTS} | {target for _, target, _ in targets[CONTENTS]}
    for file in (it for it in targets if it.is_relative_to(MANUAL)):
        if file.suffix == ".md" and file not in listed:
            yield f"{file.relative_to(ROOT)}: {CONTENTS.relative_to(ROOT)} does not list it"
        elif file.suffix != ".md" and file not in used:
            yield f"{file.relative_to(ROOT)}: nothing uses it"


if __name__ == "__main__":
    sys.exit("\n".join(dict.fromkeys(faults())) or None)
