# Selecting, grouping and sorting in sinfo.
. "$(dirname "$0")/common.bash"
sleeper --exclusive -w n2 >/dev/null
sleeper -w n3 >/dev/null
for options in '-t alloc' '-t mix,idle -h' '-t drain' '-t ~idle' '-r' '-d' '-N -p main -t idle' '-n n1,g1 -N' '-s -p gpu' '-Rl | tail -n+2' -T '-e' \
  '-S -P' '-S +t' '-N -S -N' '-o %N' '-o "%m %c"' '-e -o "%m %N"' '-o "%P %f"' '-o "%.10P %.5D %.14F %N"' '-N -o "%N %P %C %m %f %G"' \
  '-O PartitionName,Available,Time,DefaultTime,Size' '-N -O NodeHost:6,NodeAddr:6,Features:8,SocketCoreThread:8,Weight' \
  '--Format=Partition:.12,NodeAIOT:.16 --noheader' '--summarize --noheader' '--part=gpu' '-t sleepy' '-o %Q' --colour '-n zz' '-M other'; do
  t "sinfo $options"
done
t 'SINFO_FORMAT="%P %D" sinfo'
t 'SINFO_PARTITION=gpu sinfo'
