conf: slurm.conf
jobs: ../jobs.csv
cloud:
  arrays:
    compute: {size: c6i.4xlarge, boot: 90s, pods: {max: 24, idle: 5m}}
