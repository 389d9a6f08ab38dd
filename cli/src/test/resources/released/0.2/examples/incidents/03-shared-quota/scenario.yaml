# Each partition fits the quota, but not both. The one that starts first takes it all.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  quotas: {region: 32}
  scripts: {on_failure: power-down}
