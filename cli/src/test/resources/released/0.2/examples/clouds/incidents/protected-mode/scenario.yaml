# A start-up script fails for an hour. After ten failures the queue is closed, and it stays closed.
parallelcluster: ../../aws/cluster.yaml
jobs: jobs.csv
until: 4h
cloud: {boot: 3m, setup: 1m, delete: 1m}
events:
  - {at: 0, do: fail-setups ALL, for: 1h}
