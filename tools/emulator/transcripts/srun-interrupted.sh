# srun and salloc when they are signalled, or their job is cancelled.
. "$(dirname "$0")/common.bash"
start() { rm -f up err; await 'squeue -h' ''; "$@" >out 2>err & pid=$!; }
finish() { wait $pid; echo "exit $?"; cat out; grep -vE 'Waiting for resource|are ready|step aborted|Force Term' err | sort; }
long=(sh -c 'touch up; exec sleep 300')
for signal in TERM HUP USR1; do
  start srun -J $signal "${long[@]}"; await 'test -e up'
  t "kill -$signal \$pid; finish"
done 2>/dev/null
start srun -J cancelled "${long[@]}"; await 'test -e up'
t 'scancel --me; finish'
start srun -J held -H true; await 'grep -q waiting err'
t 'scancel --me; finish'
start srun -J held -H true; await 'grep -q waiting err'
t 'kill -TERM $pid; finish'
start salloc -J held -H true; await 'grep -q waiting err'
t 'scancel --me; finish'
start salloc -J held -H true; await 'grep -q waiting err'
t 'kill -TERM $pid; finish'
start salloc -J released -H true; await 'grep -q waiting err'
t 'scontrol release $(squeue -h -o %i); finish'
start salloc -J revoked sh -c 'touch up; sleep 3; echo survived'; await 'test -e up'
t 'scancel --me; finish'
start salloc -J killed -K "${long[@]}"; await 'test -e up'
t 'scancel --me; finish'
start salloc -J signalled sh -c 'kill -TERM $$'
t finish
start salloc -J missing no-such-program
t finish
start salloc -Q -J quiet true
t finish
start salloc -J busy -N4 --exclusive salloc -I true
t finish
start salloc -J busy -N4 --exclusive salloc -I1 true
t finish
start sbatch -J batch -o log --wrap 'srun sh -c "touch up; exec sleep 300"'; await 'test -e up'
t 'scancel --me; await "squeue -h" ""; grep "JOB.*CANCELLED" log'
drained
t 'sacct -P -o JobName,State,ExitCode | sed "s/ by $UID/ by <uid>/"'
