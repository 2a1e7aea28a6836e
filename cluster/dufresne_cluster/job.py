"""A job's folder on the machine that drives it."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dufresne_cluster.program import call


@dataclass(frozen=True)
class Shard:
    """A part of a job. Its name is that of the file which it makes."""

    name: str
    needs: tuple[str, ...]
    done: bool


@dataclass(frozen=True)
class Job:
    """The folder of `dufresne shards`, and the program that is called on it."""

    folder: Path
    program: str = "dufresne"

    def divide(self, command: Sequence[str], size: int | None = None) -> None:
        """Makes the plan, unless the folder has it already."""
        sizing = [] if size is None else ["--size", str(size)]
        call(self.program, "shards", "list", str(self.folder), *sizing, "--", *command)

    def shards(self) -> list[Shard]:
        """Every shard, each after those that it needs."""
        listed = json.loads(call(self.program, "shards", "list", str(self.folder), "--json"))
        return [Shard(it["name"], tuple(it["needs"]), it["done"]) for it in listed["shards"]]

    def keep(self, name: str, content: bytes) -> None:
        """Stores a shard's file, whole or not at all."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            unfinished.write_bytes(content)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def merge(self) -> int:
        """Ends as the job itself would, with its output, and returns the exit status."""
        return subprocess.call([self.program, "shards", "merge", str(self.folder)])
