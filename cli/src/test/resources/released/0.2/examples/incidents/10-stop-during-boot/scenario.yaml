# The fleet is stopped while a node boots. Its job waits out all of ResumeTimeout.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 2m, do: crash ALL}
