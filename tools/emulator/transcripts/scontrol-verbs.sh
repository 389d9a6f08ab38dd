# The other verbs of scontrol, their abbreviations and their refusals.
. "$(dirname "$0")/common.bash"
ended=$(submit -W -o /dev/null --wrap true)
running=$(sleeper -J running)
held=$(submit -H -J held --wrap true)
array=$(submit -H -J array -a 1-5 --wrap true)
state() { squeue -h -j $1 -o '%T %r'; }
for line in show 'show colours' 'sho job 98' 'show JobId=98' 'show job x' 'show job 98 99' 'show job ${array}_9' 'show pa none' 'show res none' \
  'show hostname n[01-03]' 'show hostnames' 'show hostnames "n[1-"' 'show hostlist n3,n1,n2' 'show hostlistsorted n3,n1,n2' 'show topology' \
  'show step $running.4' 'show step 99' 'ping x' completing '-M other ping' --colour hold 'hold x' 'hold 98,99' 'hold name=held' 'uhold $held' \
  'suspend $held' 'suspend $ended' 'resume $running' 'requeue $array' 'requeuehold $held' 'hold ${array}_9' 'top $held' 'wait_job $running' \
  'wait_job $held' 'write batch_script 99' 'write x' reconfigure 'reboot n1' 'setdebug info' 'create x' 'delete reservation=x' \
  'create reservation starttime=now duration=5 nodes=n1 users=ada' update 'update x=y' 'update nodename=n1 state=bad' \
  'update nodename=n1 state=drain' 'update nodename=n1 state=resume' 'update partitionname=gpu state=bad'; do
  t "scontrol $line"
done
t 'scontrol show node n[1-2],zz | grep -oE "^Node(Name=| )[a-z0-9 ]*"'
t 'scontrol show job ${array}_2 | head -1'
t 'scontrol show step | hide UserId'
t 'scontrol hold $running; state $running'
t 'scontrol release $running; state $running'
t 'scontrol suspend $running; state $running'
t 'scontrol resume $running; state $running'
t 'scontrol write batch_script $held; cat slurm-$held.sh'
t 'printf "%s\n" "show hostnames n[1-2]" quit | scontrol'
t 'scontrol requeuehold $ended'
reaches $ended PENDING
t 'squeue -h -j $ended -O State,RestartCnt'
