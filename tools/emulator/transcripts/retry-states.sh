# What the commands show of jobs that are requeued, held and released.
. "$(dirname "$0")/common.bash"
id=$(sleeper -J again)
scontrol requeuehold $id
await 'squeue -h -j $id -o %T' PENDING
await 'sacct -X -D -n -P -j $id -o State' 'REQUEUED PENDING'
t 'squeue -o "%i %t %r %R %N %M %Q" | sed "s/ 0:00 / - /"'
t 'scontrol -o show job $id | fields JobState Reason Restarts ExitCode Priority NodeList BatchHost NumNodes AllocTRES'
t 'sacct -j $id -P -o JobID,State,ExitCode,NodeList,Start,End'
t 'sacct -j $id -D -P -o JobID,State,ExitCode,NodeList,Restarts'
t 'sacct -X -P -o JobID,State'
t 'sacct -X -P -s RQ -S now-1hour -E now -o JobID,State'
t 'scontrol requeue $id'
t 'scontrol update JobId=$id TimeLimit=15 Partition=gpu; scontrol release $id'
reaches $id RUNNING
await 'sacct -X -n -P -j $id -o State' RUNNING
t 'squeue -h -O Partition:6,NodeList:4,TimeLimit:7,RestartCnt'
t 'sacct -X -D -P -j $id -o State,Partition,Timelimit'
array=$(submit -H -a 0-11 -J many --wrap true)
t 'scancel ${array}_[0-1,5]; squeue -h -j $array -o "%i %K"'
t 'scontrol release ${array}_3'
await 'sacct -X -n -P -j ${array}_3 -o State' COMPLETED
t 'squeue -h -j $array -o "%i %r"'
t 'scontrol uhold $array; scontrol show job $array | grep -oE "ArrayTaskId=[^ ]*" | sort'
t 'squeue -h -j $(submit -H -a 1-99:7 --wrap true) -o "%i|%.12i|%K"'
t 'squeue -h -j $(submit -H -a $(seq -s, 1 3 40),41,43,50,52,55,60,70,77,81,90,93,99,105,111 --wrap true) -o "%i|%K"'
