# The cure: a ResumeTimeout above the slowest boot.
conf: cured.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: uniform(6m, 8m)
  delete: 1m
  size: Standard_F8s_v2
