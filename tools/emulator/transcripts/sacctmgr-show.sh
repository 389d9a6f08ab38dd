# Listing accounts, users, associations and QOS, and sshare.
. "$(dirname "$0")/common.bash"
for line in 'show account -s biology format=account,user where user=ada' 'show user ada' 'show user ada withassoc' \
  'list assoc where account=biology user=ada' 'show qos' 'show qos normal format=name%-8,prio%3,description,usagefactor' \
  'show cluster format=cluster,controlport,rpc,share,qos' 'show tres type=gres' \
  'show assoc account=physics user= format=account,grptres,maxjobs,maxwall,defaultqos'; do
  t "sacctmgr $line"
done
for line in 'show assoc user=$USER format=account,partition,qos,defaultqos' 'show assoc qos=high format=account,user' \
  'show assoc account=physics wopl format=account,user,qos' 'show assoc cluster=other format=account' \
  'show user $USER' 'show user $USER -s format=user,account,defaultaccount' 'show user defaultaccount=biology' 'show account org=physics' \
  'show qos where name=high format=name,maxtresperuser,maxjobsperuser,maxsubmitjobsperuser,grptres,flags' 'show qos none format=name' \
  'show assoc format=colour' 'show assoc colour=red' 'show user colour=red' 'show assoc ada' 'show q format=name' ping frob; do
  t "sacctmgr -P $line"
done
t 'echo "show qos format=name" | sacctmgr -n'
for options in '-U -u ada -l' '-A biology -u ada -m' '-A none' '-P -U' '-p -n -U -o account,fairshare,levelfs' '-M lab -A physics -u ada' -e '-o colour' \
  '-A biology -u ada -o account%5,user%-8,rawshares'; do
  t "sshare $options"
done
