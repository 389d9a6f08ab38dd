# An administrator drains nodes, edits partitions and makes reservations.
. "$(dirname "$0")/../transcripts/common.bash"
for line in 'update nodename=c04 state=drain reason="bad disk"' 'update NodeName=c03 State=DOWN Reason=dead' 'update nodename=c01 state=resume' \
  'update nodename=zz state=resume' 'update partitionname=debug state=down maxtime=10' 'update partitionname=zz state=up' \
  'create reservation reservationname=later starttime=now+1hour duration=60 nodes=c01 users=ada flags=maint,ignore_jobs' \
  'create reservation reservationname=gpus starttime=now duration=30 nodecnt=1 accounts=physics licenses=ansys:1 partition=gpu' \
  'create reservation reservationname=gpus starttime=now duration=5 nodes=c02 users=ada' 'create reservation starttime=now duration=5 nodes=c01' \
  'update reservation=gpus duration=45' 'update reservation=none duration=10' 'show res' 'show lic' 'show lic -o' 'show lic none' \
  'show partition debug' 'show topology' 'show topology node=c03' 'show topology switch=leaf1' 'setdebug info'; do
  t "scontrol $line"
done
for options in '' -s -T '-R -o "%20E %N %T" | sort' '-N -o "%N %P %t %z %w" | sort' '-t drain,down -h -o %N' '-o "%P %F %C"' '--hide -o %P'; do t "sinfo $options"; done
t 'scontrol -o show node c03,c04,gpu1 | fields NodeName CoresPerSocket CPUTot Sockets State ThreadsPerCore Weight Partitions CfgTRES ReservationName'
t 'scontrol delete reservation=gpus; scontrol delete reservation=none'
t 'scontrol update nodename=c[03-04] state=resume'
await 'sinfo -h -n c03,c04 -p batch -o %t' idle
t 'sinfo -h -R'
await 'sacctmgr -n -P show event event=node format=End | grep -c T' 2
t 'sacctmgr show event format=Cluster,NodeName,Start,End,State,Reason | sort'
t 'sacctmgr -P show event nodes=c04 format=NodeName,State'
t 'sacctmgr -P show reservation format=Name,NodeName,Flags,TRES,Start,End'
