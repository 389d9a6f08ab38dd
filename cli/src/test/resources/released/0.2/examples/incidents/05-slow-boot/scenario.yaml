# A boot takes longer than ResumeTimeout. Each node goes down in turn, and nothing brings it back.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: uniform(6m, 8m)
  delete: 1m
  size: Standard_F8s_v2
