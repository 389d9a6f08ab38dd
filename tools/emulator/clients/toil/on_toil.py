import os
from pathlib import Path

from toil.common import Toil
from toil.job import Job


def note(file: Path) -> None:
    with file.open("a") as lines:
        print(os.environ["SLURM_JOB_ID"], file=lines)


def square(x: int, folder: Path) -> int:
    if x == 4 and not (folder / "failed").exists():
        note(folder / "failed")
        raise ValueError("on purpose")
    note(folder / "completed")
    return x * x


def total(values: list[int], folder: Path) -> int:
    note(folder / "completed")
    return sum(values)


def fan_out(job: Job, folder: Path) -> object:
    squares = [job.addChildFn(square, x, folder).rv() for x in [1, 2, 3, 4]]
    return job.addFollowOnFn(total, squares, folder).rv()


if __name__ == "__main__":
    with Toil(Job.Runner.getDefaultArgumentParser().parse_args()) as toil:
        assert toil.start(Job.wrapJobFn(fan_out, Path.cwd())) == 30
