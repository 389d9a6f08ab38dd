# A tree of accounts with limits, descriptions and a partition of its own.
. "$(dirname "$0")/../transcripts/common.bash"
for line in 'show account science,physics,chem' 'show user $USER' 'show user ada withassoc' 'show qos' 'show qos format=name,descr,id' \
  'show assoc account=science,physics user=' 'show assoc user=ada format=account,partition,priority,maxtres,maxsubmit,lineage' \
  'show assoc account=science user= withsubaccounts format=account,share,grpcpus,grpmem,grpcpumins' \
  'show assoc account=physics wopl format=account,user,maxjobs,maxwall,qos' 'show tres'; do
  t "sacctmgr -P $line"
done
t 'sshare -u ada -m -P -A science,chem,physics -o Account,User,Partition,RawShares,NormShares,LevelFS,GrpTRESMins'
