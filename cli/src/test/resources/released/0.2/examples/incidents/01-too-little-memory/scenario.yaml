# The VM registers 2% less memory than slurm.conf declares. Its node is drained, again and again.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  memory_loss: 2%
