# What the owner of a job may change, and what is refused.
. "$(dirname "$0")/common.bash"
running=$(sleeper -J running)
id=$(submit -H -J held --wrap true)
array=$(submit -H -J array -a 1-5 --wrap true)
# change KEY=VALUE SHOWN...: update the held job, and show these fields of it.
change() { t "scontrol update JobId=\$id $1; scontrol -o show job \$id | fields ${*:2}"; }
for limit in TimeLimit=+5 TimeLimit+=5 TimeLimit-=2 TimeLimit=UNLIMITED TimeLimit=x TimeMin=5 TimeMin=50; do change $limit TimeLimit TimeMin; done
for nice in Nice=10 Nice=-10 Nice Priority=5; do change $nice Nice Priority; done
for account in Account=biology Account=none QOS=high Account=physics; do change $account Account QOS; done
for size in NumNodes=2 NumNodes=2-3 NumTasks=4; do change $size NumNodes NumTasks; done
for memory in MinMemoryNode=2000 MinMemoryNode=2G MinMemoryCPU=500; do change $memory MinMemoryNode MinMemoryCPU; done
for features in Features=new Features=none Features=; do change $features Features; done
for nodes in ReqNodeList=n1 ReqNodeList=zz ReqNodeList= ExcNodeList=n3 ExcNodeList=; do change $nodes ReqNodeList ExcNodeList; done
for dependency in 'Dependency=afterok:$running' Dependency=afterok:99 Dependency=; do change $dependency Dependency; done
change Requeue=0 Requeue
change Requeue=1 Requeue
change 'StdOut=/tmp/o StdErr=/tmp/e WorkDir=/tmp' StdOut StdErr WorkDir
change 'MailUser=a MailType=END' MailUser MailType
change JobName=other JobName
change Partition=main,gpu Partition
for other in '' StartTime=x EndTime=now+1hour Deadline=now+1day AdminComment=x Licenses=x ReservationName=x Gres=x:1 Colour; do
  t "scontrol update JobId=\$id $other"
done
for other in Name=renamed Comment=note Nice=9 Requeue=0 TimeLimit-=1 TimeLimit+=5 EndTime=now+1day QOS=high StartTime=now Dependency= StdOut=/tmp/x; do
  t "scontrol update JobId=\$running $other"
done
t 'scontrol update JobName=renamed Comment=by-name'
t 'squeue -h -j $running -o "%j %k %y %l"'
t 'scontrol update JobId=$array ArrayTaskThrottle=2; squeue -h -j $array -o %i'
t 'scontrol update JobId=$array Partition=nowhere'
t 'scontrol update JobId=${array}_9 TimeLimit=5'
t 'scontrol update JobId=${array}_3 TimeLimit=5; squeue -h -r -j $array -S i -o "%K %l"'
