# Accrue limits of a QOS and of an account, on arrays and held jobs.
conf: slurm.conf
jobs: jobs.csv
accounts: accounts.sh
until: 480s
events:
  - {at: 45s, do: "scontrol hold {j3}"}
  - {at: 140s, do: "scontrol release {j3}"}
