"""Inside the lab: runs examples/autoscaler on a real slurmctld.

The first argument names a trial below, and the rest is the command that runs slurmtwin. What was seen goes to seen.json, for
RealAutoscalerTest to judge.
"""
import json, os, random, re, shlex, subprocess, sys, time
from pathlib import Path

from labtools import ONE_HOST, run, start, until

SLURMTWIN = sys.argv[2:]
CONFIG = ["-c", "/lab/autoscale.json"]
SITE = """
AuthType=auth/slurm
CredType=cred/slurm
SlurmdLogFile=/lab/slurmd-%n.log
JobCompType=jobcomp/filetxt
JobCompLoc=/lab/jobcomp
""" + ONE_HOST
seen = {}


def live(*words):
    return run(*SLURMTWIN, "live", *words)


def daemon():
    return start("daemon", *SLURMTWIN, "live", "daemon", *CONFIG)


def script(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("#!/bin/sh\n" + text + "\n")
    os.chmod(path, 0o755)


def mark(folder, node, text=""):
    os.makedirs(folder, exist_ok=True)
    Path("draft").write_text(text)
    os.rename("draft", f"{folder}/{node}")


def edit(path, old, new):
    Path(path).write_text(re.sub(old, new, Path(path).read_text()))


def calls():
    return Path("calls").read_text().splitlines()


def vms():
    return sorted(os.listdir("vms"))


def states():
    # On a busy machine, the sinfo of 24.11 can die of SIGPIPE.
    ask = lambda: subprocess.run(["sinfo", "-h", "-N", "-O", "nodelist:20,statecomplete:99"], text=True, capture_output=True).stdout
    return dict(line.split() for line in until(ask, seconds=10).splitlines())


def show(node, key):
    found = re.search(rf"\b{key}=(\S*)", subprocess.run(["scontrol", "-F", "show", "node", node], text=True, capture_output=True).stdout)
    return found[1] if found else ""


def excluded():
    return re.search(r"SuspendExcNodes\s*= (.*)", run("scontrol", "show", "config"))[1]


def start_controller(more=""):
    Path("slurm.conf").write_text(Path("slurm.conf").read_text() + SITE + more)
    Path("cgroup.conf").write_text("CgroupPlugin=disabled\n")
    Path("/etc/hosts").write_text("127.0.0.1 localhost ctl pod n1 n2 n3 n4 n5 n6 n7 n8\n")
    Path("calls").touch()
    for folder in ("/tmp/state", "vms"):
        os.mkdir(folder)
    for verb in ("resume", "suspend", "resume_fail"):
        script(verb, f'PATH={os.environ["PATH"]} exec {shlex.join(SLURMTWIN + ["live", verb] + CONFIG)} --node-list "$1" >>/lab/verbs.log 2>&1')
    live("keys", "--slurm-key", "/lab/slurm.key", "--owner", "root")
    controller = start("slurmctld", "slurmctld", "-D")
    until(lambda: subprocess.run(["sinfo"], capture_output=True).returncode == 0)
    return controller


def play():
    """Plays steps.json. On a slow machine the scenario's clock stops until the cloud has had as many calls as in the simulation."""
    start_controller()
    running, clock = daemon(), 0
    for step in json.loads(Path("steps.json").read_text()):
        time.sleep(step["at"] - clock)
        until(lambda: len(calls()) >= step["calls"] and not processes("local-cloud", "stop"))
        clock, (verb, *words) = step["at"], shlex.split(step["do"])
        if verb == "crash":
            seen["excluded at the crash"] = excluded()
            running.kill()
            running.wait()
        elif verb == "restore":
            running = daemon()
        elif verb in ("keep-alive", "fail-boots", "fail-deletes"):
            mark(verb, words[0])
        elif verb == "allow-deletes":
            seen["zombies"] = vms()
            os.remove("fail-deletes/" + words[0])
        elif verb == "end-keep-alive":
            seen["kept"] = vms()
            os.remove("keep-alive/" + words[0])
        elif verb != "end":
            run(verb, *words)
        if "unlucky" in step["do"]:
            failed = Path("vms/n3/failed")
            failed_at = until(lambda: failed.exists() and failed.stat().st_mtime, pause=0.02)
            until(lambda: "powering_up" not in states()["n3"])
            seen["seconds to report a failed boot"] = time.time() - failed_at
            clock += 5
    until(lambda: not vms(), seconds=20)
    seen.update({"calls": calls(), "vms": vms(), "excluded": excluded(), "states": states(),
                 "jobs": dict(re.findall(r"Name=(\S+) JobState=(\S+)", Path("jobcomp").read_text()))})


def kill():
    """Powers nodes up and down, and kills the daemon 50 times as it works. Slurm's programs do nothing, so all is up to it."""
    edit("slurm.conf", r"Program=.*", "Program=/bin/true")
    edit("slurm.conf", r"SuspendTime=10\nSuspendTimeout=60", "SuspendTime=3600\nSuspendTimeout=2")
    # A node that goes down and up again while no daemon looks is left to this time-out.
    edit("slurm.conf", "ResumeTimeout=600", "ResumeTimeout=45")
    edit("slurm.conf", r"1-4\] Port=\[7001-7004", "1-8] Port=[7001-7008")
    edit("autoscale.json", r'n\[1-4\](.*)4', r"n[1-8]\g<1>8")
    edit("autoscale.json", '"policy"', '"timeout": 6, "settle": 1, "policy"')
    edit("autoscale.json", '"sleep_time": 5', '"sleep_time": 1')
    edit("local-cloud", r"  list\)", "  list)\n    touch listed")
    start_controller()
    dice = random.Random(1)
    seen["kills"] = seen["kills within a call"] = 0
    for _ in range(50):
        now = states()
        for word, wanted in (("powered_down", "POWER_UP"), ("^idle.cloud$|powering_up", "POWER_DOWN_FORCE")):
            if nodes := [node for node in sorted(now) if re.search(word, now[node])]:
                if wanted == "POWER_UP" or len(nodes) > 2:
                    subprocess.run(["scontrol", "update", f"NodeName={dice.choice(nodes)}", f"State={wanted}"], capture_output=True)
        # The JVM's start is no moment of interest. A kill comes soon after a listing, a save of the state or a call to the cloud.
        sign = Path(dice.choice(["listed", "state/slurmtwin-state.json", "state/slurmtwin-state.json", "calls", "calls"]))
        Path("listed").unlink(missing_ok=True)
        before, running = changed(sign), daemon()
        until(Path("listed").exists, pause=0.01)
        until(lambda: changed(sign) != before, seconds=3, pause=0.005)
        time.sleep(dice.random() ** 2 * 0.5)
        seen["kills within a call"] += bool(processes("local-cloud", "start") or processes("local-cloud", "stop"))
        running.kill()
        seen["kills"] += running.wait() == -9
    daemon()

    def agreed():
        now = states()
        # Slurm 24.11 leaves not_responding on a node that it powers down in mid-boot.
        return all(re.fullmatch(r"idle\+cloud(\+powered_down(\+not_responding)?)?", state) for state in now.values()) and vms() == [
            node for node in sorted(now) if now[node] == "idle+cloud"]

    seen["agreed"] = until(agreed, seconds=120)
    seen["states"] = states()
    run("scontrol", "update", "NodeName=n[1-8]", "State=POWER_DOWN_FORCE")
    until(lambda: not vms() and not processes("slurmd", "-N"))
    seen.update({"calls": calls(), "vms": vms(), "slurmds": processes("slurmd", "-N")})


def changed(file):
    return file.exists() and file.stat().st_mtime_ns


def processes(program, word):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            words = file.read_text().split("\0")
        except OSError:
            continue
        if word in words and any(each.endswith(program) for each in words[:2]):
            found.append(" ".join(words))
    return found


def tools():
    """Topology, the probe, the administrator's verbs and a container's registration."""
    edit("slurm.conf", "SuspendTime=10\nSuspendTimeout=60", "SuspendTime=3600\nSuspendTimeout=2")
    edit("autoscale.json", '"policy"', '"topology": {"file": "topology.conf"}, "keep_alive_conf": "keep_alive.conf", "policy"')
    Path("topology.conf").write_text("SwitchName=rack1 Nodes=n[1-3]\nSwitchName=rack2 Nodes=n4\nSwitchName=top Switches=rack[1-2]\n")
    start_controller("TopologyPlugin=topology/tree\nMaxNodeCount=8\n")
    for node, rack in (("n1", "rack2"), ("n2", "rack1"), ("n3", "rack3")):
        mark("racks", node, rack)
    live("keep_alive", "--node-list", "n2", *CONFIG)
    run("scontrol", "update", "NodeName=n[1-3]", "State=POWER_UP")
    until(lambda: len(vms()) == 3)
    live("wait_for_resume", "--node-list", "n[1-3]", *CONFIG)
    until(lambda: list(states().values()).count("idle+cloud") == 3)
    live("daemon", "-r", "1", *CONFIG)
    seen["topology"] = run("scontrol", "show", "topology")
    seen["excluded"] = excluded()

    script("bin/nvidia-smi", 'echo "    ClusterUUID : 1f0c6a52-7d3e-4b18-9a40-5c2e8d71b001"; echo "    CliqueId : ${SLURMD_NODENAME#n}"')
    script("bin/ibstat", '''echo "CA 'mlx5_ib0'"; echo "  Port GUID: 0x00155dfffd10000${SLURMD_NODENAME#n}"
        echo "CA 'mlx5_an0'"; echo "  Port GUID: 0x0000000000000001"''')
    script("bin/sharp_cmd", 'echo "SwitchName=ibsw1 Nodes=$(paste -sd, "$5")" >"$7"')
    os.environ["PATH"] += ":/lab/bin"
    until(lambda: list(states().values()).count("idle+cloud") == 3)
    live("probe", "-n", "-f", "-p", "batch", "-o", "/lab/data")
    until(lambda: list(states().values()).count("idle+cloud") == 3)
    run("scontrol", "create", "reservation", "ReservationName=rack", "StartTime=now", "Duration=10", "Users=root", "Nodes=n[1-2]", "Flags=MAINT")
    until(lambda: "maint" in states()["n1"])
    live("probe", "-n", "-p", "batch", "--reservation", "rack", "-o", "/lab/reserved")
    until(lambda: subprocess.run(["scontrol", "delete", "ReservationName=rack"], capture_output=True).returncode == 0)

    until(lambda: states()["n3"] == "idle+cloud")
    live("remove_nodes", "-N", "n3", *CONFIG)
    run("scontrol", "update", "NodeName=n4", "State=DOWN", "Reason=test")
    live("return_to_idle", *CONFIG)
    live("daemon", "-r", "1", *CONFIG)
    seen.update({"removed": show("n3", "State"), "returned": show("n4", "State"), "vms": vms()})

    seen["pod"] = []
    for megabytes in (4096, 3072):
        for path, text in (("proc/self/status", "Cpus_allowed_list:\t0"), ("proc/meminfo", "MemTotal: 16000000 kB"),
                           ("sys/fs/cgroup/memory.max", str(megabytes << 20))):
            Path("pod", path).parent.mkdir(parents=True, exist_ok=True)
            Path("pod", path).write_text(text + "\n")
        line = live("register-node", "--name", "pod", "--feature", "pods", "--root", "pod")
        slurmd = start("pod", *shlex.split(line), "-D")
        until(lambda: show("pod", "State").startswith("IDLE"), seconds=30)
        seen["pod"].append(" ".join(show("pod", key) for key in ("State", "RealMemory", "AvailableFeatures")))
        slurmd.terminate()
        slurmd.wait()
    live("register-node", "--name", "pod2", "--create", "--root", "pod")
    seen["created"] = show("pod2", "State") + " " + show("pod2", "RealMemory")


def guards():
    """Breaks protected nodes and one that is not, and then empties the controller's state."""
    edit("slurm.conf", r"Program=.*", "Program=/bin/true")
    edit("slurm.conf", "SuspendTime=10\n", "SuspendTime=3600\n")
    edit("slurm.conf", r"1-4\] Port=\[7001-7004", "1-5] Port=[7001-7005")
    edit("autoscale.json", r'n\[1-4\](.*)4', r"n[1-5]\g<1>5")
    controller = start_controller("NodeSet=rack Nodes=n1\nSuspendExcNodes=rack\nPartitionName=kept Nodes=n2\nSuspendExcParts=kept\n")
    run("scontrol", "update", "NodeName=n[1-5]", "State=POWER_UP")
    running = daemon()
    until(lambda: set(states().values()) == {"idle+cloud"})
    run("scontrol", "update", "NodeName=n[1-2]", "State=DRAIN", "Reason=Healthcheck failed")
    run("scontrol", "update", "NodeName=n3", "State=DRAIN", "Reason=Health inspection, do not touch")
    for node in ("n3", "n4"):
        Path(f"vms/{node}/failed").touch()
    until(lambda: "n4" not in vms())
    until(lambda: states()["n4"].startswith("idle+cloud+powered_down") and not show("n4", "Reason"))
    seen["after the faults"] = vms()
    running.kill()
    running.wait()

    controller.terminate()
    controller.wait()
    os.rename("/tmp/state", "/tmp/lost")
    os.mkdir("/tmp/state")
    start("slurmctld-again", "slurmctld", "-D")
    until(lambda: subprocess.run(["sinfo"], capture_output=True).returncode == 0)
    edit("autoscale.json", '"azslurmd"', '"return-to-idle": {"terminate-zombie-nodes": true}, "azslurmd"')
    live("daemon", "-r", "2", *CONFIG)
    seen.update({"after the loss": vms(), "calls": calls(), "forgotten": states()["n5"]})


{"play": play, "kill": kill, "tools": tools, "guards": guards}[sys.argv[1]]()
Path("seen.json").write_text(json.dumps(seen, indent=1))
