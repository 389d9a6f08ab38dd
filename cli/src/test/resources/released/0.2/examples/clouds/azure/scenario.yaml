template: template.txt
jobs: ../jobs.csv
cloud: {autoscaler: azslurm, boot: "lognormal(3m, 4m)", delete: 1m}
