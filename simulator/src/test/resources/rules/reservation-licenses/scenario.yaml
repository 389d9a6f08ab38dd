# A reservation of licences and no nodes.
conf: slurm.conf
jobs: jobs.csv
until: 480s
events:
  - {at: 20s, do: "scontrol create reservation ReservationName=lic StartTime=now+100 Duration=3 Licenses=lic:4 Flags=any_nodes Users=u1"}
