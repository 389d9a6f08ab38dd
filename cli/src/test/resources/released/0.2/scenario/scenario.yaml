version: 1
slurm: "26.05"
conf: slurm.conf
jobs: jobs.csv
accounts: accounts.sh
start: 2026-01-05T00:00:00Z
until: 90m
seed: 7
cloud:
  autoscaler: resilient
  boot: uniform(1m, 2m)
  quotas: {region: 64}
  arrays:
    spot: {nodes: "spot[1-2]", size: Standard_F8s_v2, spot: true, spot_price: 0.08, eviction_rate: 0}
checkpoint: {every: 5m, restart: 1m}
ha: {state: shared}
events:
  - {at: 12m, do: evict spot1}
  - {at: 20m, do: crash ctl1, for: 10m}
  - {at: 40m, do: "scancel {late}"}
