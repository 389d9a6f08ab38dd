#!/bin/sh
# keeper.sh FOLDER MARK: sends signals for the emulator, as Java has only two. When its input ends,
# because the emulator has ended or was killed, it kills every job's processes and removes FOLDER.
folder=$1
mark=$2
trap '' HUP INT QUIT TERM PIPE

# signal_marked SIGNAL PATTERN: for the processes with a matching mark in their environment, which
# finds those that have left their process group. Fails if there are none.
signal_marked() {
  found=$(grep -lszxE "SLURMTWIN_TASK=$mark/($2)" /proc/[0-9]*/environ)
  for file in $found; do
    file=${file#/proc/}
    kill "-$1" "${file%/*}"
  done
  [ -n "$found" ]
}

kill_groups() {
  for file in "$folder"/tasks/*.pid; do
    read -r group <"$file" && kill -9 "-$group"
  done
}

kinds='[0-9]+|command'
keeps_folder=false
while read -r verb first second; do
  case $verb in
    signal) kill "-$first" "$second" ;;
    # Just after its start, a process may not lead its group yet.
    signal-group) kill "-$first" "-$second" || kill "-$first" "$second" ;;
    signal-marked) signal_marked "$first" "$second" ;;
    keep-folder) keeps_folder=true ;;
    spare-command) kinds='[0-9]+' ;;
  esac
done

# No call can begin from here on.
mv "$folder/calls" "$folder/ended"
kill_groups
rounds=0
while signal_marked 9 "$kinds" && [ $((rounds += 1)) -lt 100 ]; do :; done
# A task that began meanwhile wrote its id before it could drop the mark.
kill_groups
for call in "$folder"/ended/*; do
  [ ! -p "$call" ] || printf 'ended\nended\n' 1<>"$call"
done
rm -rf "${folder:?}"/*
$keeps_folder || rmdir "$folder"
