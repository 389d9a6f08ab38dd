# Heterogeneous jobs.
. "$(dirname "$0")/common.bash"
script job '#SBATCH -n1 -J parts' '#SBATCH hetjob' '#SBATCH -n2 -p gpu' 'env >env' 'srun printenv SLURMD_NODENAME' 'srun --het-group=1 printenv SLURMD_NODENAME'
t 'sbatch -H -o out job'
t 'squeue -h -S i -o "%i %j %P %C"'
t 'sbatch -H -n1 : -n3 --wrap true'
t 'scontrol release $(squeue -h -n parts -o %A | sort | head -1)'
await 'grep -c . out' 3
t 'cat out; slurm_env <env'
