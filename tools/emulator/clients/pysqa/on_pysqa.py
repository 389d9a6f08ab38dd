import time
from pathlib import Path

from pysqa import QueueAdapter
from pysqa.wrapper.slurm import template

queue = QueueAdapter(queue_type="SLURM")
# Slurm 26.05 refuses this line of pysqa's own template.
accepted = template.replace("#SBATCH --get-user-env=L\n", "")


def submit(command: str, *after: int) -> int:
    folder = str(Path.cwd())
    job = queue.submit_job(
        command=command,
        working_directory=folder,
        partition="main",
        cores=1,
        run_time_max=300,
        dependency=list(after),
        submission_template=accepted,
    )
    return int(job)


first = submit("sleep 2; echo 1+4+9+16 >squares")
second = submit("echo $(($(<squares))) >answer", first)
assert queue.get_status_of_job(second) == "pending"
sleeper = submit("sleep 300")
while queue.get_status_of_jobs([second, sleeper]) != ["finished", "running"]:
    time.sleep(0.5)
queue.delete_job(sleeper)

Path("completed").write_text(f"{first} {second}")
Path("cancelled").write_text(str(sleeper))
