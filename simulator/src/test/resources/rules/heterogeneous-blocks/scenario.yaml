# Which jobs the main scheduler starts behind heterogeneous ones.
conf: slurm.conf
jobs: jobs.csv
until: 70s
