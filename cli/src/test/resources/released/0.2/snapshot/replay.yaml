# Replays history.csv on the configuration as it was at the snapshot.
version: 1
slurm: "26.05"
conf: slurm.conf
jobs: history.csv
accounts: [accounts.sh, usage.txt]
