# A working day on four fixed nodes, which overflow into the cloud.
conf: slurm.conf
jobs: jobs.csv
cloud:
  boot: 3m
