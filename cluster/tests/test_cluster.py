"""Whole jobs on a scheduler and two worker processes, all on loopback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from dufresne_cluster import Job, spread

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DUFRESNE", str(ROOT / "target/debug/dufresne"))
PIECES, GAMES = (5, 200) if os.environ.get("DUFRESNE_DEEP") else (4, 60)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            env={"DUFRESNE_DATA": str(tmp_path_factory.mktemp("workers"))},
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DUFRESNE_DATA", "data")


def alone(words):
    return subprocess.check_output([PROGRAM, *words.split()], text=True)


def spread_and_kill_a_worker(client, words, size=None):
    job = Job(Path("work"), PROGRAM)
    job.divide(words.split(), size)
    client.wait_for_workers(2)
    workers, names, done = client.run(os.getpid), [it.name for it in job.shards()], []
    for name in spread(job, client):
        done.append(name)
        if len(done) == len(names) // 2:
            os.kill(min(workers.values()), signal.SIGKILL)
    assert sorted(done) == sorted(names)
    client.wait_for_workers(2)
    assert client.run(os.getpid) != workers
    assert job.merge() == 0


def tables_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("tables/german/*.table")}


def test_tables_equal_those_of_one_machine(client):
    build = f"tables build --game german --pieces {PIECES}"
    spread_and_kill_a_worker(client, f"{build} --threads 1")
    alone(f"{build} --data alone")
    assert "K" * (PIECES - 2) + "vKK.table" in tables_in("alone")
    assert tables_in("data") == tables_in("alone")


def test_each_game_of_a_match_counts_once(client, capfd):
    match = f"match self self --game german --games {GAMES} --depth 3 --seed 1 --threads 1 --json"
    spread_and_kill_a_worker(client, f"{match} -o spread.pdn")
    result, expected = json.loads(capfd.readouterr().out), json.loads(alone(f"{match} -o one.pdn"))
    assert result["games"] == result["wins"] + result["draws"] + result["losses"] == GAMES
    assert [result[it] for it in ("wins", "losses")] == [expected[it] for it in ("wins", "losses")]
    games = json.loads(alone("show spread.pdn --json"))["sections"]
    assert len({game["tags"]["Round"] for game in games}) == len(games) == GAMES
    on_one_machine = json.loads(alone("show one.pdn --json"))["sections"]
    assert [game["moves"] for game in games] == [game["moves"] for game in on_one_machine]


def test_the_command_goes_on_from_the_shards_that_are_done(client):
    Path("games.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1\n\n" * 3)
    review = "analyse games.pgn --depth 4 --threads 1"
    alone(f"shards list work --size 1 -- {review} -o spread.pgn")
    alone("shards run work reviews-2.json")
    command = [sys.executable, "-m", "dufresne_cluster", client.scheduler.address, "work"]
    ended = subprocess.run(
        [*command, "--program", PROGRAM],
        env={**os.environ, "PYTHONPATH": str(ROOT / "cluster")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "3 of 3" in ended.stderr and "reviews-2" not in ended.stderr
    alone(f"{review} -o one.pgn")
    assert Path("spread.pgn").read_text() == Path("one.pgn").read_text()


def test_a_shard_that_fails_says_why_and_is_not_kept(client):
    job = Job(Path("work"), PROGRAM)
    Path("engine").symlink_to(PROGRAM)
    job.divide(["match", "self", f"{Path('engine').absolute()} uci", "--games", "2"])
    Path("engine").unlink()
    with pytest.raises(ChildProcessError, match="engine.* cannot be started"):
        list(spread(job, client))
    with pytest.raises(ChildProcessError, match="cannot start no-such-program"):
        list(spread(job, client, "no-such-program"))
    assert not any(shard.done for shard in job.shards())
