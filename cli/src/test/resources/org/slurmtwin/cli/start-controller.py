"""Runs inside the lab, for RealSlurm: start slurmctld on files/, then run each line of commands.txt.

The host is fitted to the configuration, never the other way round: it takes the first controller's
name and address, and gets the folders, keys and programs that slurm.conf names.
"""
import os, re, runpy, shutil, socket, subprocess
from pathlib import Path
from types import SimpleNamespace

lab = SimpleNamespace(**runpy.run_path("record-conf"))
files = {str(f.relative_to("files")): f.read_text() for f in Path("files").rglob("*") if f.is_file()}


def values(key):
    return re.findall(rf"(?im)^\s*{key}\s*=\s*([^\s#]+)", "\n".join(files.values()))


def enter_private_root():
    """New top-level folders, such as /sched, must not outlive the run."""
    subprocess.run("""set -e; mkdir /tmp/root
        for d in /*; do
          if [ -L $d ]; then cp -P $d /tmp/root; elif [ -d $d ]; then
            mkdir /tmp/root$d; case $d in /tmp|/opt) ;; *) mount --rbind $d /tmp/root$d;; esac
          fi
        done; chmod 1777 /tmp/root/tmp""", shell=True, check=True)
    os.chroot("/tmp/root")
    os.chdir("/lab")


def create(path, text=None, mode=0o755):
    (path if text is None else path.parent).mkdir(parents=True, exist_ok=True)
    if text is not None:
        path.write_text(text)
        path.chmod(mode)
    lab.run("chown", owner, str(path))


enter_private_root()
lab.prepare_lab()
lab.install(files)
owner = (values("SlurmUser") or ["root"])[-1]
lab.run("chown", "-R", owner, str(lab.ETC), "/var/spool")
host, _, address = (values("SlurmctldHost") or ["ctl"])[0].rstrip(")").partition("(")
socket.sethostname(host)
if re.fullmatch(r"[\d.]+", address):
    lab.run("ip", "addr", "add", address + "/32", "dev", "lo")
with open("/etc/hosts", "w") as hosts:
    print("127.0.0.1 localhost", host, *values("StorageHost"), file=hosts)
for folder in values("StateSaveLocation") + [os.path.dirname(f) for f in values(r"(?:\w*(?:Log|Pid)File|JobCompLoc)")]:
    create(Path(folder))
for program in map(Path, values(r"(?:\w+Program|\w+logSlurmctld)")):
    if program.is_absolute() and not program.exists():
        create(program, "#!/bin/sh\n")
for key in re.findall(r"jwt_key=([^\s,]+)", "\n".join(files.values())):
    create(Path(key), "j" * 32, 0o600)

log = ""
if "slurmdbd.conf" in files:
    lab.run("mariadb-install-db", "--no-defaults", "--datadir=/tmp/db", "--user=root", "--skip-test-db")
    lab.Daemon("ready for connections", "mariadbd", "--no-defaults", "--datadir=/tmp/db", "--user=root",
               "--skip-grant-tables", "--loose-innodb-snapshot-isolation=OFF")
    lab.run("mariadb", "-e", f"create database {(values('StorageLoc') or ['slurm_acct_db'])[0]}")
    log = lab.Daemon("started", "slurmdbd", "-D").text()
elif "accounting_storage/slurmdbd" in values("AccountingStorageType"):
    lab.start_database()

controller = lab.Daemon("Running as primary", "slurmctld", "-D")
if controller.up():
    for index, command in enumerate(Path("commands.txt").read_text().splitlines()):
        done = lab.run("bash", "-c", command)
        Path(f"{index}.out").write_text(done.stdout + done.stderr)
Path("log").write_text(log + controller.text())
Path("started").write_text(str(controller.up()))
shutil.rmtree("files")
