# 144 nodes in NVLink domains of 18.
conf: slurm.conf
jobs: ../jobs.csv
