# An hour in which a rack fails, and then the primary controller.
conf: slurm.conf
jobs: jobs.csv
cloud:
  boot: 2m
events:
  - {at: 10m, do: "crash rack2-[1-4]"}
  - {at: 20m, do: "restore rack2-[1-4]"}
  - {at: 30m, do: "crash ctl1"}
  - {at: 45m, do: "restore ctl1"}
