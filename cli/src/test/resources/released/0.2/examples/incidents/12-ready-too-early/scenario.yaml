# slurmd registers before the set-up has ended. The set-up fails, and the job with it.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  setup: 4m
  scripts: {slurmd_before_setup: true}
events:
  - {at: 0s, do: fail-setups n1}
