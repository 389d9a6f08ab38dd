# Heterogeneous jobs among others, on shared nodes.
conf: slurm.conf
jobs: jobs.csv
until: 360s
