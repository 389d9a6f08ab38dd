# A chain of jobs, looked at as a user would at each stage.
. "$(dirname "$0")/common.bash"
script stage 'touch up.$SLURM_JOB_NAME; until [ -e go.$SLURM_JOB_NAME ]; do sleep 0.2; done; srun -n1 true; exit $1'
fetch=$(submit -J fetch -o /dev/null -t 5 stage 0)
build=$(submit -J build -o /dev/null -d afterok:$fetch -c4 --mem=6G stage 9)
report=$(submit -J report -o /dev/null -d afterok:$build stage 0)
rescue=$(submit -J rescue -o /dev/null -d afternotok:$build -p gpu --gres=gpu:1 stage 0)
look() {
  t 'squeue -o "%.8i %.8j %.2t %.4C %.6m %R"'
  t 'squeue -h -t all -S i -O Name:8,State:11,Dependency:40'
  t 'sacct -j $fetch,$build,$report,$rescue -o JobID,JobName,State,ExitCode,AllocCPUS,NodeList'
  t 'sinfo -o "%P %.6t %.4D %C"'
  t 'sprio -h -o "%i %r %Y"'
}
await 'test -e up.fetch'
await 'sacct -X -n -P -j $fetch,$build,$report,$rescue -o State' 'RUNNING PENDING PENDING PENDING'
waits_for $rescue Dependency
look
touch go.fetch
await 'test -e up.build'
await 'sacct -n -P -j $fetch,$build -o State' 'COMPLETED COMPLETED COMPLETED RUNNING RUNNING'
look
touch go.build
await 'test -e up.rescue'
waits_for $report DependencyNeverSatisfied
await 'sacct -n -P -j $build,$rescue -o State' 'FAILED FAILED COMPLETED RUNNING RUNNING'
look
t 'scontrol show job $report | grep -E "JobState|Time=|NumNodes" | hide Scheduler'
t 'scontrol show job $rescue | grep -E "Dependency|TRES|Tres|Partition=" | hide AllocNode:Sid'
t 'scontrol show job $build | grep -E "JobState|ExitCode|Min|Command"'
t 'scontrol -o show node g1 | fields State AllocTRES'
t 'sacct -X -o JobName,Eligible,Start,End,State'
