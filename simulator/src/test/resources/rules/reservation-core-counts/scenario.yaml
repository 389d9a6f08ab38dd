# Cores of named nodes, beside jobs that want whole nodes.
conf: slurm.conf
jobs: jobs.csv
until: 480s
events:
  - {at: 6s, do: "scontrol create reservation ReservationName=class StartTime=now+110 Duration=3 Nodes=n[2-3] CoreCnt=10 Users=u1"}
