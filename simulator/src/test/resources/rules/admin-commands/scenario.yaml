# Jobs are requeued, suspended and changed; a partition closes; the controller is reconfigured.
conf: slurm.conf
jobs: jobs.csv
until: 720s
events:
  - {at: 40s, do: "scontrol requeue {j1}"}
  - {at: 45s, do: "scontrol update JobId={j3} TimeLimit=4"}
  - {at: 50s, do: "scontrol suspend {j2}"}
  - {at: 58s, do: "scontrol resume {j2}"}
  - {at: 90s, do: "scontrol update JobId={j4} Nice=100"}
  - {at: 300s, do: "scontrol update PartitionName=main State=DOWN"}
  - {at: 370s, do: "scontrol update PartitionName=main State=UP"}
  - {at: 443s, do: "scontrol reconfigure"}
