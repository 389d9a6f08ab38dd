# In an exclusive partition, the Toolkit's default, a VM goes with its job whatever suspend_time says.
blueprint: ../../gcp/blueprint.yaml
parameters: {vm_for_each_job: true}
jobs: jobs.csv
cloud: {boot: 2m, delete: 30s}
