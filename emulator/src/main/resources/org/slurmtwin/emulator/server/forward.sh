#!/bin/sh
# Stands in for one of Slurm's commands. The emulator reads this process's arguments, environment
# and directory from /proc, and tells it what to do over a named pipe, one line at a time.
folder=@FOLDER@
emulator=@PID@
# shellcheck disable=SC2123
PATH=@PATH@
call=$folder/calls/$$

ended() {
  echo "${0##*/}: error: slurmtwin emulate has ended" >&2
  exit 1
}
tell() { echo "$$ $*" 1<>"$folder/requests"; }

{ kill -0 "$emulator" && mkfifo "$call"; } 2>/dev/null || ended
# Descriptor 8 keeps the pipe open until the emulator has opened it too.
# shellcheck disable=SC2094
exec 8<>"$call" 9<"$call"
tell call $# "${0##*/}"
read -r verb <&9
exec 8<&-

while :; do
  signalled=
  read -r verb argument <&9 || { [ -n "$signalled" ] && continue; } || ended
  case $verb in
    print) printf %b "$argument" ;;
    warn) printf %b "$argument" >&2 ;;
    # Long text follows its line as it is, since `read` takes one byte at a time.
    print-bytes) dd bs="$argument" count=1 iflag=fullblock status=none <&9 || exit ;;
    warn-bytes) dd bs="$argument" count=1 iflag=fullblock status=none <&9 >&2 || exit ;;
    copy)
      case $argument in *\\*) argument=$(printf %b "$argument") ;; esac
      head -c 67108865 -- "$argument" >"$call.copy" 2>/dev/null # a byte past Forwarder's limit
      tell reply $?
      ;;
    feed)
      mkfifo "$call.input"
      command exec 7<&0 || exec 7</dev/null
      # In a terminal's background, the input ends, and does not stop the whole command.
      (trap '' TTIN; exec cat) <&7 >"$call.input" 2>/dev/null 9<&- &
      trap 'kill $! 2>/dev/null' EXIT
      tell reply $!
      ;;
    run)
      # This shell keeps the pipe, and does not report a signal that ends the command.
      {
        (exec env -i /bin/sh "$folder/foreground.sh" "$folder/tasks/$argument" 2>&6 6>&- 9<&-)
        tell reply $?
      } 6>&2 2>/dev/null
      ;;
    trap)
      for signal in HUP INT QUIT USR1 USR2 ALRM TERM CONT; do
        # shellcheck disable=SC2064
        trap "signalled=1; tell signal $signal" "$signal"
      done
      tell reply 0
      ;;
    terminal) if [ -t 0 ]; then tell reply 0; else tell reply 1; fi ;;
    exit) exit "$argument" ;;
    *) ended ;;
  esac
done
