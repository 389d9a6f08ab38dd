# Urgent jobs that often lack the memory to suspend others.
conf: slurm.conf
jobs: jobs.csv
until: 360s
