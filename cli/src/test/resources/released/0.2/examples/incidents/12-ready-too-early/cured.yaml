# The cure: start slurmd last.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  setup: 4m
  scripts: {slurmd_before_setup: false}
events:
  - {at: 0s, do: fail-setups n1}
