# An ordinary day with made-up jobs: some evictions, a few failed boots and a stock-out.
conf: slurm.conf
jobs: jobs.csv
checkpoint: {every: 20m, restart: 1m, jobs: [sim*]}
cloud:
  autoscaler: resilient
  boot: lognormal(3m, 6m)
  delete: 1m
  boot_failures: 2%
  memory_loss: 3%
  quotas: {region: 400, families: {standardFSv2Family: 128}}
  servers: {controller: {size: Standard_D4s_v5}}
  arrays:
    hpc: {size: Standard_F8s_v2, fallback: Standard_D8s_v5}
    htc: {size: Standard_D8s_v5, spot: true, eviction_rate: 15%/h, fallback: regular}
events:
  - {at: 3h, do: stock-out Standard_F8s_v2, for: 2h}
