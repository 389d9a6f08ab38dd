# Whole-node jobs of one to six nodes, in order of submission.
conf: slurm.conf
jobs: jobs.csv
until: 720s
