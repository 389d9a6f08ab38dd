# The size is sold out for 15 minutes, and the resume program sets each failed node down for good.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  scripts: {on_failure: down}
events:
  - {at: 0s, do: stock-out Standard_F8s_v2, for: 15m}
