# Each field of squeue, for jobs of each kind.
. "$(dirname "$0")/common.bash"
script job 'exit 3'
ended=$(submit -W -J ended -e err -i /dev/null --wckey key job argument)
running=$(sleeper -J running -p gpu --gpus=1 --cpus-per-gpu=2 --mem-per-gpu=2G --time-min=5 --no-requeue --deadline=now+1day)
wide=$(sleeper -J wide -N2 --ntasks-per-node=2 -C old --exclusive --nice=3 --comment 'a note' --mem=1500)
held=$(submit -H -J held -a 2-4 -n6 -x n1 -w n2 --contiguous --wrap true)
after=$(submit -J after -d afterok:$running -p main,gpu --wrap true)
waits_for $after Dependency
for fields in AccrueTime,EligibleTime,Deadline,PreemptTime,ResizeTime ArrayJobID,ArrayTaskID,BatchFlag,BatchHost,Cluster Command,Comment,Container,Network,Profile \
  Contiguous,Cores,CoreSpec,CPUsPerTask,cpus-per-task,cpus-per-tres DelayBoot,Dependency,DerivedEC,exit_code,ExcNodes,ReqNodes \
  Feature,Prefer,HetJobID,HetJobIDSet,HetJobOffset,Licenses MaxCPUs,MaxNodes,MinCPUs,MinMemory,MinTime,MinTmpDisk,mem-per-tres \
  NTPerBoard,NTPerCore,NTPerNode,NTPerSocket,NumCPUs,NumNodes,NumTasks Nice,Priority,PriorityLong,QOS,OverSubscribe,Partition \
  Reboot,Requeue,Reservation,RestartCnt,ReqSwitch,Wait4Switch SCT,Sockets,SPerBoard,Threads,BoardsPerNode StdErr,StdIn,StdOut,WorkDir,WCKey \
  tres-alloc,tres-bind,tres-freq,tres-per-job,tres-per-node,tres-per-socket,tres-per-task Origin,SiblingsActive,MCSLabel,BurstBuffer,system_comment; do
  t "squeue -t all -S i -O '${fields//,/:|,}:'"
done
t 'squeue -h -j $ended -t all --expand-patterns -O StdOut:'
t 'squeue -h -P -j $after -o "%P %Q"'
t 'squeue -h -j $wide --noconvert -o %m'
t 'squeue -h -s -j $wide -O StepID:14,StepName:7,NumTasks:3,Nodes:5,StepState'
t 'SLURM_TIME_FORMAT=%Y squeue -h -j $wide -o "%S %V" | tr 0-9 9'
t 'squeue -h -j $wide -o "100%% %j\t%.3j%"'
t 'squeue -h -j $wide,$wide -o %j'
t 'squeue -h -u $USER -u ada -o %j'
t 'squeue -h -j "" -o %j'
t 'squeue -h -t "" -o %j'
t 'squeue -h --only-job-state -j $held,$wide'
t 'squeue --only-job-state -j 99'
