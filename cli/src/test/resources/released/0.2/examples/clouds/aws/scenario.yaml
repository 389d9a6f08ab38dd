parallelcluster: cluster.yaml
jobs: ../jobs.csv
cloud: {boot: "lognormal(3m, 4m)", delete: 1m}
