# The cure: fall back on a size of another family.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  quotas: {families: {standardFSv2Family: 12}}
  autoscaler: resilient
  fallback: Standard_D8s_v5
