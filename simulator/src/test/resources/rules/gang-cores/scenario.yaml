# Jobs of a few cores take turns, and an urgent job suspends some.
conf: slurm.conf
jobs: jobs.csv
until: 240s
