"""Tests that a training job, submitted with submitit, survives what clusters do to it.

slurmtwin emulate --conf examples/emulate/slurm.conf -- python examples/emulate/test_training.py
"""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import submitit


class Training(submitit.helpers.Checkpointable):  # type: ignore[misc]
    """Stands for your code. It notes each node that it starts on, and works until the test says stop."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sessions = 0  # kept only by a checkpoint

    def __call__(self) -> int:
        self.sessions += 1
        with (self.folder / "starts").open("a") as starts:
            print(os.environ["SLURMD_NODENAME"], file=starts)
        while not (self.folder / "stop").exists():
            time.sleep(0.1)
        return self.sessions


def run(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


class TrainingTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "starts").touch()
        executor = submitit.SlurmExecutor(self.folder)
        executor.update_parameters(time=24 * 60)
        self.job = executor.submit(Training(self.folder))

    def await_starts(self, count: int) -> list[str]:
        """The job's process is real, so it is waited for in real time."""
        deadline = time.monotonic() + 60
        while len(nodes := (self.folder / "starts").read_text().split()) < count:
            self.assertLess(time.monotonic(), deadline, "the job did not start")
            time.sleep(0.1)
        return nodes

    def finish(self) -> object:
        (self.folder / "stop").touch()
        return self.job.result()

    def history(self) -> list[str]:
        return run("sacct", "-XDnP", "-o", "State,NodeList", "-j", self.job.job_id).split()

    def test_a_day_long_job_saves_itself_before_its_time_limit(self) -> None:
        self.await_starts(1)

        run("twinctl", "advance", "1d")  # SIGUSR2 comes 90 s before the limit
        run("twinctl", "advance", "5m")  # a requeued job waits two minutes

        self.await_starts(2)
        self.assertEqual(self.finish(), 2)  # it went on from its checkpoint
        self.assertRegex(self.history()[0], "^REQUEUED")

    def test_it_outlives_its_node_and_the_primary_controller(self) -> None:
        [first] = self.await_starts(1)

        run("twinctl", "event", f"crash {first}")
        run("twinctl", "advance", "20m")  # SlurmdTimeout passes, and the job is requeued
        self.assertNotEqual(self.await_starts(2)[1], first)

        run("twinctl", "event", "crash ctl1")
        run("twinctl", "advance", "5m")  # SlurmctldTimeout passes, and the backup takes over
        self.assertIn("ctl1 is DOWN", run("scontrol", "ping"))
        self.assertEqual(run("squeue", "-h", "-o", "%T", "-j", self.job.job_id), "RUNNING\n")

        self.assertEqual(self.finish(), 1)  # a crash leaves no time for a checkpoint
        self.assertEqual(self.history()[0], f"NODE_FAIL|{first}")
        self.assertEqual(len(self.await_starts(2)), 2)  # the takeover did not disturb it


if __name__ == "__main__":
    unittest.main()
