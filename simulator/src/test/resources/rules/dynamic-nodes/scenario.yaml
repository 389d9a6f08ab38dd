# Nodes join by slurmd -Z and by scontrol create, and two are deleted.
conf: slurm.conf
jobs: jobs.csv
until: 720s
events:
  - {at: 100s, do: "slurmd -Z -N d1 --conf 'CPUs=8 RealMemory=16000 Feature=pod Port=7101'"}
  - {at: 170s, do: "slurmd -Z -N d2 --conf 'CPUs=8 RealMemory=16000 Feature=pod Port=7102'"}
  - {at: 260s, do: "scontrol create NodeName=f[1-2] CPUs=8 RealMemory=16000 State=FUTURE"}
  - {at: 330s, do: "scontrol update NodeName=d1 State=DRAIN Reason=leaving"}
  - {at: 470s, do: "scontrol delete NodeName=d1"}
  - {at: 480s, do: "scontrol delete NodeName=f2"}
