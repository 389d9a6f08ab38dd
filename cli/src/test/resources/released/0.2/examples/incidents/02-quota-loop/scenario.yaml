# The job needs two VMs of 8 vCPUs under a quota of 12. One boots and idles, and all repeats.
conf: slurm.conf
jobs: jobs.csv
until: 4h
cloud:
  boot: 3m
  delete: 1m
  size: Standard_F8s_v2
  quotas: {families: {standardFSv2Family: 12}}
  scripts: {on_failure: power-down}
