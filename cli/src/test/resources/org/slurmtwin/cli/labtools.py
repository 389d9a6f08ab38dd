"""What the scripts that run slurmtwin inside the lab share."""
import subprocess, sys, time

# The lines of slurm.conf that let several slurmds run as root on one host.
ONE_HOST = """SlurmUser=root
StateSaveLocation=/tmp/state
SlurmctldLogFile=/lab/ctld.log
SlurmdSpoolDir=/tmp/spool-%n
SlurmdPidFile=/tmp/slurmd-%n.pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
"""


def run(*command):
    done = subprocess.run(command, text=True, capture_output=True)
    if done.returncode:
        sys.exit(f"{command[-8:]} exited with {done.returncode}: {done.stdout}{done.stderr}")
    return done.stdout


def start(log, *command, **options):
    return subprocess.Popen(command, stdout=open(log + ".log", "a"), stderr=subprocess.STDOUT, **options)


def until(ask, good=bool, seconds=90, pause=0.25):
    """Returns the first good answer, or else the last."""
    end = time.time() + seconds
    while not good(answer := ask()) and time.time() < end:
        time.sleep(pause)
    return answer
