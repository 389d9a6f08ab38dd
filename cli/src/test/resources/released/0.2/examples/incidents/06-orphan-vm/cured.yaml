# The cure: an autoscaler that reaps orphans.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  autoscaler: resilient
events:
  - {at: 0s, do: fail-boots n1, for: 1m}
  - {at: 0s, do: fail-deletes n1, for: 40m}
