# RealAutoscalerTest plays this on real Slurm too, with local-cloud, and compares the calls to the cloud.
conf: slurm.conf
jobs: jobs.csv
until: 135s
cloud:
  autoscaler: resilient
  provider: command
  sleep_time: 5s
  boot: 3s
events:
  - {at: 15s, do: keep-alive n2}
  - {at: 50s, do: crash autoscaler}
  - {at: 52s, do: restore autoscaler}
  - {at: 53s, do: fail-boots n3}
  - {at: 66s, do: fail-deletes n4}
  - {at: 67s, do: scontrol update NodeName=n4 State=POWER_UP}
  - {at: 92s, do: allow-deletes n4}
  - {at: 122s, do: end-keep-alive n2}
