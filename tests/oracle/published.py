"""Publishes books in each format, and has other programs judge the files.

epubcheck must have nothing to say, qpdf must find the PDF sound, and pdftotext must give back the
headings, the words of the notes and the moves in their order.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

COMMAND = re.compile(r"\[%[^\]]*\]|\[#\]|\[DIAGRAM\]")
# Anything further on than this would be a chance match.
WINDOW = 6000


def output(*command: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, check=False, text=True)
    if done.returncode not in statuses:
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def letters(text: str) -> str:
    """Without the spaces, hyphens and ligatures that typesetting changes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).lower()


def in_reading_order(section: dict[str, Any]) -> Iterator[str]:
    """The longer words of the main line's notes, and the square that each of its moves ends on."""
    for ply, move in enumerate(["", *section["moves"]]):
        yield from re.findall(r"[a-h][1-8]|\d+" if section["game"] == "chess" else r"$^", move)[-1:]
        for note in section["notes"]:
            if note["ply"] == ply and "[%footnote" not in note["text"]:
                yield from re.findall(r"[^\W\d_]{5,}", COMMAND.sub(" ", note["text"]))


def missing(program: Path, book: Path, pdf: Path) -> tuple[int, list[str]]:
    """How many words and moves the book has, and those that do not come out in their place."""
    sections = json.loads(output(program, "show", "--json", book, statuses=(0, 1)))["sections"]
    pages = output("pdftotext", "-raw", pdf, "-").split("\f")
    text, at, lost = letters("".join(pages)), 0, []
    wanted = [letters(word) for section in sections for word in in_reading_order(section)]
    for index, word in enumerate(wanted):
        found = text.find(word, at, at + WINDOW if index else None)
        if found < 0:
            lost.append(word)
        else:
            at = found + len(word)
    return len(wanted), lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the dufresne binary")
    parser.add_argument("books", type=Path, nargs="+")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        pdf, epub = Path(folder, "book.pdf"), Path(folder, "book.epub")
        for book in options.books:
            for file in (pdf, epub):
                output(options.program, "publish", book, "-o", file, statuses=(0, 1))
            output("java", "-jar", "/usr/share/java/epubcheck.jar", "--failonwarnings", epub)
            output("qpdf", "--check", pdf)
            count, lost = missing(options.program, book, pdf)
            if lost:
                sys.exit(f"{book.name}: {len(lost)} of {count} are not in order: {lost[:20]}")
            print(f"{book.name}: sound, with {count} words and moves in order")


if __name__ == "__main__":
    main()
