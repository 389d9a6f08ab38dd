# Rarer verbs and options, changes to one task of an array, and statuses above 128.
. "$(dirname "$0")/common.bash"
undated() { sed 's/^... ... .*/<date>/'; }
run=$(sleeper -J run -o out)
array=$(submit -H -J a --array=1-3 --wrap true)
t 'scontrol notify $run hello there'
await 'grep -q hello out'
t 'cat out'
for words in 'notify 99 hello' 'notify $run' 'notify $array hello' 'top $array' 'top 99' '-v hold $array'; do t "scontrol $words"; done
t 'stdbuf -oL squeue -i 1 -j $run -o %j | head -5 | undated'
t 'stdbuf -oL sinfo -i 1 -p gpu -o %P | head -5 | undated'
for line in 'squeue -i 0' 'sinfo -i x' 'squeue stray' 'sprio stray' 'squeue -S x' 'sinfo -l -o %P' 'sinfo -l -O Partition' 'sinfo -o %P -O Partition' \
  'sshare -o Colour' 'sacctmgr show runawayjobs' 'sacctmgr show problem'; do
  t "$line"
done
for start in 1/1 1/1/20 01/01/20 010120; do t "sacct -X -n -P -o JobName -j \$run -S $start"; done
t 'scontrol update JobId=${array}_2 Name=b Comment=two; squeue -h -r -j $array -S i -o "%i %j %k"'
t 'scontrol update JobId=$array Comment=all; squeue -h -r -j $array -S i -o "%i %j %k"'
t 'scancel -s STOP $run; squeue -h -t ST -o "%T %t"; squeue -h -t R; scancel -s CONT $run; squeue -h -j $run -o %T'
t 'scontrol -o show job $(submit -H --mincpus=2 --wrap true) | fields NumCPUs CPUs/Task MinCPUsNode ReqTRES'
t 'sbatch -Q -H -n1 -N2 --wrap true'
t 'submit -H -q high --array=1-2 --wrap true >/dev/null; sbatch --test-only -q high --wrap true'
t 'scontrol show config | grep -oE "^(AccountingStorage|Auth|G|Has|HAS|MCS|Pr[eEi]|Sel|Slurm[A-Zcd]|SLURM)\w*" | paste -sd" "'
scancel --me
for options in --mincpus=2 '--mincpus=2 -N2' '--mincpus=3 -n2' '--mincpus=3 -c2'; do
  t "settled sbatch -Q -W -o out $options --wrap 'echo \$SLURM_JOB_CPUS_PER_NODE \$SLURM_TASKS_PER_NODE'; cat out"
done
t 'sbatch -Q -W -o out --wrap "exit 130"'
t 'sbatch -Q -W -o out --wrap "exit 141"'
t 'settled srun sh -c "exit 130"'
t 'settled srun sh -c "scontrol -o show job \$SLURM_JOB_ID" | fields Requeue'
