# The cure: power a failed node down instead.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  scripts: {on_failure: power-down}
events:
  - {at: 0s, do: stock-out Standard_F8s_v2, for: 15m}
