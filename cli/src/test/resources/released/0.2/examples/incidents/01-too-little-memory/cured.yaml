# The cure: declare 5% less memory than the size has.
conf: cured.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  memory_loss: 2%
