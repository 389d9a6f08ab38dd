# A QOS suspends jobs of its own partition, of one of the same tier, and of a lower one.
conf: slurm.conf
jobs: jobs.csv
until: 200s
accounts: accounts.sh
