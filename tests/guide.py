"""Runs the guide's commands in order in a temporary folder, and compares what they print.

`docs/internals/testing.md` explains how a page marks its files and its special commands.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs"
PATIENCE_SECONDS = 60
BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>[^:\n]+?)(?:: (?P<value>[^\n]+))? -->\n)?"
    r"```(?P<language>\w*)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ (?P<line>.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    """A command, and what the page shows under it."""

    place: str
    line: str
    shown: str
    mark: str | None
    status: int


@dataclass(frozen=True)
class File:
    """One that the reader is asked to save."""

    name: str
    text: str


def pages() -> list[Path]:
    """In the order of the manual's contents."""
    contents = (MANUAL / "README.md").read_text(encoding="utf-8")
    return [MANUAL / it for it in dict.fromkeys(re.findall(r"\((guide/[\w-]+\.md)", contents))]


def steps(page: Path) -> Iterator[Example | File]:
    text = page.read_text(encoding="utf-8")

    def place(offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{page.relative_to(ROOT)}:{line}"

    for block in BLOCK.finditer(text):
        mark, value, body = block["mark"], block["value"], block["body"]
        if mark == "file" and value:
            yield File(value, body)
        elif mark == "not run" and value:
            continue
        elif mark not in (None, "status", "interactive", "endless"):
            sys.exit(f"{place(block.start())}: this mark is unknown, or lacks its value")
        elif block["language"] != "console" or not body.startswith("$ "):
            sys.exit(f"{place(block.start())}: this is no console block, so it needs a mark")
        else:
            status = int(value) if mark == "status" else 0
            for it in COMMAND.finditer(body):
                where = place(block.start("body") + it.start())
                yield Example(where, it["line"], it["shown"], mark, status)


def lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]


def fits(shown: str, printed: str) -> bool:
    """An ellipsis stands for any lines if it is alone on its line, and otherwise for any text."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in lines(shown)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in lines(printed))) is not None


class Terminal:
    """A folder with the bundled books, an empty data folder, and the program on the PATH."""

    def __init__(self, program: Path, home: Path) -> None:
        self.folder = home / "work"
        shutil.copytree(ROOT / "books", self.folder / "books")
        (home / "bin").mkdir()
        (home / "bin/dufresne").symlink_to(program)
        self.env = {
            "PATH": f"{home / 'bin'}{os.pathsep}{os.defpath}",
            "HOME": str(home),
            "DUFRESNE_DATA": str(home / "data"),
        }

    def start(self, line: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            ["bash", "-c", line],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, example: Example) -> tuple[int, str]:
        """The exit status, and both outputs together."""
        is_endless = example.mark == "endless"
        line = f"exec {example.line} --no-open --port 0" if is_endless else example.line
        with self.start(line) as process:
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.start()
            try:
                return (self.glance if is_endless else self.finish)(process, example)
            finally:
                watchdog.cancel()
                process.kill()

    @staticmethod
    def finish(process: subprocess.Popen[str], example: Example) -> tuple[int, str]:
        typed = re.findall(r"^[^>\n]+> (.*\n)", example.shown, re.MULTILINE)
        printed, _ = process.communicate("".join(typed) if example.mark == "interactive" else "")
        return process.returncode, printed

    @staticmethod
    def glance(process: subprocess.Popen[str], example: Example) -> tuple[int, str]:
        """Reads as many lines as the page shows. The page names the app's usual port."""
        assert process.stdout
        printed = "".join(process.stdout.readline() for _ in lines(example.shown))
        return process.poll() or 0, re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1:1884", printed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    program = parser.parse_args().program.resolve(strict=True)
    count = failures = 0
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal(program, Path(home))
        for step in (step for page in pages() for step in steps(page)):
            if isinstance(step, File):
                (terminal.folder / step.name).write_text(step.text, encoding="utf-8")
                continue
            count += 1
            status, printed = terminal.run(step)
            if status != step.status or not fits(step.shown, printed):
                failures += 1
                print(f"{step.place}: $ {step.line}")
                print(f"--- The page shows, with status {step.status}:\n{step.shown}", end="")
                print(f"--- The program prints, with status {status}:\n{printed}")
    if failures or not count:
        sys.exit(f"{failures} of the guide's {count} commands do not print what it shows.")
    print(f"The guide's {count} commands print what it shows.")


if __name__ == "__main__":
    main()
