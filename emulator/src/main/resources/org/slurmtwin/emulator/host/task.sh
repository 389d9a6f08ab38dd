#!/bin/sh
# task.sh SPEC: runs one process of a job in a session of its own. The first line of output is its
# process id, or 0 if its files cannot be opened. Java cannot tell `exit 143` from SIGTERM, but a
# shell can: it reports a signal on its error output, which goes to SPEC.signal.
trap : HUP INT QUIT TERM
exec 3>&2 4>&1 2>"$1.signal"

create() {
  [ -d "${1%/*}/" ] || mkdir -p "${1%/*}" || return
  $append || true >"$1"
}

open_files() {
  [ -z "$input" ] || command exec <"$input" || return
  [ -z "$output" ] || { create "$output" && command exec >>"$output"; } || return
  [ -z "$error" ] || { create "$error" && command exec 2>>"$error"; }
}

(
  exec 2>&3 3>&-
  directory='' input='' output='' error='' append=false notice=''
  read -r pid _ </proc/self/stat
  # For keeper.sh. The emulator could be killed before it had passed the id on.
  echo "$pid" >"$1.pid" || exit
  # shellcheck disable=SC1090
  . "$1"
  cd -P -- "$directory" 2>/dev/null || cd /tmp || exit
  open_files || { echo 0 >&4; exit 1; }
  echo "$pid" >&4
  printf %s "$notice" >&2
  unset OLDPWD PATH
  export_variables
  exec "$@" 4>&-
)
exit $?
