# 144 nodes in NVLink domains of 16.
conf: slurm.conf
jobs: ../jobs.csv
