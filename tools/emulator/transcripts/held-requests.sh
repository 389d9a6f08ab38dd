# Held jobs: a range of nodes, GPUs without a count, and a move to a QOS that limits submissions.
. "$(dirname "$0")/common.bash"
size() { scontrol -o show job $1 | fields NumNodes NumCPUs NumTasks ReqTRES 'TresPer[NJ][a-z]*'; squeue -h -j $1 -o '%D %C %b'; }
for options in -N2 -N2-3 -N2-2 '-N2-3 -c2' '-N2-3 --ntasks-per-node=2' '-N2-3 -n3' '-N2-3 --mem=1G' '-w n[1-2]' '-p gpu --gres=gpu' '-p gpu --gres=gpu:1'; do
  t "size \$(submit -H $options --wrap true)"
done
t 'id=$(submit -H -p gpu --gres=gpu --wrap true); scontrol update JobId=$id Gres=gpu:1; size $id'
t 'scontrol update JobId=$id Gres=gpu; size $id'
for minutes in 20 10 10; do
  t "id=\$(submit -H -t $minutes --wrap true); scontrol update JobId=\$id QOS=high; squeue -h -j \$id -o '%q %l'"
done
t 'sbatch -H -q high --wrap true'
t 'scontrol update JobId=$((id - 1)) Partition=gpu'
t 'scontrol update JobId=$((id - 1)) QOS=normal; scontrol update JobId=$id QOS=high; squeue -h -j $id -o %q'
