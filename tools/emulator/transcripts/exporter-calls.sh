# What Prometheus exporters and dashboards ask.
. "$(dirname "$0")/common.bash"
full=$(sleeper -J full --exclusive -w n1)
part=$(sleeper -J part -c2 -w n3 -A biology)
gpu=$(sleeper -J gpu -p gpu --gres=gpu:1)
waiting=$(submit -J waiting -p gpu --gres=gpu:2 --wrap true)
waits_for $waiting Resources
after=$(submit -J after -d afterok:$full -a 0-2 --wrap true)
waits_for $after Dependency
for format in %C %R,%C '%R|%D|%T|%b' %D,%T '%n %G' '%P %A %F' '%T %c %m %d %w' '%N %X %Y %Z %z' '%R %a %l %L %s %h %g %I %p %M %B'; do
  t "sinfo -h -o '$format'"
done
t "sinfo -h -N -o '%N|%E|%H|%T|%u'"
t 'sinfo -a -h --Format=Nodes:6,Partition:10,StateLong:12,Gres:10,GresUsed:10'
t 'sinfo -h -N -O NodeList:8,AllocMem:8,Memory:8,CPUsState:12,StateLong:12,StateComplete'
t 'sinfo -a -h --state=allocated,mixed -O Nodes:4,GresUsed'
t "squeue -h -o '%P|%T|%C|%r|%u'"
t "squeue -a -r -h -o '%A|%a|%T|%C' -S i"
t "squeue -a -r -h -o %P --states=PENDING"
t 'squeue -a -r -h -O JobID:8,Account:9,Partition:6,State:9,NumNodes:3,NumCPUs:3,tres-alloc:50'
t 'squeue -t RUNNING -h -O tres-alloc:60,tres-per-node'
t 'scontrol show nodes -o | fields NodeName CPUAlloc CPUEfctv CPUTot AvailableFeatures Gres RealMemory AllocMem State CfgTRES AllocTRES'
t 'scontrol -d show node g1 | grep Gres'
t 'sshare -n -P -A physics,biology -o Account,User,RawShares,NormShares'
t 'sshare -U -P -o Account,TRESRunMins | cut -d, -f3,6-'
t 'sdiag | grep -E "^Jobs (submitted|started|completed|canceled|failed)"'
t 'sprio -l | me %8.8s'
t 'sacct -a -X -n -P -s RUNNING -o Account,AllocTRES'
t 'sacct -a -X -n -P -s PENDING -o JobName,ReqTRES'
