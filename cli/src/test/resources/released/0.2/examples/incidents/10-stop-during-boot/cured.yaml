# The cure: an autoscaler that starts the VM again.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  autoscaler: resilient
events:
  - {at: 2m, do: crash ALL}
