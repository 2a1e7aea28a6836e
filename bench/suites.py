"""Counts the test positions that the engine solves in a fixed time, on one thread.

An EPD file names its best moves with `bm`. In a book of problems, those that are proved sound
count, and a move other than the key solves one only if the solver proves that it wins too.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import chess


class Task(NamedTuple):
    name: str
    game: str
    fen: str
    keys: list[str]


def ask(program: list[str], *arguments: str) -> dict[str, Any]:
    done = subprocess.run([*program, *arguments, "--json"], capture_output=True, check=True)
    return dict(json.loads(done.stdout))


def positions(path: Path) -> Iterator[Task]:
    for line in path.read_text().splitlines():
        board, fields = chess.Board.from_epd(line)
        best = fields["bm"]
        keys = [board.san(move) for move in best] if isinstance(best, list) else []
        yield Task(str(fields.get("id")), "chess", board.fen(), keys)


def problems(program: list[str], path: Path) -> Iterator[Task]:
    for section in ask(program, "show", str(path))["sections"]:
        if section["tags"].get("Status") == "sound":
            yield Task(section["title"], section["game"], section["fen"], section["moves"][:1])


def wins_too(program: list[str], task: Task, move: str) -> bool:
    after = ask(program, "moves", move, "--game", task.game, "--fen", task.fen)["fen"]
    solved = ask(program, "solve", "--game", task.game, "--fen", after, "--seconds", "2")
    return bool(solved["verdict"] == "loss")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("suite", type=Path)
    parser.add_argument("--seconds", default="1")
    arguments = parser.parse_args()
    is_book = arguments.suite.suffix != ".epd"
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as tables:
        program, prover = ([arguments.program, "--data", folder] for folder in (empty, tables))
        tasks = list(problems(program, arguments.suite) if is_book else positions(arguments.suite))
        missed = []
        for task in tasks:
            question = ["--game", task.game, "--fen", task.fen, "--seconds", arguments.seconds]
            move = ask(program, "analyse", "--threads", "1", *question)["lines"][0]["moves"][0]
            if move not in task.keys and not (is_book and wins_too(prover, task, move)):
                missed.append(task.name)
    print(f"{len(tasks) - len(missed)} of {len(tasks)} solved. Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
