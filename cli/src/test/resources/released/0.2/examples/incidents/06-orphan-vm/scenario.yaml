# A boot fails, and so does the clean-up. Slurm has the node off, while its VM is billed.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
events:
  - {at: 0s, do: fail-boots n1, for: 1m}
  - {at: 0s, do: fail-deletes n1, for: 40m}
