# What Open OnDemand, Xenon and batchspawner ask.
. "$(dirname "$0")/common.bash"
done=$(submit -W -J done -o /dev/null --comment note --wrap 'exit 2')
running=$(sleeper -J running -N2 -n4 --mem=1G -t 20)
gpu=$(sleeper -J gpu -p gpu --gres=gpu:2 -A biology)
held=$(submit -J held -H -a 1-4 --wrap true)
await 'sacct -n -X -P -j $done,$running,$gpu,$held -o State' 'FAILED RUNNING RUNNING PENDING'
for fields in Account,JobID,BatchHost,MinCPUs,NumCPUs,MinTmpDisk,NumNodes,EndTime,Dependency,Feature,ArrayJobID \
  OverSubscribe,Sockets,JobArrayID,Cores,Name,Threads,Comment,ArrayTaskID,TimeLimit,MinMemory,ReqNodes,NodeList \
  Command,Contiguous,QOS,Partition,PriorityLong,Reason,StartTime,StateCompact,State,UserName,Reservation,SubmitTime \
  WCKey,Licenses,ExcNodes,CoreSpec,Nice,SchedNodes,SCT,WorkDir,tres-per-node,tres-alloc; do
  t "squeue --all --states=all --noconvert -S i -O '${fields//,/:|,}:'"
done
t "sinfo '-aho %F/%C'"
t 'sinfo -ahNO nodehost:10,gres:12,gresused:12,statelong'
t "sinfo -ho '%c|%n|%f'"
t 'sinfo -M lab -ho %P'
t 'sacct -P --delimiter ";" -n --units G --allocations -o User,Account,JobId,JobName,Elapsed,ReqMem,AllocCPUS,ReqCPUS,Timelimit,State,TotalCPU,MaxRSS,Partition,Submit,Start,End,ReqTRES'
t 'sacctmgr -nP show users withassoc format=account,qos where user=$USER cluster=lab'
t 'scontrol -M lab release $running'
t 'sinfo --noheader --format=%12P'
t "sinfo '--format=%P %a %l %F %N %C %D'"
t "squeue '--format=%i %P %j %u %T %M %l %D %R %k' --jobs=$running,$held"
t 'sacct -X -p -j $done,$running --format=JobID,JobName,Partition,NTasks,Elapsed,State,ExitCode,AllocCPUS,DerivedExitCode,Submit,Suspended,Start,User,End,NNodes,Timelimit,Comment,Priority'
t 'scontrol show config | grep -E "^(AccountingStorageEnforce|DefMemPerCPU|GresTypes|JobRequeue|MaxJobCount|Priority(Type|WeightQOS)|Scheduler(Type|Parameters)|SelectTypeParameters|SlurmctldHost)"'
t "squeue -h -j $gpu -o '%T %B %b %m %C'"
