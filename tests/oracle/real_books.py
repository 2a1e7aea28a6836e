"""Scores the reading of real books against their answer keys, and runs the small cases.

The keys are model-labelled, and checked by replay.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TEXTS = ["capablanca/33870-8.txt", "lasker-mastership/4913.txt", "hoyle/hoyle-chess-draughts.txt"]
PAGES = ["capablanca/33870-h.htm", "hoyle/hoyle-chess-draughts.htm"]
# Misprints that the keys lack, by book and line, each with the reason.
FURTHER = {
    ("lasker-mastership", 1149): "B-K7: no bishop can go there, and Black castles after B-K2",
    ("lasker-mastership", 7105): "19-15: that king left for 24, and the man on 18 goes to 15",
    ("lasker-mastership", 7703): "20-27: no man stands on 20, and 18 must take 23",
    ("lasker-mastership", 7893): "30-26: the king was crowned on 31 a move before",
    ("hoyle", 1097): "Kt to Kt 2: both squares hold pawns, and the game goes on with it on K 2",
}


def run(program: Path, *arguments: str | Path) -> Json:
    done = subprocess.run([program, *arguments, "--json"], stdout=subprocess.PIPE, check=False)
    answer: Json = json.loads(done.stdout)
    return answer


def key_of(book: Path) -> Json:
    key: Json = json.loads((book.parent / "key.json").read_text("utf-8"))
    return key


def score(program: Path, shared: Path, book: Path, file: Path) -> Iterator[str]:
    """Where the diagrams are pictures or are lost, only games from the initial position count."""
    command: list[str | Path] = [sys.executable, shared / "tools/score_book.py", program, file]
    printed = subprocess.check_output([*command, book.parent / "key.json"], text=True)
    boards = re.search(r"(\d+)/(\d+) boards", printed)
    assert boards
    is_drawn = file.suffix == ".txt" and boards[2] != "0"
    games = [it["line"] for it in key_of(book)["games"] if is_drawn or it["fen"] is None]
    missed = [int(it) for it in re.findall(r"missed game: .*'line': (\d+)", printed)]
    read = len([line for line in games if line not in missed])
    print(f"{file.name}: {read}/{len(games)} games", f"and {boards[0]}" if is_drawn else "")
    if read < 0.95 * len(games) or is_drawn and int(boards[1]) < 0.99 * int(boards[2]):
        yield f"{file.name}: {printed}"


def repairs(program: Path, books: list[Path], folder: Path) -> Iterator[str]:
    found = total = 0
    for book in books:
        copy = folder / "corrected.txt"
        findings = run(program, "check", book, "--fix", "--likeliest", "-o", copy)["findings"]
        known = {it["line"] for it in key_of(book)["misprints"] if not is_board(it)}
        total += len(known)
        found += len(known & {it["line"] for it in findings if it["severity"] != "note"})
        pairs = zip(book.read_bytes().splitlines(), copy.read_bytes().splitlines(), strict=True)
        for line, (old, new) in enumerate(pairs, 1):
            if old != new and line not in known and (book.parent.name, line) not in FURTHER:
                yield f"{book.name}:{line}: --fix makes {new!r} of {old!r}"
    print(f"{found}/{total} misprints in moves are found")
    if found < 0.8 * total:
        yield "too few misprints are found"


def is_board(misprint: Json) -> bool:
    return "image" in misprint or "/" in misprint["printed"]


def saved_otherwise(program: Path, book: Path, folder: Path) -> Iterator[str]:
    text = book.read_text("latin-1")
    files = {
        "UTF-8": text.encode(),
        "UTF-8 with a mark and CR LF": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "UTF-16 with CR": text.replace("\n", "\r").encode("utf-16"),
        "gzip": gzip.compress(book.read_bytes()),
    }
    with zipfile.ZipFile(folder / "book.zip", "w") as archive:
        archive.write(book, book.name)
    files["zip"] = (folder / "book.zip").read_bytes()
    sections = run(program, "show", book)["sections"]
    for name, content in files.items():
        (folder / "book").write_bytes(content)
        if run(program, "show", folder / "book")["sections"] != sections:
            yield f"{book.name} reads otherwise as {name}"


def cases(program: Path, shared: Path, folder: Path) -> Iterator[str]:
    lines = (shared / "data/book-cases.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        file = folder / case["file"]
        file.write_text(case["text"], case.get("encoding", "utf-8"))
        book = run(program, "show", file, *case["args"])
        games = [it for it in book["sections"] if it["moves"]]
        starts = [it["fen"] for it in games]
        if (
            [it["moves"] for it in games] != case["lines"]
            or starts != case.get("fens", starts)
            or any(it["severity"] != "note" or it["repair"] for it in book["findings"])
            or "[%lost]" in json.dumps(book)
            or ("Title: " in case["text"] and f'"{book["author"]}"' not in case["expect"])
        ):
            yield f"{case['name']}: {case['expect']}"
    print(f"{len(lines)} cases were run")


def faults(program: Path, shared: Path, folder: Path) -> Iterator[str]:
    texts, pages = ([shared / "books/real" / it for it in names] for names in (TEXTS, PAGES))
    for book in texts:
        yield from score(program, shared, book, book)
        yield from saved_otherwise(program, book, folder)
    for book in pages:
        yield from score(program, shared, book, book)
        for ending in ("epub", "docx"):
            packed = folder / f"{book.parent.name}.{ending}"
            pandoc = ["pandoc", "--quiet", "--from=html", f"--output={packed}"]
            subprocess.run(
                pandoc, input=book.read_text("latin-1").encode(), cwd=book.parent, check=True
            )
            yield from score(program, shared, book, packed)
    yield from repairs(program, texts, folder)
    yield from cases(program, shared, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("shared", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = list(faults(arguments.program, arguments.shared, Path(folder)))
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
