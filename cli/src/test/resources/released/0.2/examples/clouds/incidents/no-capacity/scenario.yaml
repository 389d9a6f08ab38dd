# EC2 has none of the one instance type. The resource is disabled for 10 minutes, again and again.
parallelcluster: ../../aws/cluster.yaml
jobs: jobs.csv
until: 4h
cloud: {boot: 3m, delete: 1m}
events:
  - {at: 0, do: stock-out c6i.4xlarge, for: 2h}
