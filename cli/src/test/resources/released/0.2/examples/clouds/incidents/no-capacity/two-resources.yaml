HeadNode:
  InstanceType: c6i.xlarge
Scheduling:
  Scheduler: slurm
  SlurmQueues:
    - Name: compute
      JobExclusiveAllocation: true
      ComputeResources:
        - {Name: c6i, InstanceType: c6i.4xlarge, MaxCount: 24}
        - {Name: m6i, InstanceType: m6i.4xlarge, MaxCount: 24, DynamicNodePriority: 2000}
