# Reboots with each next state, and one that times out.
conf: slurm.conf
jobs: jobs.csv
until: 480s
cloud:
  boot: 40s
events:
  - {at: 50s, do: "scontrol reboot ASAP n[1-2]"}
  - {at: 70s, do: "scontrol reboot n3"}
  - {at: 110s, do: "scontrol reboot ASAP nextstate=DOWN n4"}
  - {at: 150s, do: "fail-boots n5"}
  - {at: 155s, do: "scontrol reboot ASAP nextstate=RESUME n5"}
  - {at: 200s, do: "scontrol update NodeName=n6 State=DRAIN Reason=disk"}
  - {at: 210s, do: "scontrol reboot n6"}
  - {at: 330s, do: "scontrol update NodeName=n4 State=RESUME"}
