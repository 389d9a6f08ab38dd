# How the commands show jobs that were cancelled, timed out, signalled or suspended.
. "$(dirname "$0")/common.bash"
signalled=$(submit -W -J signalled -o /dev/null --wrap 'kill -SEGV $$')
cancelled=$(sleeper -J cancelled)
scancel $cancelled
reaches $cancelled CANCELLED
dropped=$(submit -J dropped --begin=now+1hour --wrap true)
scancel $dropped
srun -J direct -n2 sh -c 'exit 5' 2>/dev/null
paused=$(sleeper -J paused -c2 -w n4)
scontrol suspend $paused
await 'sacct -X -n -P -j $(all_ids) -o State | cut -c1-3' 'FAI CAN CAN FAI SUS'
t 'squeue -t all -S i -o "%j|%t|%T|%r|%R|%N|%C|%D|%S|%e"'
t 'squeue -t all -S i -h -O Name:10,exit_code:8,DerivedEC:8,BatchFlag:3,tres-alloc:45,Command'
t 'squeue -t CA,F -h -S i -o %j'
t 'squeue -h -o %j'
t 'scontrol -o show job | fields JobName JobState Reason ExitCode BatchFlag NodeList NumNodes NumCPUs AllocTRES Command'
t 'sacct -P -o JobName,State,ExitCode,DerivedExitCode,NodeList,AllocCPUS,Start,End | sed "s/ by $UID/ by <uid>/"'
t 'sacct -X -o JobName,State'
t 'sacct -X -n -P -j $dropped -o Start,End,Eligible,Elapsed,NodeList,AllocTRES'
t 'sacct -X -n -P -S now-1hour -E now -s CA -o JobName'
t 'sacct -X -n -P -s S -o JobName'
t 'sinfo -h -N -n n4 -O StateLong:10,CPUsState:12,AllocMem'
t 'scontrol -o show node n4 | fields CPUAlloc AllocMem State AllocTRES'
t 'scontrol requeue $((paused - 1))'
t 'scontrol update JobId=$paused TimeLimit=5; squeue -h -j $paused -o %l'
t 'scontrol show step $paused | grep State'
t 'sdiag | grep -E "^Jobs (submitted|started|completed|canceled|failed)"'
