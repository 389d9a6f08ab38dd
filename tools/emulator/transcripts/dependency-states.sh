# Jobs that wait for others, and what the commands show of them.
. "$(dirname "$0")/common.bash"
bad=$(submit -W -J bad -o /dev/null --wrap false)
first=$(sleeper -J same)
never=$(submit -J never -d afterok:$bad --wrap true)
killed=$(submit -J killed -d afterok:$bad --kill-on-invalid-dep=yes --wrap true)
single=$(submit -J same -d singleton --wrap true)
either=$(submit -J either -d "afternotok:$first?after:$single+5" --wrap true)
limited=$(sleeper -J limited -q high -t 5)
capped=$(submit -J capped -q high -t 5 --wrap true)
waits_for $never DependencyNeverSatisfied
waits_for $capped QOSMaxJobsPerUserLimit
reaches $killed CANCELLED
await 'sacct -X -n -P -j $killed,$capped -o State' 'CANCELLED PENDING'
t 'squeue -t all -S i -o "%j|%T|%r|%R|%E"'
t 'squeue | me %8.8s'
t 'squeue -h -t PD -o "%j %Q %p"'
t 'squeue --start -h -S i -o "%j %S"'
for job in never killed single capped; do t "scontrol -o show job \$$job | fields JobState Reason Dependency EligibleTime StartTime ExitCode NumNodes"; done
t 'sacct -X -P -o JobName,State'
t 'sacct -X -P -j $(all_ids) -o JobName,State,Eligible,Start,End,ExitCode,NodeList,Elapsed'
t 'sprio -h -o "%i %Y %n"'
t 'scontrol update JobId=$never Dependency='
reaches $never COMPLETED
t 'scontrol update JobId=$capped QOS=normal'
reaches $capped COMPLETED
t 'scontrol requeue $bad'
await 'sacct -X -D -n -P -j $bad -o Restarts,End | grep ^1.2'
t 'sacct -X -D -P -j $bad -o State,ExitCode,Restarts'
