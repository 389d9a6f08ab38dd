# The cluster comes from a CycleCloud template, whose parameters a study can vary.
template: ../cyclecloud/template.txt
parameters: {HpcNodes: 8}
jobs: ../cloud-burst/jobs.csv
cloud:
  boot: 4m
  eviction_rate: 5%/h
