# The cure: one StateSaveLocation for both.
conf: slurm.conf
jobs: jobs.csv
until: 4h
ha: {state: shared}
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 20m, do: crash ctl}
