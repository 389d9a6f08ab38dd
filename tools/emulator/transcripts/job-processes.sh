# What becomes of the processes of a job.
. "$(dirname "$0")/common.bash"
alive() { [ -e /proc/$(cat $1)/cwd ] && echo alive || echo gone; }
t 'sbatch -W -o out --wrap "sleep 300 & echo \$! >child"; sleep 2; alive child'
script stubborn 'trap "echo TERM" TERM' 'echo $$ >pid' 'while :; do sleep 0.2 & wait; done'
t 'id=$(submit -o out -e err stubborn)'
await 'test -s pid'
t 'scancel $id; sleep 2; alive pid; squeue -h -o %T'
await 'squeue -h' ''
t 'alive pid; cat out'
script counter 'echo $$ >pid2' 'exec sleep 300'
t 'id=$(submit -o /dev/null counter)'
await 'test -s pid2'
t 'scancel -b -s STOP $id; sleep 1; grep State /proc/$(cat pid2)/status'
t 'scancel -b -s CONT $id; sleep 1; grep State /proc/$(cat pid2)/status; squeue -h -o %T'
t 'scancel -f -s INT $id'
reaches $id FAILED
t 'scontrol -o show job $id | fields ExitCode Reason'
t 'sbatch -W -o out --wrap "test \$SLURM_TASK_PID = \$\$ && echo same; readlink /proc/self/fd/0; ls /proc/self/fd"; cat out'
t 'sbatch -W -o out --wrap "srun sh -c \"exit 5\"; srun true"; cat out'
drained
t 'sacct -X -P -o State,ExitCode,DerivedExitCode | sed "s/ by $UID//"'
t 'head -c 300000 /dev/urandom >noise; srun cat <noise | cmp - noise'
t 'srun seq 200000 | tail -1'
t 'srun printf "%s|" "" "a b" "*" "é" "\\n"; echo'
t 'mkdir "a b"; cd "a b"; sbatch -W -J "x y" -o "%x.log" --wrap pwd; cat "x y.log"; cd ..'
t 'printf "#!/usr/bin/env python3\n#SBATCH -J py\nimport os, sys\nprint(os.environ[\"SLURM_JOB_NAME\"], sys.argv[1:])\n" >py; sbatch -W -o out py -n 3; cat out'
t 'id=$(submit -o out --wrap "scancel \$SLURM_JOB_ID; sleep 30"); reaches $id CANCELLED'
t 'id=$(sleeper); (sleep 1; scancel $((id + 1))) & sbatch -W -o /dev/null --wrap "sleep 300"'
