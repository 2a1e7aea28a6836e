"""The command line."""

import argparse
import sys
from pathlib import Path

from distributed import Client, KilledWorker

from dufresne_cluster.job import Job
from dufresne_cluster.tasks import spread

COULD_NOT_RUN = 2
INTERRUPTED = 130
EXAMPLES = """examples:
  dufresne-cluster tcp://head:8786 work -- tables build --game german --pieces 6
  dufresne-cluster tcp://head:8786 work
"""


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and the job's command."""
    parser = argparse.ArgumentParser(
        prog="dufresne-cluster",
        usage="%(prog)s [options] SCHEDULER DIR [-- COMMAND ...]",
        description="Divide a job, run its shards on a Dask cluster, and merge them.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scheduler", metavar="SCHEDULER", help="the Dask scheduler's address")
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="the job's folder, on this machine"
    )
    parser.add_argument("--size", metavar="N", type=int, help="the games or positions of a shard")
    parser.add_argument("--program", metavar="FILE", default="dufresne", help="on this machine")
    parser.add_argument("--worker-program", metavar="FILE", help="on the workers, if it differs")
    cut = words.index("--") if "--" in words else len(words)
    return parser.parse_args(words[:cut]), words[cut + 1 :]


def run(options: argparse.Namespace, command: list[str]) -> int:
    job = Job(options.folder, options.program)
    if command:
        job.divide(command, options.size)
    shards = job.shards()
    with Client(options.scheduler) as client:
        names = spread(job, client, options.worker_program)
        for count, name in enumerate(names, 1 + sum(shard.done for shard in shards)):
            print(f"{count} of {len(shards)}: {name}", file=sys.stderr)
    return job.merge()


def main() -> None:
    try:
        sys.exit(run(*parse(sys.argv[1:])))
    except (KilledWorker, OSError) as cause:
        print(f"error: {str(cause).removeprefix('error: ')}", file=sys.stderr)
        sys.exit(COULD_NOT_RUN)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the shards that are done.", file=sys.stderr)
        sys.exit(INTERRUPTED)
