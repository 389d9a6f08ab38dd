# With the script mended, an administrator opens the queue, as starting the fleet does.
parallelcluster: ../../aws/cluster.yaml
jobs: jobs.csv
until: 4h
cloud: {boot: 3m, setup: 1m, delete: 1m}
events:
  - {at: 0, do: fail-setups ALL, for: 1h}
  - {at: 70m, do: scontrol update PartitionName=compute State=UP}
