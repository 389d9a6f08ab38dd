# Requests that do not add up, --immediate behind a waiting job, and paths as scontrol shows them.
. "$(dirname "$0")/common.bash"
for options in '-N2 -G1' '-G1 --gpus-per-node=2' --cpus-per-gpu=1; do t "sbatch -p gpu $options --wrap true"; done
t 'sbatch -Q -W -o out -n2 -c2 --wrap "srun -n1 -c4 printenv SLURM_CPUS_PER_TASK"; cat out'
sleeper -p gpu --exclusive >/dev/null
waits_for "$(submit -p gpu --wrap true)" Resources
t 'srun -p gpu -I true'
mkdir sub
script job true
t 'scontrol -o show job $(submit -H -o %N.out ./job) | fields Command StdOut'
t 'scontrol -o show job $(cd sub; submit -H ../job) | fields Command'
t 'scontrol -o show job $(submit -H sub/../job) | fields Command'
t 'sbatch -Q -W -o out --wrap "srun no/such; srun --test-only true"; sort out'
t 'salloc --mem=9G true 2>&1 | sort'
t 'srun --parsable true'
t 'settled srun --mem=0 sh -c "echo \${SLURM_MEM_PER_NODE-unset}"'
