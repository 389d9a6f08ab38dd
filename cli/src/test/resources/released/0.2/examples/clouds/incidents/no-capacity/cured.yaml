# With a second compute resource, fast fail-over moves the job there.
parallelcluster: two-resources.yaml
jobs: jobs.csv
until: 4h
cloud: {boot: 3m, delete: 1m}
events:
  - {at: 0, do: stock-out c6i.4xlarge, for: 2h}
