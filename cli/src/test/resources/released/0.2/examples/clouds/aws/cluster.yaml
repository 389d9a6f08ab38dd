Region: us-east-1
Image:
  Os: alinux2023
HeadNode:
  InstanceType: c6i.xlarge
  Networking:
    SubnetId: ${SUBNET}
Scheduling:
  Scheduler: slurm
  SlurmSettings:
    ScaledownIdletime: 10
    EnableMemoryBasedScheduling: true
    CustomSlurmSettings:
      - DefMemPerCPU: 1024
  SlurmQueues:
    - Name: compute
      Networking:
        SubnetIds: ["${SUBNET}"]
      ComputeResources:
        - Name: c6i
          InstanceType: c6i.4xlarge
          MaxCount: 24
