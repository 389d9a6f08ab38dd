# The quota covers every node that the blueprint declares.
blueprint: ../../gcp/blueprint.yaml
parameters: {nodes: 2}
jobs: jobs.csv
until: 2h
cloud: {boot: 2m, delete: 30s, quotas: {families: {c2d: 32}}}
