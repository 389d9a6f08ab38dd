# How sacct chooses jobs: by time, state, size and owner.
. "$(dirname "$0")/common.bash"
good=$(submit -W -J good -n2 -C old --wckey key -o /dev/null --wrap 'srun true; srun true')
bad=$(submit -W -J bad -p gpu -q high -t 5 -o /dev/null --wrap false)
running=$(sleeper -J running -N2 -t 90)
held=$(submit -H -J held --wrap true)
big=$(submit -J big -N4 --exclusive --wrap true)
later=$(submit -J later --begin=now+1hour --wrap true)
await 'sacct -n -X -P -j $(all_ids) -o State' 'COMPLETED FAILED RUNNING PENDING PENDING PENDING'
for options in '-s PD' '-s CD -S now-1hour' '-s CD,F -S now-1hour -E now' '--state=running,pending' '-E now+2hours' '-S 2020-01-01' \
  '-S now-2days -E now-1day' '-a' '-u $USER' '-u ada,$USER' '-q high' '-i 2' '-I 2-4' '-k 5' '-k 6 -K 20' '-W key' '-C old' '-M lab' '-M other' \
  '-j $good -s F' '-j $good -s CD' '-j $held -S now-1hour' '--name good,bad' '-N n[2-3]' '-A PHYSICS' '-r main,gpu' '-L' '-D' '-T'; do
  t "sacct -XnP -o JobName $options | paste -sd' '"
done
for options in '-s sleepy' '-S now -E now-1hour' '-u no-such-user' '-g no-such-group' '-q none' extra --colour '-j 0' -c '-E x' \
  '-j $good.batch -b' '-j $good.0,$good.1 -b' '-j $good.7 -b' '-X -j $good.0 -b' '-N n2 -b'; do
  t "sacct $options"
done
