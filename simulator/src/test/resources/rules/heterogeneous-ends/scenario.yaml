# How the components of a job end, and which options they inherit.
conf: slurm.conf
jobs: jobs.csv
until: 200s
events:
  - {at: 50s, do: "scancel {cancelled}"}
  - {at: 55s, do: "scontrol update NodeName=n10 State=DOWN Reason=test"}
