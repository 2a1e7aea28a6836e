"""Calls the program. Workers are sent this module whole, so it imports no other of ours."""

import subprocess
import tempfile
from pathlib import Path


def call(program: str, *arguments: str) -> str:
    """What the program prints.

    Failure is a `ChildProcessError` with the program's own message. A class of ours would come
    back from a worker as a copy, which no `except` would know.
    """
    try:
        ended = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    except OSError as cause:
        raise ChildProcessError(f"cannot start {program}: {cause.strerror}") from None
    if ended.returncode != 0:
        raise ChildProcessError(ended.stderr.strip() or f"{program} ended with {ended.returncode}")
    return ended.stdout


def do_shard(program: str, version: str, name: str, needs: dict[str, bytes]) -> bytes:
    """Does one shard in a folder that holds only what it needs, and returns its file."""
    if (found := call(program, "--version").strip()) != version:
        raise ChildProcessError(f"a worker has {found}, and the job was divided by {version}")
    with tempfile.TemporaryDirectory(prefix="dufresne-") as folder:
        for need, content in needs.items():
            path = Path(folder, need)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        call(program, "shards", "run", folder, name)
        return Path(folder, name).read_bytes()
