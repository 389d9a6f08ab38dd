# A job that requeues or cancels itself gets the command's answer before it gets its own SIGTERM.
. "$(dirname "$0")/common.bash"
script job 'trap : TERM' '[ -z "$SLURM_RESTART_COUNT" ] || exit 0' '"$@" $SLURM_JOB_ID; echo "$* exits $?" >status'
t 'id=$(submit job scontrol requeue); reaches $id COMPLETED; cat status'
t 'id=$(submit job scancel); reaches $id CANCELLED; cat status'
