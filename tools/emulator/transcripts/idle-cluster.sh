# What each command says of a cluster on which nothing has run.
. "$(dirname "$0")/common.bash"
for line in 'squeue -l | tail -n+2' 'squeue -s' 'squeue --start' 'squeue -O JobID,Name' 'squeue --me -h' 'sinfo -lN | tail -n+2' 'sinfo -Rh' \
  'sinfo -o "%P %.5a %.10l %.6D %.6t %N %G %f"' 'sinfo -s -o "%P %A"' 'sinfo -N -h -o %N -p main,gpu' 'sinfo -t IDLE -o %D -h' 'sinfo -t down -h' \
  'sinfo -O cpus:5,sockets:8,cores:6,threads:8,memory:7,disk:9,weight:7,features_act' 'sinfo -o "%v" -h | cut -d. -f1,2' 'sinfo -N -n n[1-2],g1 -O nodelist,comment,reason,user,timestamp' \
  'sacct -n' 'sacct -l -P' 'sacct -b -p' 'sacct --format=JobID%20,State -X -S 2024-01-01 -E 2024-02-01' 'sacct -j 1,2,3 -P' \
  'scontrol show step' 'scontrol show jobs -o' 'scontrol show partitions gpu -o' 'scontrol show reservations -o' 'scontrol show federation' \
  'scontrol show node n4 -o | fields NodeName ActiveFeatures State Weight' 'scontrol show hostlistsorted n10,n9,n1' 'scontrol show hostname n1' \
  'scontrol version | cut -d" " -f2 | cut -d. -f1' 'scontrol -Q show partition none' 'scontrol show partition=gpu | head -1' 'scontrol resume 5' \
  'sacctmgr show account biology -P' 'sacctmgr list user ada -s -P' 'sacctmgr -n show qos format=name%-10,maxwall' 'sacctmgr show associations account=biology user=ada -p' \
  'sacctmgr show qos where names=normal,high format=name,preemptmode,gracetime -P' \
  'sshare -A biology -u ada -l -P' 'sprio -l' 'sprio -n -w' 'sprio -u $USER' 'sdiag | grep -E "^Jobs"'; do
  t "$line"
done
