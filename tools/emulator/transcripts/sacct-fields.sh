# The fields of sacct, for jobs and steps in each state.
. "$(dirname "$0")/common.bash"
script job 'srun -J one true' 'srun -n1 sh -c "exit 2"' 'exit 0'
good=$(submit -W -J good -n2 --mem=1500M -C old --wckey key -o out -e err.%j job argument)
bad=$(submit -W -J bad -p gpu --gres=gpu:1 -q high -t 5 -o /dev/null --wrap 'exit 1')
gone=$(submit -H -J gone --wrap true)
scancel $gone
running=$(sleeper -J running -N2 -t 1:30:00)
held=$(submit -H -J held -N2 -c2 --wrap true)
all=$good,$bad,$gone,$running,$held
await 'sacct -n -X -P -j $all -o State | cut -c1-3' 'COM FAI CAN RUN PEN'
for fields in AllocCPUS,AllocNodes,NCPUS,NNodes,NTasks,ReqCPUS,ReqNodes,ReqMem Cluster,Constraints,DerivedExitCode,ExitCode,Exclusive,Layout \
  Priority,QOS,QOSRAW,QOSREQ,Reason,Reservation,Restarts,WCKey StdOut,StdErr,StdIn,WorkDir Timelimit,TimelimitRaw,Suspended,TotalCPU,UserCPU,Planned \
  MaxRSS,MaxVMSize,AveCPU,AveCPUFreq,ConsumedEnergy,ReqCPUFreq,TRESUsageInTot Submit,Eligible,Start,End User,Account,Partition,NodeList; do
  t "sacct -j \$all -P -o JobName,$fields"
done
t 'sacct -j $good -P -o SubmitLine'
t 'sacct -j $good -X -P -o StdOut,StdErr --expand-patterns'
t 'sacct -j $bad -l'
t 'sacct -j $good --format=JobID,JobName,Start,End,Elapsed,NodeList,ReqMem,MaxRSS,AllocTRES%40,Timelimit'
t 'sacct -j $good -o jobid,jobn,stat,ex,el,nn,reqm -P'
t 'sacct -j $good -o "jobid, state" -o exitcode -P'
t 'sacct -j $good -X -o state%1,jobname%2,account%-3,submit%10,exitcode%2'
t 'sacct -j $good -X -o ReqGRES'
for unit in K M T; do t "sacct -j \$good -X -n -P -o ReqMem,ReqTRES --units=$unit"; done
t 'sacct -j $good --units=x'
t 'sacct -j $good -B'
t 'sacct --helpformat'
t 'sacct --helpstate'
t 'SLURM_TIME_FORMAT=%s sacct -X -n -P -j $good -o Submit | tr 0-9 9'
