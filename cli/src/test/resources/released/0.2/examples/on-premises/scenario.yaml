conf: slurm.conf
jobs: sacct.txt
accounts: accounts.sh
outages: events.txt
