"""Runs the shards of a Dufresne job on a Dask cluster.

job = Job(Path("work"))
job.divide(["tables", "build", "--game", "german", "--pieces", "6"])
for name in spread(job, client):
    print(name, "is done")
job.merge()

Where the program fails, a `ChildProcessError` carries its message.
"""

from dufresne_cluster.job import Job, Shard
from dufresne_cluster.tasks import spread

__all__ = ["Job", "Shard", "spread"]
