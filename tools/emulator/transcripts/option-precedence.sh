# The command line outranks the environment, which outranks the script.
. "$(dirname "$0")/common.bash"
show() { squeue -h -j "$(submit -H "$@" | cut -d';' -f1)" -o '%j|%P|%l|%a|%q|%m|%f|%b|%D|%C'; }
script job '#SBATCH -J script -t 5 -p main --mem=100' true
t 'show job'
t 'SBATCH_JOB_NAME=env SBATCH_TIMELIMIT=6 SBATCH_PARTITION=gpu show job'
t 'SBATCH_JOB_NAME=env show -J line job'
t 'show --mem-per-cpu=200 job'
t 'SBATCH_MEM_PER_CPU=300 show job'
t 'SBATCH_ACCOUNT=biology SBATCH_CONSTRAINT=new show job'
t 'SBATCH_QOS=high SBATCH_GRES=gpu:1 show -p gpu job'
t 'SBATCH_TIMELIMIT=soon sbatch job'
t 'SBATCH_ARRAY_INX=1-2 sbatch -H job; squeue -h -o %i -S -i | head -1'
t 'SLURM_NTASKS=3 SLURM_JOB_NAME=outer show job'
t 'show job -J argument'
t 'SBATCH_WAIT=1 SBATCH_OUTPUT=o SBATCH_ERROR=e sbatch --wrap "echo a; echo b >&2"; grep . o e'
t 'SALLOC_PARTITION=gpu settled salloc -Q printenv SLURM_JOB_PARTITION'
t 'SLURM_PARTITION=gpu SLURM_JOB_NAME=named settled srun printenv SLURM_JOB_PARTITION SLURM_JOB_NAME'
t 'SCANCEL_NAME=env scancel; squeue -h -n env'
t 'SQUEUE_STATES=CA SQUEUE_FORMAT2=Name,State squeue'
