# A job with several steps, as squeue, sacct and scontrol show it while it runs and after.
. "$(dirname "$0")/common.bash"
script job 'srun -J setup -N1 -n1 true' 'srun -J solve --cpus-per-task=2 sh -c "touch up; until [ -e stop ]; do sleep 0.2; done"' 'exit 0'
id=$(submit -J model -N2 --ntasks-per-node=2 -c2 --mem-per-cpu=512 -t 45 -A biology -o %x-%j.log job)
await 'test -e up'
await 'sacct -n -P -j $id -o State' 'RUNNING RUNNING COMPLETED RUNNING'
for line in 'squeue -s -j $id -o "%.14i %.8j %N"' 'squeue --steps=$id.1 -h -o %j' 'squeue -j $id -O NumNodes:6,NumCPUs:6,NumTasks:6,MinMemory:8,tres-alloc:40' \
  'squeue -h -w n2 -o "%j %a"' 'squeue -h -A physics' 'sacct -j $id' 'sacct -j $id -o JobID,NTasks,NNodes,AllocCPUS,ReqMem,AllocTRES%34' \
  'sacct -j $id.1 -n -P -o State,End,NodeList' 'sacct -A biology -X -b' 'scontrol show step $id.1 | hide UserId SrunHost:Pid' \
  'scontrol show job $id | grep -E "NumNodes|TRES|Ntasks|MinCPUs|StdOut|Tres"' 'scontrol show job -d $id | grep Nodes=n' 'sinfo -p main' 'sinfo -N -h -o "%N %C %t" -p main' \
  'scontrol show node n2 | grep -E "AllocTRES|State"'; do t "$line"; done
touch stop
drained
for line in 'sacct -j $id --format=JobID,JobName,Elapsed,State,ExitCode,Timelimit' 'squeue -j $id -t all -o "%T %N"' 'squeue -s -j $id' 'scontrol show step $id' \
  'sacct -X -s CD -S today -E tomorrow -n -o JobName' 'sacct -j $id -X -p -o Account,Cluster,QOS,User,WorkDir' 'sinfo -s' 'scontrol update JobId=$id Comment=late'; do t "$line"; done
