# An urgent QOS preempts by cancelling after a grace time, or by requeueing.
conf: slurm.conf
jobs: jobs.csv
until: 720s
accounts: accounts.sh
