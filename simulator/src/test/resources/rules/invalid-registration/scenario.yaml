# Two nodes are declared with more memory than their machines have.
conf: slurm.conf
jobs: jobs.csv
until: 720s
cloud:
  boot: 30s
  size: Standard_F8s_v2  # any size with under 90% of the 64,000 MB declared
