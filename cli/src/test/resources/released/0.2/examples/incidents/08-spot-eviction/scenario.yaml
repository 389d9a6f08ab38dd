# A spot VM vanishes under its job, which waits for Slurm to notice.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  spot: true
  spot_price: 0.08
  eviction_rate: 0  # none but the one below
events:
  - {at: 10m, do: evict n1}
