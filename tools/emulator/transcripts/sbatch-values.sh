# Values that sbatch refuses, option by option.
. "$(dirname "$0")/common.bash"
for options in '-c 0' '-c x' '-n x' '-n -1' '-N 3-2' '-N 1-x' --ntasks-per-node=x --ntasks-per-node=0 --ntasks-per-core=x --ntasks-per-gpu=x \
  --cpus-per-gpu=x --threads-per-core=x --mem-per-cpu=x --mem-per-gpu=x --mem=1.5G --mem=-1 --time-min=x '-t 5 --time-min=10' '-t -1' '-t 1:2:3:4' '-t ""' --deadline=x \
  --deadline=now-60 '--deadline=now+60 -t 5' --priority=5 --exclusive=x '--exclusive -s' --hint=x --gres=gpu:x '-p gpu --gres=gpu:a100:1' --gpus=x \
  --gpus-per-node=x --gpus-per-task=1 '-p gpu --gpus-per-task=1' '-p gpu --mem-per-gpu=1G' '--cpus-per-gpu=1 -c 1' --gres-flags=x \
  --kill-on-invalid-dep=x --mail-type=x --mail-type=END,FAIL '-m x' --switches=x --tmp=x --tmp=1G --mincpus=x --mincpus=5 --array=x '--array=1-3:0' \
  --signal=USR1@x --signal=0 --signal=99 '-w "n[1"' '-x n9' '-w n1 -x n1' '-N2 -n1' '-N1 -n5' '--ntasks-per-node=5' '-N2 -n8 --ntasks-per-node=2' \
  '-N2 -n3 --ntasks-per-node=2' --mem-per-cpu=9G '-C "old&new"' --prefer=fast '-t 3:00:00' '-q high -t 20' '-p main,nowhere' '-p ""' --wait-all-nodes=2 \
  --export=NONE,A --export-file=missing '-F missing' --segment=x --requeue=x '-O -n9 -N1' --reboot \
  --wckey=k --network=x --comment=; do
  t "sbatch -b now+600 $options --wrap true"
done
t 'printf " \n\n" | sbatch'
t 'printf "#!/bin/sh\n\0" | sbatch'
t 'sbatch -q high -H --wrap true; sbatch -q high -H --wrap true; sbatch -q high -H --wrap true'
t 'squeue -h -S i -o "%i %j %D %C %l"'
t 'sbatch -Q --parsable -H --wrap true'
t 'sbatch -H -c5 --wrap true'
t 'sbatch --get-user-env=L --wrap true'
