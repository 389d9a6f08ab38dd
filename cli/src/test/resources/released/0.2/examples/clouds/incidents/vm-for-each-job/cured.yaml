# With exclusive: false, the second job finds the VM still there.
blueprint: ../../gcp/blueprint.yaml
parameters: {vm_for_each_job: false}
jobs: jobs.csv
cloud: {boot: 2m, delete: 30s}
