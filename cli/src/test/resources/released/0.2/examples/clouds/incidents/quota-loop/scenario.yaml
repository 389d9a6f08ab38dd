# The job needs two VMs of 16 vCPUs under a quota of 24. One is created, idles and is deleted, for ever.
blueprint: ../../gcp/blueprint.yaml
parameters: {nodes: 2}
jobs: jobs.csv
until: 2h
cloud: {boot: 2m, delete: 30s, quotas: {families: {c2d: 24}}}
