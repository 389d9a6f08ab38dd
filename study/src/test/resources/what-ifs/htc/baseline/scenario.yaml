# Many short jobs, most of one user, behind a few wide ones.
conf: slurm.conf
jobs: jobs.csv
until: 720s
