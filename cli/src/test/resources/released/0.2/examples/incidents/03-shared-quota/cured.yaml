# The cure: declare no more nodes than the quota holds.
conf: cured.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  quotas: {region: 32}
  scripts: {on_failure: power-down}
