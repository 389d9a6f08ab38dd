# The cure: find VMs by name.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  scripts: {stop_by_address: false}
events:
  - {at: 6m, do: crash n1}
