# The cure: a health probe that has the primary re-created.
conf: slurm.conf
jobs: jobs.csv
until: 4h
ha:
  healing: {recreate: 5m}
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 10m, do: hang ctl}
