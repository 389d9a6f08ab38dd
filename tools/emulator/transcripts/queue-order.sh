# A queue of jobs from two accounts and two QOS behind a full partition.
. "$(dirname "$0")/common.bash"
full=$(sleeper -J full -N4 --exclusive)
a=$(submit -J a -n2 --wrap true)
waits_for $a Resources
b=$(submit -J b -A biology -t 30 --mem=2G --wrap true)
c=$(submit -J c --nice=50 -N2 --wrap true)
d=$(submit -J d -a 0-9:3 -C new --wrap true)
e=$(submit -J e -H -q high -t 5 --wrap true)
for job in $b $c $d; do waits_for $job Priority; done
await 'sacct -X -n -P -j $(all_ids) -o State | wc -l' 6
for line in 'squeue | me %8.8s' 'squeue -t PD -o "%.16i %.6Q %.3y %r"' 'squeue -r -h -o %i' 'squeue -S -Q,i -h -o %j' 'squeue -S V,i -h -o %j' 'squeue -S m,i -h -o "%j %m"' \
  'squeue --qos=high -h -o "%j %r"' 'squeue -n d -O JobID,ArrayTaskID,Feature' 'squeue --state=pending --account=biology --format="%i %l %m" --noheader' \
  'squeue -h -t R -o "%D %C %N"' 'sprio' 'sprio -l | me %8.8s' 'sprio -j $c -o "%i %Y %N"' 'sprio --sort=+y,-i -h' 'sacct -X -o JobID%16,JobName,State,Priority' \
  'sacct -X -s PD -n -o JobName' 'sinfo' 'sinfo -o "%P %F %C"' 'sinfo -t allocated -N -h -o %N' 'scontrol hold $a,$b; squeue -h -j $a,$b -o "%j %r"' \
  'scontrol update JobId=$c Nice=0' 'scontrol update JobId=$b NumTasks=2 MinMemoryNode=1000; squeue -h -j $b -o "%C %m"' \
  'scontrol update JobId=$d Partition=gpu' 'scontrol update JobId=$e QOS=normal TimeLimit=1:00:00; squeue -h -j $e -o "%q %l"' \
  'scontrol show job $e | grep -E "Priority|JobState"' 'sshare -A physics -P -o Account,RawShares'; do t "$line"; done
