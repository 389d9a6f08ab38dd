#!/bin/sh
# foreground.sh SPEC: becomes salloc's command, with the caller's terminal and files.
directory=
# shellcheck disable=SC1090
. "$1"
cd -P -- "$directory" || exit
unset OLDPWD PATH
export_variables
exec "$@"
