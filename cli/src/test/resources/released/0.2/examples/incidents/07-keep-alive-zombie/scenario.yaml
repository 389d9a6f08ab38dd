# A VM is protected in the cloud but not in Slurm, which suspends it. The next resume fails.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 5m, do: keep-alive n1}
