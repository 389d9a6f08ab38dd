# Variables that sbatch reads, and what --export passes on.
. "$(dirname "$0")/common.bash"
show() { squeue -h -j "$(submit -H "$@")" -o '%j|%P|%l|%a|%m'; }
script job '#SBATCH -J script -t 3' '#SBATCH --mem=100' true
t 'SBATCH_JOB_NAME=variable SBATCH_PARTITION=gpu SBATCH_TIMELIMIT=4 SBATCH_ACCOUNT=biology show job'
t 'SBATCH_JOB_NAME=variable show -J line job'
t 'SBATCH_MEM_PER_CPU=200 show job'
t 'SBATCH_MEM_PER_CPU=200 show --mem=300 --wrap true'
t 'sbatch --mem-per-cpu=10 job'
t 'SBATCH_TIMELIMIT=x sbatch job'
t 'SLURM_EXIT_ERROR=9 sbatch -p nowhere job'
t 'SLURM_EXIT_ERROR=9 sbatch missing'
export ONE=1 TWO=2
for mode in ALL NONE NIL ONE ALL,THREE=3 ONE=x,THREE=3 'ALL,ONE=x' "THREE='a,b'"; do
  t "sbatch -QW -o out --export=\"$mode\" --wrap /usr/bin/env; grep -E '^(ONE|TWO|THREE|HOME|USER|TMPDIR|SLURM_EXPORT_ENV|SLURM_GET_USER_ENV)=' out | hide HOME | sort"
done
t 'sbatch -QW -o out --export=NONE --wrap "export FOUR=4; srun /usr/bin/printenv FOUR; srun --export=ALL printenv FOUR" 2>&1; cat out'
f() { echo function; }; export -f f
script function f
t 'sbatch -QW -o out function; cat out'
t 'sbatch -QW -o out --wrap "echo \"\$A\"" --export=ALL,A=é; cat out'
t '(umask 027; sbatch -QW -o masked --wrap umask); cat masked; stat -c %a masked'
