# Three working days of made-up jobs, on CPU and GPU nodes in the cloud.
conf: slurm.conf
jobs: jobs.csv
until: 84h  # so that every variant pays for its fixed VMs equally long
cloud:
  autoscaler: resilient
  boot: lognormal(4m, 7m)
  delete: 1m
  eviction_rate: 10%/h  # of spot VMs, once there are any
  arrays:
    cpu: {size: Standard_D32ls_v5}
    gpu: {size: Standard_NC24ads_A100_v4}
  servers:
    controller: {size: Standard_D4s_v5}
