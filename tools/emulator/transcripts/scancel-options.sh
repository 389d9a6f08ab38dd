# Which jobs scancel picks, and what it says.
. "$(dirname "$0")/common.bash"
left() { squeue -h -t PD,R -S i -o %j | paste -sd' '; }
held() { submit -H -J "$@" --wrap true; }
for line in '' x 0 1_x 1.x '-s NOPE 1' '-s 99 1' '-t odd' '-u no-such-user' --colour '-v 99' '-Q -s USR1 99' '-p nowhere' '-w n9' '-n none' '-n none 99' 99_1 99.0 '-v 99.0' '-M elsewhere 99' '-M all 99' '-f 99' '-b 99' '-s KILL 99'; do t "scancel $line"; done
a=$(held a) b=$(held b -p gpu) c=$(held c -A biology) d=$(held d -q high) e=$(held e) f=$(held f) g=$(held g) r=$(sleeper -J r -w n2) s=$(sleeper -J s -w n3)
t 'scancel -n a; left'
t 'scancel -p gpu; left'
t 'scancel -A biology; left'
t 'scancel -q high; left'
t 'scancel -t R $e; left'
t 'scancel -n other $e; left'
t 'scancel -p gpu $e; left'
t 'scancel -v $e,$f; left'
t 'scancel -v $e'
t 'scancel -v $r.5; left'
t 'scancel $r.5; left'
t 'timeout 3 scancel -s USR1 $r.5; left'
t 'scancel -v -s USR1 $r; left'
t 'scancel -w n2; left'
t 'scancel $s.batch; sleep 2; left'
t 'k=$(sleeper -J k); scancel -s KILL $k; sleep 2; left'
t 'k=$(sleeper -J kb); scancel -b $k; sleep 2; left'
t 'k=$(sleeper -J kf); scancel -f $k; sleep 2; left'
t 'k=$(sleeper -J tb); scancel -b -s TERM $k; sleep 2; left'
t 'k=$(sleeper -J t); scancel -s TERM $k; sleep 2; left'
t 'k=$(held pk); scancel -s KILL $k; left'
t 'scancel -t PENDING -u $USER; left'
t 'id=$(held array --array=1-6); scancel ${id}_2 ${id}_[4,6]; scancel ${id}_9; scancel -v ${id}_1; squeue -h -n array -o %i'
t 'scancel "${id}_*"; scancel --me; left'
drained
t 'sacct -P -o JobName,State,ExitCode -s CA,F,CD -S now-600 -E now --name r,s,k,kb,kf,tb,t | sed "s/ by $UID/ by <uid>/"'
t 'k=$(held p); timeout 3 scancel -s USR1 $k; left'
