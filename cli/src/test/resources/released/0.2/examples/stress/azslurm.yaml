conf: slurm.conf
jobs: jobs.csv
cloud:
  autoscaler: azslurm
  boot: uniform(2m, 4m)
  delete: 1m
  price: 0.40
  max_count: 6
