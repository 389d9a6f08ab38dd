# How ERT, Rocoto, batchtools, ClusterMQ, FireWorks, AiiDA and Galaxy ask after their jobs.
. "$(dirname "$0")/common.bash"
good=$(submit -W -J good -o /dev/null --wrap true)
bad=$(submit -W -J bad -o /dev/null --wrap 'exit 7')
running=$(sleeper -J running -N1 -n2 -t 1:00:00)
waiting=$(submit -J waiting -N4 --exclusive --wrap true)
waits_for $waiting Resources
await 'sacct -X -n -P -j $(all_ids) -o State' 'COMPLETED FAILED RUNNING PENDING'
t 'squeue -h -o "%i %T" --user=$USER'
t 'scontrol show job $bad | grep -oE "(JobState|ExitCode)=[^ ]*"'
t 'sacct -X -n -o State,ExitCode -P -j $bad'
t 'squeue --jobs=$good,$bad,$running -M all -t all -O jobid:40,username:40,numcpus:10,partition:20,submittime:30,starttime:30,endtime:30,priority:30,exit_code:10,state:30,name:200 | tr -s " "'
t 'sacct -S $(date -d yesterday +%m%d%y) -L -o jobid,user%30,jobname%30,partition%20,priority,submit,start,end,ncpus,exitcode,state%12 -P'
t 'squeue -h -o %i -u $USER -t R,S,CG,RS,SI,SO,ST -r'
t 'squeue -h -o %i -u $USER -t PD,CF,RF,RH,RQ,SE -r'
t 'squeue -o "%u" -u $USER -p main -h | wc -l'
t "SLURM_TIME_FORMAT=standard squeue --noheader -o '%i^^^%t^^^%r^^^%B^^^%u^^^%D^^^%C^^^%R^^^%P^^^%l^^^%j^^^%V' --jobs=\$running,\$running"
t 'sacct --format=AllocCPUS,Account,AssocID,AveCPU,Cluster,Comment,CPUTime,DerivedExitCode,Eligible,End,ExitCode,JobID,JobName,NNodes,NodeList,Partition,Priority,QOSRAW,ReqCPUS,ResvCPU,Start,State --parsable --jobs=$bad'
t 'sacct -n -o state%-32 -j $bad'
t 'sacct -j $bad.batch -n -P -o State,ExitCode,MaxRSS,ReqMem,Elapsed,TotalCPU'
t 'scontrol -o show job $waiting | fields JobState Reason StartTime NodeList'
t 'sacct --parsable2 --noheader --allocations --duplicates --format jobid,jobidraw,cluster,partition,qos,account,submit,eligible,start,end,elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,reqtres,alloctres,timelimit,nodelist,jobname --state CANCELLED,COMPLETED,FAILED,NODE_FAIL,PREEMPTED,TIMEOUT,OUT_OF_MEMORY,REQUEUED --starttime $(date -d yesterday +%FT%T) --endtime $(date -d tomorrow +%FT%T) --allusers'
t 'sacct -b -n -j $running,$waiting'
t 'sacct -j $waiting -o JobID,Start,End,Elapsed,NodeList,State,Reason,Timelimit'
t 'sinfo -h -p main -o "%l"'
t 'sinfo -h -o "%R" | sort -u'
t 'sinfo --version | cut -d" " -f2 | cut -d. -f1,2'
t 'sinfo -h --Node -o "%N %P %t %m %c" --partition=main'
t 'scontrol show partition main | grep -oE "(Max|Def)[A-Za-z]*=[^ ]*"'
t 'scontrol show config | grep -E "^(ClusterName|MinJobAge|PrologFlags|JobAcctGatherType|FirstJobId|NEXT_JOB_ID) "'
t 'scontrol show hostnames $(squeue -h -j $running -o %N) | head -1'
t 'scontrol show hostlist "n1,n2,n3,g1"; scontrol show hostnames "a[1-2]b[08-10]"'
t 'sacctmgr -n -P show assoc user=$USER format=account | sort -u'
t 'sacctmgr -n -P show qos format=name'
t 'sacctmgr show user $USER format=DefaultAccount%30 -n'
t 'sacctmgr -nP list account format=account where name=physics'
t 'sshare -n -P -u $USER -A physics -o Account,User,RawShares'
t 'sacct -j $good --format=jobid,elapsed,totalcpu,maxrss,reqmem,ncpus,ntasks --units=M'
t 'sacct -X --name=running -o JobID,State,Start --starttime=now-5minutes -n'
