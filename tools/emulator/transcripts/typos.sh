# Mistakes that users make.
. "$(dirname "$0")/common.bash"
for line in 'sbatch -p' 'sbatch -J x -t 1:2:3:4 --wrap true' 'sbatch --mem=1.5G --wrap true' 'sbatch --mem 4 GB --wrap true' \
  'sbatch -N 3-1 --wrap true' 'sbatch -c 0 --wrap true' 'sbatch -n 1.5 --wrap true' 'sbatch --gres=gpu1 --wrap true' \
  'sbatch --gres=gpu:x -p gpu --wrap true' 'sbatch --gpus=x --wrap true' 'sbatch -G 0 -H --wrap true' \
  'sbatch --gpus-per-task=1 -p gpu -H --wrap true' 'sbatch --mem-per-gpu=1G --wrap true' \
  'sbatch -c1 --cpus-per-gpu=1 -G1 -p gpu --wrap true' 'sbatch --partition=main, -H --wrap true' 'sbatch -p "" -H --wrap true' \
  'sbatch -p MAIN --wrap true' 'sbatch -A PHYSICS -H --wrap true' 'sbatch --workdir=/ --wrap true' \
  'sbatch --mail-type=WHEN -H --wrap true' 'sbatch --signal=USR1@x --wrap true' 'sbatch --exclusive=maybe --wrap true' \
  'sbatch -x n9 --wrap true' 'sbatch -w "n[1-" --wrap true' 'sbatch -C "old&new" --wrap true' 'sbatch --ntasks-per-node=5 --wrap true' \
  'sbatch --qos --wrap true' 'squeue -o' 'squeue -o %' 'squeue -o %i -O JobID' 'squeue -w n9' 'squeue -j ""' \
  'squeue -j 1_x' 'squeue -M none' 'squeue --me -u ada' 'squeue -A none' 'squeue -q none' 'squeue -R none' 'sinfo -n n9' 'sinfo -o %y' \
  'sinfo -s -N' 'sinfo -Y' 'sacct -s nope' 'sacct -u no-such-user' 'sacct -E 2020-01-01 -S 2021-01-01' \
  'sacct --units=Q -X -n -o JobName' 'sacct -q none' 'sacct -j' 'sacct -r none' 'sacct -g no-such-group' 'scontrol show' \
  'scontrol show colours' 'scontrol hold' 'scontrol hold x' 'scontrol show job x' 'scontrol cancel 1' \
  'scontrol update NodeName=n9 State=drain' 'scontrol -Z' 'scontrol show step 99.0' 'scontrol wait_job 99' 'srun -t x true' \
  'srun --colour true' 'srun -n x true' 'salloc --colour' 'salloc -t x true' 'salloc -A none true' 'scancel --colour' 'sshare -Z' \
  'sdiag -Z' 'sprio -Z' 'sacctmgr -Z'; do
  t "$line"
done
