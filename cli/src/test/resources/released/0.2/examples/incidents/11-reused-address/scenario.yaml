# A lost VM's address goes to a new VM. When Slurm suspends the lost node, the healthy VM is stopped.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  scripts: {stop_by_address: true}
events:
  - {at: 6m, do: crash n1}
