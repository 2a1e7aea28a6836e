"""Fails if `docs/reference/commands.md` is not what the program's `--help` says, or rewrites it."""

import argparse
import difflib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/reference/commands.md"
COMMON_OPTIONS = ["--game", "--fen", "--notation", "--encoding", "--threads", "--json"]
INTRODUCTION = """\
<!-- Generated. To renew it: python3 tests/command_reference.py target/debug/dufresne --write -->

# Commands

This page holds what each command prints under `--help`. [Scripting](scripting.md) has what the help
leaves out: the exit statuses, the JSON, and the rules for writing over files.

Every command takes `--data`. The table shows which of them take the other common options; a command
refuses an option that it does not list.
"""

Command = tuple[str, ...]


def help_of(program: Path, command: Command) -> str:
    # The help shows the program's file name and the values of its variables, and fits the terminal.
    env = {name: value for name, value in os.environ.items() if not name.startswith("DUFRESNE_")}
    env |= {"COLUMNS": "100", "NO_COLOR": "1"}
    answer = subprocess.run(
        ["dufresne", *command, "--help"],
        executable=program,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return "\n".join(line.rstrip() for line in answer.stdout.strip().splitlines())


def helps(program: Path, command: Command = ()) -> Iterator[tuple[Command, str]]:
    """The help of a command, and then those of all the commands below it."""
    text = help_of(program, command)
    yield command, text
    listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", listed, re.MULTILINE):
        if name != "help":
            yield from helps(program, (*command, name))


def title(command: Command) -> str:
    return " ".join(command) or "dufresne"


def row(command: Command, text: str) -> str:
    options = re.findall(r"^ {2}(?:-\w, | {4})(--[\w-]+)", text, re.MULTILINE)
    link = f"[`{title(command)}`](#{title(command).replace(' ', '-')})"
    return f"| {link} |" + "".join(" yes |" if it in options else " |" for it in COMMON_OPTIONS)


def section(command: Command, text: str) -> str:
    summary, _, rest = text.partition("\n\n")
    marks = "###" if len(command) > 1 else "##"
    return f"{marks} {title(command)}\n\n{summary}.\n\n```text\n{rest}\n```\n"


def page(program: Path) -> str:
    commands = list(helps(program))
    table = [
        "| Command |" + "".join(f" `{it}` |" for it in COMMON_OPTIONS),
        "|---|" + "---|" * len(COMMON_OPTIONS),
        *(row(*it) for it in commands),
    ]
    return "\n".join([INTRODUCTION, *table, "", *(section(*it) for it in commands)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--write", action="store_true", help="rewrite the page")
    arguments = parser.parse_args()
    fresh = page(arguments.program.resolve())
    if arguments.write:
        PAGE.write_text(fresh, encoding="utf-8")
    elif (stored := PAGE.read_text(encoding="utf-8")) != fresh:
        lines = stored.splitlines(keepends=True), fresh.splitlines(keepends=True)
        sys.stderr.writelines(difflib.unified_diff(*lines, "the page", "the help"))
        sys.exit(f"{PAGE.name} is stale. Run this again with --write.")


if __name__ == "__main__":
    main()
