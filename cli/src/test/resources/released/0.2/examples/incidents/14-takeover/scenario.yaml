# The primary dies. With a disk of its own the backup does not take over; made to, it has no jobs.
conf: slurm.conf
jobs: jobs.csv
until: 4h
ha: {state: separate}
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 20m, do: crash ctl}
  - {at: 30m, do: scontrol takeover}
