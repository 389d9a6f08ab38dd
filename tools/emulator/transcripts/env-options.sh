# The variables that each option adds to a job's environment.
. "$(dirname "$0")/common.bash"
base() { rm -f out; settled sbatch -Q -o /dev/null "$@" --wrap "env >new; mv new out"; await "test -e out"; await "squeue -h" ""; slurm_env <out; }
base >plain
for options in -n1 '-N1 -c2' --exclusive -s '--mem=0' '--mem-per-cpu=100 --ntasks-per-core=1' '-m cyclic -N2' '-m block:cyclic' '-m plane=2 -n4' '-O -n6 -N1' --open-mode=append --hint=nomultithread \
  --threads-per-core=1 --ntasks-per-node=2 '-N2' '-N2 -c3' '-N2 --exclusive' '--exclusive -c3' '-p gpu --gpus-per-node=1 --cpus-per-gpu=2' '-p gpu -n2 --gpus-per-task=1 --mem-per-gpu=1G' '-d singleton' '--comment=x --mail-type=END --wckey=k -t5 --signal=USR1 --requeue' \
  --array=2 '-M lab' --tres-per-task=cpu=2; do
  t "base $options | diff plain - | grep '^[<>]' | grep -vE '_JOB_?ID|^< .*(NODE|ADDR)'"
done
