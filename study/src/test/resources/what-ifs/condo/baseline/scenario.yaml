# Owners share their nodes with scavengers, who give no time limit.
conf: slurm.conf
jobs: jobs.csv
until: 720s
