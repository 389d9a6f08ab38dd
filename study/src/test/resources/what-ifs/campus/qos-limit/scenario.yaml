# Long jobs, half of them one user's, and short ones in a QOS of their own.
conf: slurm.conf
jobs: jobs.csv
accounts: accounts.sh
until: 720s
