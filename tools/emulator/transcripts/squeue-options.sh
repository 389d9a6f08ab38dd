# Sorting, selecting and formatting in squeue and sprio.
. "$(dirname "$0")/common.bash"
full=$(sleeper -J full -p gpu --exclusive -t 20)
wide=$(sleeper -J wide -N2 -n4 --mem=2G -t 1:00:00 --comment note)
first=$(submit -J first -p gpu -q high -t 5 --wrap true)
waits_for $first Resources
second=$(submit -J second -p gpu -A biology --nice=7 --wrap true)
waits_for $second Priority
after=$(submit -J after -d afterany:$full,afterok:$wide --wrap true)
waits_for $after Dependency
later=$(submit -J later --begin=now+1day -a 1-9:2 --wrap true)
waits_for $later BeginTime
never=$(submit -J never -t 3:00:00 --wrap true)
waits_for $never PartitionTimeLimit
for keys in i -i j -l,i t,j P,-i -p,i D,i -C,-i a,i; do t "squeue -h -o %j -S $keys | paste -sd' '"; done
for options in '-t PD -p gpu' '-q high' '-A biology,physics -t R' '-w g1' '--name=first --me' '-j ${later}_3' '-t CD' '--user=$USER --states=running' '-R none'; do
  t "squeue -h -o %j $options | paste -sd' '"
done
t 'squeue -S i -o "%.10i %.8q %.8a %Q %y %E"'
t 'squeue -S i -o "%j|%e|%S|%V|%k|%m|%n|%N|%R|%v|%W|%Z|%o"'
t 'squeue -S i -O Name,Dependency:50,ReasonList,Requeue,RestartCnt,BatchFlag,exit_code,NumTasks,cpus-per-task'
t 'squeue -j $wide -O StdOut:60,StdErr:10,StdIn'
t 'squeue -j $later -r -h -o "%i %F %K"'
t 'squeue -M lab -t R -o %j'
t 'squeue -s -o "%i %j %P %N"'
t 'squeue -o %j -O Name'
t 'squeue -w zz'
t 'squeue --colour'
t 'SQUEUE_STATES=R SQUEUE_SORT=-j SQUEUE_FORMAT2=Name squeue'
for options in '' -h '-n -j $first' '-j $first,$second -o "%i %o %n %N %r %y"' '-S -Y' '-p main' '-u ada' '-w -l' '-j x'; do t "sprio $options"; done
