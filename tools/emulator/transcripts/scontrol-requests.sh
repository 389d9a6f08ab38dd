# How scontrol and squeue show what waiting jobs ask for.
. "$(dirname "$0")/common.bash"
asks() {
  id=$(submit "$@" --wrap true)
  scontrol -o show job $id | fields NumNodes NumCPUs NumTasks CPUs/Task ReqTRES NtasksPerN:B:S:C 'Min[A-Za-z]*' OverSubscribe Exclusive Contiguous \
    '[A-Za-z]*Tres[A-Za-z]*' 'Mail[A-Za-z]*' TimeMin Nice Requeue Features Prefer
  squeue -h -j $id -o '%D %C %c %m %b %h %f %n %x'
}
for options in '' -n6 '-n2 -c2' -N1-2 '-N2 --ntasks-per-node=3' '--ntasks-per-node=2 -n4' '--mem=0 --exclusive' '--mem-per-cpu=2G -c2' \
  '-w n[1-2] -x n4' '-C old|new --prefer=new' '--contiguous -s -N2' '--time-min=5 --nice=5 --no-requeue' '--mail-type=ALL --mail-user=a@b' \
  '-p gpu --gpus=2 --cpus-per-gpu=2' '-p gpu --gpus-per-node=1 --mem-per-gpu=1G' '-p gpu -n2 --gpus-per-task=1'; do
  t "asks -H ${options//|/\\|}"
done
t 'asks --begin=now+1hour'
t 'asks --begin=now+1hour -n8'
running=$(sleeper -p gpu --gres=gpu:1 -c2)
t 'scontrol -d show job $running | grep -E "GRES|Tres"'
