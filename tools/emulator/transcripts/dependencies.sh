# Jobs that wait for others, and what they see.
. "$(dirname "$0")/common.bash"
state() { squeue -h -t all -j "$1" -o '%T %r %E'; }
t 'first=$(submit -H -o /dev/null --wrap "exit 2")'
t 'ok=$(submit -d afterok:$first -o /dev/null --wrap true)'
t 'notok=$(submit -d afternotok:$first -o notok --wrap "echo \$SLURM_JOB_DEPENDENCY")'
t 'any=$(submit --dependency=afterany:$first:$notok -o /dev/null --wrap true)'
t 'killed=$(submit -d afterok:$first --kill-on-invalid-dep=yes --wrap true)'
t 'either=$(submit -d "afterok:$first?afterany:$notok" -o /dev/null --wrap true)'
waits_for $either Dependency
t 'state $ok; state $any; state $either'
scontrol release $first
reaches $any COMPLETED; reaches $either COMPLETED; reaches $killed CANCELLED; waits_for $ok DependencyNeverSatisfied
t 'state $ok; cat notok'
t 'sbatch -d afterok:$first --wrap true'
t 'sbatch -d afterok: --wrap true'
t 'sbatch -W -d afterany:$first -o /dev/null --wrap "exit 4"'
t 'one=$(sleeper -J same); two=$(submit -J same -d singleton -o /dev/null --wrap true)'
waits_for $two Dependency
t 'state $two'
scancel $one
reaches $two COMPLETED
t 'array=$(submit --array=1-2 -o /dev/null --wrap "exit \$((SLURM_ARRAY_TASK_ID - 1))"); pair=$(submit --array=1-2 -d aftercorr:$array -o /dev/null --wrap true)'
reaches ${pair}_1 COMPLETED; waits_for ${pair}_2 DependencyNeverSatisfied
t 'squeue -h -j $pair -r -o "%i %r"'
t 'sbatch -W -o outer --wrap "sbatch -W -J inner -o inner --wrap \"printenv SLURM_JOB_NAME SLURM_NNODES\""; cat outer inner'
