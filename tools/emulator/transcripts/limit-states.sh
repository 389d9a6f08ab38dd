# Jobs that wait for a limit, a partition or particular nodes.
. "$(dirname "$0")/common.bash"
busy=$(sleeper -J busy -w n1 --exclusive)
long=$(submit -J long -t 3:00:00 --wrap true)
wide=$(submit -J wide -N6 --wrap true)
named=$(submit -J named -w n1 -c2 --wrap true)
qos=$(submit -J qos -q high -t 20 --wrap true)
later=$(submit -J later -b 2100-01-01T12:00:00 --wrap true)
waits_for $long PartitionTimeLimit
waits_for $wide PartitionNodeLimit
waits_for $named Resources
waits_for $qos QOSMaxWallDurationPerJobLimit
waits_for $later BeginTime
await 'sacct -X -n -P -j $(all_ids) -o State | sort -u' 'PENDING RUNNING'
t 'squeue -S i | me %8.8s'
t 'squeue -l -S i | tail -n+2 | me %8.8s'
t 'squeue -h -S i -o "%j %Q %q %l %L %n" -t PD'
t 'squeue -h -j $later -o %S | tr T _'
t 'TZ=Asia/Tokyo squeue -h -j $later -o "%S %e" | tr T _'
t 'squeue -h --start -j $later,$long -O Name,StartTime | me %8.8s'
for job in long wide named qos later; do t "scontrol -o show job \$$job | fields JobState Reason TimeLimit EligibleTime AccrueTime ReqNodeList NumNodes NumCPUs ReqTRES"; done
t 'sacct -X -P -o JobName,State,NNodes,ReqCPUS,Timelimit,QOS'
t 'sprio -h -o "%i %Y"'
t 'scontrol update job=$long timelimit=30'
reaches $long COMPLETED
t 'scontrol update job=$wide numnodes=2'
reaches $wide COMPLETED
t 'scontrol update jobid=$named reqnodelist=n2'
reaches $named COMPLETED
t 'scontrol update jobid=$later starttime=now'
reaches $later COMPLETED
await 'sacct -X -n -P -j $long,$wide,$named,$later -o State | sort -u' COMPLETED
t 'sacct -X -P -j $long,$wide,$named,$later -o JobName,Timelimit,NNodes'
