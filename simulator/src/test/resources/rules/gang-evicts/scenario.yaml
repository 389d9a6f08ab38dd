# Under GANG, jobs that are cancelled or requeued, with and without memory to spare.
conf: slurm.conf
jobs: jobs.csv
until: 130s
