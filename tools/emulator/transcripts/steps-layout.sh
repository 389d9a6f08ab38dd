# Where the tasks of a step go, and when a step has to wait.
. "$(dirname "$0")/common.bash"
script where 'echo $SLURM_PROCID:$SLURMD_NODENAME:$SLURM_CPUS_ON_NODE${CUDA_VISIBLE_DEVICES:+:$CUDA_VISIBLE_DEVICES}'
script each 'for options in "$@"; do echo "srun $options:" $(srun $options ./where 2>&1 | sort); done'
batch() { await "squeue -h -j $(submit -o out "$@"),1" ''; cat out; }
in_job() { batch $1 each "${@:2}"; }
t 'in_job "-N2 -n8" "" -n1 -n2 -n3 -n5 -N1 "-N1 -n4" "-N1 -n5" -N3 "-n2 -c2" "-n1 --exact" "-n2 --exclusive" -c2 "-n4 -m cyclic" "-n6 -m plane=2" "-n1 -w n3" "-n1 -x n1" "-n9 -O" "--ntasks-per-node=1" "-n2 --ntasks-per-node=1" "-n1 --gres=gpu:1" "-N1 -n1 -r5" "-n2 -w n2"'
t 'in_job "-N3" "" -n1 -n2 -n4 -N2 "-N1 -n1"'
t 'in_job "-N2 --exclusive" "" -n3 -n8 -c2'
t 'in_job "-n2 -c2" "" -n1 "-n4 -c1" -n3'
t 'in_job "-c4" "" -n2 "-n2 -c2"'
t 'in_job "-n6" "" -n4 -n1 -n2'
t 'in_job "-N2 --ntasks-per-node=2" -n1 -n2 -n3 -N1'
t 'in_job "-p gpu -n2 --gpus=2" "" -n1 "-n1 --gpus=1" "--gpus-per-task=1" --gres=none "-n1 --gpus=3"'
t 'in_job "-p gpu -n2 --gpus-per-task=1" "" -n1'
script parallel 'srun $1 -n1 sh -c "touch first; sleep 2; echo first" &' 'until [ -e first ]; do sleep 0.1; done; rm first' 'srun $1 -n1 echo second; wait'
for options in "" --exact --overlap -c1 "--exact -I"; do t "batch -n2 parallel '$options'"; done
t 'batch -n2 --mem=1G parallel --exact'
t 'batch -N2 parallel -N1'
t 'batch -n1 parallel -I'
t 'batch -N2 -n4 --wrap "srun -N1 -n1 -c2 -J named env" | slurm_env'
t 'salloc -Q -N2 -c2 --mem=1G -J name srun -n1 -N1 env | slurm_env'
t 'salloc -Q -p gpu --gpus=1 -c2 --mem-per-cpu=100 env | slurm_env'
