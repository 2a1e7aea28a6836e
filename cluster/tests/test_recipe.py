"""The recipe of docs/reference/cluster.md, with a Python environment for each of its machines."""

import json
import os
import shlex
import subprocess
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("DUFRESNE", ROOT / "target/debug/dufresne"))


def documented(start):
    lines = (ROOT / "docs/reference/cluster.md").read_text().splitlines()
    return next(shlex.split(it, comments=True) for it in lines if it.startswith(start))


def machine(folder, install):
    """The options that run a command in a new environment, which has only what `install` gives."""
    venv.create(folder, with_pip=True)
    path = os.pathsep.join(map(str, [folder / "bin", PROGRAM.parent, os.defpath]))
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"PATH": path, "DUFRESNE_DATA": str(folder / "data")}
    subprocess.run([*install, "--quiet", "--no-compile"], cwd=ROOT, env=env, check=True)
    return {"cwd": folder, "env": env}


def test_only_the_client_needs_the_package(tmp_path):
    client = machine(tmp_path / "client", documented("pip install ./cluster"))
    head, worker = (machine(tmp_path / it, documented("pip install distributed")) for it in "hw")
    for other in (head, worker):
        lacking = subprocess.run(["python", "-c", "import dufresne_cluster"], check=False, **other)
        assert lacking.returncode != 0

    facts = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = [*documented("dask scheduler"), *local, "--port", "0", "--scheduler-file", facts]
    running = [subprocess.Popen(scheduler, **head)]
    try:
        while not (facts.exists() and facts.read_text().endswith("}")):
            assert running[0].poll() is None
            time.sleep(0.1)
        address = json.loads(facts.read_text())["address"]

        def here(command):
            changes = {"tcp://head:8786": address, "6": "3"}
            return [changes.get(word, word) for word in documented(command)]

        running.append(subprocess.Popen([*here("dask worker"), *local], **worker))
        subprocess.run(here("dufresne-cluster"), check=True, timeout=180, **client)
    finally:
        for process in reversed(running):
            process.terminate()
            process.wait()
    assert (tmp_path / "client/data/tables/german/KKvK.table").exists()
