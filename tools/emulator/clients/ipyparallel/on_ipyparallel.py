from pathlib import Path

import ipyparallel


def place() -> tuple[str, str]:
    import os

    return os.environ["SLURM_JOB_ID"], os.environ["SLURM_PROCID"]


with ipyparallel.Cluster(engines="slurm", n=2, controller_ip="127.0.0.1", controller_location="127.0.0.1") as client:
    assert sum(client[:].map_sync(lambda x: x * x, [1, 2, 3, 4])) == 30
    jobs, ranks = zip(*client[:].apply_sync(place))
    assert sorted(ranks) == ["0", "1"], ranks
    Path("engines").write_text(" ".join(jobs))
