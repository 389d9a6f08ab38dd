# Typed GPUs, licences, a heterogeneous job and priorities, seen by an administrator.
. "$(dirname "$0")/../transcripts/common.bash"
gpu=$(sleeper -p gpu --gres=gpu:a100:2 -L matlab:2 -t 60)
t 'scontrol -d show job $gpu | grep -E "TRES|GRES|Licenses"'
t 'sinfo -h -p gpu -O Gres,GresUsed:30'
t 'scontrol show lic matlab'
t 'scontrol update JobId=$gpu TimeLimit=120 AdminComment=longer; squeue -h -j $gpu -O TimeLimit,admin_comment,Licenses'
script job 'sleep 300'
parts=$(submit -o /dev/null -w c03 -n1 : -w c04 -n2 job)
reaches $parts RUNNING
t 'squeue -h -j $parts -S i -O JobArrayID:10,HetJobOffset:3,NodeList:5,NumCPUs'
t 'scontrol show job $parts+1 | head -2'
waiting=$(submit -p gpu --gres=gpu:4 -q urgent -A chem --nice=3 -t 5 --wrap true)
await 'squeue -h -j $waiting -o %S | grep T'
t 'squeue -h --start -o "%i %S %r"'
for options in '' -n -w '-o "%Y %B %J %Q %T"'; do t "sprio $options"; done
t 'scontrol hold $waiting; squeue -h -j $waiting -o %r'
t 'scontrol release $waiting; scontrol update JobId=$waiting Priority=77; squeue -h -j $waiting -o %Q'
await 'sacct -X -n -P -j $gpu,$parts -o State' 'RUNNING RUNNING RUNNING'
t 'sacct -X -P -j $gpu,$parts -o JobID,JobIDRaw,ReqTRES,Licenses,Comment'
