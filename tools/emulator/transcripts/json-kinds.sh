# Which document each command prints for --json.
. "$(dirname "$0")/common.bash"
keys() { python3 -c 'import json, sys; print(*json.load(sys.stdin))'; }
id=$(submit -H --array=1-2 --wrap true)
t 'squeue --json --only-job-state | grep -o "\"700.*\""'
for shown in job node partition reservation step licenses; do t "scontrol --json show $shown | keys"; done
for shown in assoc account user qos cluster tres; do t "sacctmgr --json show $shown | keys"; done
for line in 'squeue --json -s' 'scontrol --json ping' 'sacctmgr --json ping' 'sshare --json' 'sdiag --json'; do t "$line | keys"; done
t 'squeue --json=v0.0.43 | grep -o "v0.0.4."'
t 'squeue --json=list | sort'
