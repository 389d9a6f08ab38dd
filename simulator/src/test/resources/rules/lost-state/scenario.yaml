# The controller crashes just after submissions, starts and ends that it has not saved.
conf: slurm.conf
jobs: jobs.csv
until: 720s
events:
  - {at: 80s, do: "crash ctl"}
  - {at: 95s, do: "restore ctl"}
  - {at: 334s, do: "crash ctl"}
  - {at: 350s, do: "restore ctl"}
  - {at: 535s, do: "crash ctl"}
  - {at: 545s, do: "restore ctl"}
