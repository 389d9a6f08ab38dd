# Three bursts of jobs on nodes that power down between them.
conf: slurm.conf
jobs: jobs.csv
until: 720s
cloud:
  boot: 45s
