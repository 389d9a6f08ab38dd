# Two half-node jobs each get all of a node's memory, so two VMs start where one would do.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
