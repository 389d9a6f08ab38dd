# A snapshot of a cluster. Each job in jobs.csv runs up to its time limit.
# Its files: jobs.csv accounts.sh replay.yaml slurm.conf usage.txt history.csv
# Note: jobs with no time limit are taken to run for up to 7 more days
# Note: the snapshot has no past outages: only sacctmgr lists them
# Note: the snapshot has no past reservations: only sacctmgr lists them
# Which jobs are --exclusive is known.
version: 1
slurm: "26.05"
start: 2026-01-05T00:03:00Z
conf: slurm.conf
jobs: jobs.csv
accounts: [accounts.sh, usage.txt]
powered_up: "spot[1-2]"
