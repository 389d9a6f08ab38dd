# Each task waits for its own task of another array; a suspended job keeps its memory.
conf: slurm.conf
jobs: jobs.csv
until: 150s
events:
  - {at: 20s, do: "scontrol suspend {first}_1"}
  - {at: 24s, do: "scancel {first}_2"}
  - {at: 85s, do: "scontrol resume {first}_1"}
