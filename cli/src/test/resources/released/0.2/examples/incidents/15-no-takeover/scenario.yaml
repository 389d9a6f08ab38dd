# The primary hangs but still writes its heartbeat, so the backup never takes over.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 10m, do: hang ctl}
