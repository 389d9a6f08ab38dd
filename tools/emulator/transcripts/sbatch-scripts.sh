# Scripts that cannot run, or that are written in unusual ways.
. "$(dirname "$0")/common.bash"
printf '#!/no/such/shell\ntrue\n' >lost
t 'sbatch -W -o out lost; sed "s/: \/.*slurm_script/: script/" out'
t 'sbatch -W -o $PWD/out -D /no/such/folder --wrap pwd; cat out'
t 'sbatch -W -o out -i missing --wrap cat'
t 'sbatch -W -o out --wrap "exit 143"'
t 'sbatch -W -o out --wrap "exit 255"'
t 'sbatch -W -o out --wrap "kill -KILL \$\$"'
t 'sbatch -W -o none --wrap "echo hello"; ls'
t 'sbatch -W -o out -e out --wrap "echo one; echo two >&2; echo three"; cat out'
mkdir bin; script bin/found 'basename $0'
t 'PATH=$PWD/bin:$PATH sbatch -W -o out found; cat out'
show() { squeue -h -j "$(submit -H "$@")" -o '%j|%l|%k'; }
script escaped '#SBATCH -J a\ b --comment=a\#b#c' '#SBATCH	-t	5' '#SBATCH' '#SBATCH-t6'
t 'show escaped'
script old '#SLURM -J old' '   ' '  # indented' '#SBATCH -t 4'
t 'show old'
script split '#SBATCH -J' '#SBATCH name'
t 'show split'
script wrapped '#SBATCH --wrap=true' 'echo script'
t 'sbatch -W -o out wrapped; cat out'
script pbs '#PBS -N pbs -q gpu -A biology' '#PBS -l nodes=1:ppn=2,mem=2gb -o log -j oe' '#PBS -t 1-2' true
t 'squeue -h -j $(submit -H pbs) -o "%j %P %a %D %C %m %K"'
t 'show --ignore-pbs pbs'
script bsub '#BSUB -J bsub' '#BSUB -W 9' '#BSUB -n 2' true
t 'squeue -h -j $(submit -H bsub) -o "%j %l %C"'
t 'id=$(submit -H --wrap true); (sleep 1; scancel $((id + 1))) & sbatch -W -H --wrap true'
t 'scancel --me'
drained
t 'sacct -P -o JobName,State,ExitCode | sed "s/ by $UID//" | head -18'
t 'sbatch -c 5 -J refused --wrap true; sbatch --test-only -J tested --wrap true; srun -J refused -p nowhere true; srun -J tested --test-only true; srun -J big -c5 true; sleep 3; sacct -X -P -o JobName,State --name refused,tested,big; squeue -t all -o "%j %T %r" -S i -n refused,tested,big'
