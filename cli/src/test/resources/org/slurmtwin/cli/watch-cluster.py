"""Inside the lab: starts a cluster with all its daemons, watches it with `slurmtwin live`, and breaks it.

The arguments are the command that runs slurmtwin. What was seen goes to seen.json, for RealLiveTest to judge.
"""
import http.server, json, os, signal, subprocess, sys, threading, time, urllib.error, urllib.request

from labtools import ONE_HOST, run, start, until

LIVE = sys.argv[1:] + ["live"]
REST = ["--rest", "http://127.0.0.1:6820", "--token-file", "token"]
seen = {"commands": [], "rest": []}

CONF = ONE_HOST + """ClusterName=lab
SlurmctldHost=ctl(127.0.0.1)
SlurmctldHost=ctl2(127.0.0.2)
CommunicationParameters=NoCtldInAddrAny
SlurmctldTimeout=12
AuthAltTypes=auth/jwt
AuthAltParameters=jwt_key=/tmp/jwt.key
SlurmdLogFile=/tmp/slurmd-%n.log
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
PriorityType=priority/multifactor
PriorityWeightAge=1000
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=localhost
NodeName=n[1-4] NodeHostname=ctl NodeAddr=127.0.0.1 Port=[7001-7004] CPUs=2 RealMemory=1000
PartitionName=main Nodes=ALL Default=YES
"""


def get(url):
    try:
        with urllib.request.urlopen(url, timeout=20) as reply:
            return f"{reply.status} {reply.read().decode()}"
    except urllib.error.HTTPError as error:
        return f"{error.code} {error.read().decode()}"
    except OSError as error:
        return f"0 {error}"


def health(path, status, port=8080):
    return until(lambda: get(f"http://127.0.0.1:{port}{path}"), lambda answer: answer.startswith(str(status)), 45)


def sbatch(*options):
    return run("sbatch", "--parsable", "-o", "/dev/null", "-t", "1", *options).strip()


def heard(words):
    until(lambda: all(words in "".join(seen[name]) for name in ("commands", "rest")))


class Webhook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        seen[self.path[1:]].append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


def start_primary():
    primary = start("primary", "slurmctld", "-D")
    until(lambda: subprocess.run(["sinfo"], capture_output=True).returncode, lambda status: status == 0)
    return primary


def start_cluster():
    open("slurm.conf", "w").write(CONF)
    open("cgroup.conf", "w").write("CgroupPlugin=disabled\n" if "22.05" not in run("sinfo", "-V") else "CgroupPlugin=cgroup/v1\n")
    with open(os.open("/tmp/jwt.key", os.O_WRONLY | os.O_CREAT, 0o600), "wb") as key:
        key.write(os.urandom(32))
    open("/etc/hosts", "w").write("127.0.0.1 localhost ctl\n127.0.0.2 ctl2\n")
    os.mkdir("/tmp/state")
    subprocess.run(["bash", "with-accounting"], check=True)
    # A clean stop saves the usage, without which the backup of 26.05 dies as it takes over.
    first = start_primary()
    first.terminate()
    first.wait()
    primary = start_primary()
    # In the same process namespace, it would end the primary as its own earlier self.
    start("backup", "unshare", "--uts", "--pid", "--fork", "--mount-proc", "--propagation=unchanged",
          "sh", "-c", "hostname ctl2; slurmctld -D & wait")
    for node in range(1, 5):
        start(f"n{node}", "slurmd", "-D", "-N", f"n{node}")
    start("slurmrestd", "slurmrestd", "-a", "rest_auth/jwt", "127.0.0.1:6820", user=65534, group=65534, extra_groups=[],
          env=dict(os.environ, SLURM_JWT="daemon", SLURMRESTD_SECURITY="disable_unshare_sysv,disable_unshare_files"))
    open("token", "w").write(run("scontrol", "token", "lifespan=3600"))
    run("sacctmgr", "-i", "add", "account", "physics", "Fairshare=40", "GrpTRES=cpu=64")
    run("sacctmgr", "-i", "add", "user", "root", "Account=physics")
    until(lambda: run("sinfo", "-h", "-t", "idle", "-r", "-o", "%D").strip(), "4".__eq__)
    return primary


def start_watching():
    hook = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Webhook)
    threading.Thread(target=hook.serve_forever, daemon=True).start()
    for name, source, port in ("commands", [], "9101"), ("rest", REST, "9102"):
        open(name + ".hook", "w").write(f"http://127.0.0.1:{hook.server_port}/{name}\n")
        start("monitor-" + name, *LIVE, "monitor", *source, "-i", "2", "-r", "-1", "-l", "1000", "-o", name, "-e", name + ".hook")
        start("exporter-" + name, *LIVE, "exporter", *source, "-i", "4", "--port", port)
    start("health", *LIVE, "health", "--daemons", "slurmctld,slurmdbd,slurmrestd")
    start("health2", *LIVE, "health", "--name", "ctl2", "--port", "8081")
    start("prometheus", "./prometheus", "--config.file=scrape.yml", "--storage.tsdb.path=/tmp/tsdb", "--web.listen-address=127.0.0.1:9090")
    for port in 9101, 9102:
        until(lambda: get(f"http://127.0.0.1:{port}/"), lambda answer: answer.startswith("200"))


def main():
    primary = start_cluster()
    open("scrape.yml", "w").write("global: {scrape_interval: 2s, evaluation_interval: 2s}\nrule_files: [alerts.yml]\n"
                                  "scrape_configs: [{job_name: slurm, static_configs: [{targets: ['127.0.0.1:9101']}]}]\n")
    start_watching()
    sbatch("-w", "n1", "--wrap", "exit 3")
    until(lambda: run("squeue", "-h"), "".__eq__)
    run("scontrol", "create", "reservation", "ReservationName=course", "StartTime=now", "Duration=60", "Nodes=n3", "Users=daemon")
    first = sbatch("-w", "n[1-2]", "--exclusive", "-J", 'a|b "c"\nJobId=9', "--wrap", "sleep 58")
    until(lambda: run("squeue", "-h", "-j", first, "-o", "%T").strip(), "RUNNING".__eq__)
    run("scontrol", "update", "NodeName=n4", "State=DRAIN", 'Reason=fan | "two"\n<!channel>')
    second = sbatch("-N2", "--exclusive", "-A", "physics", "--wrap", "sleep 58")
    third = sbatch("-n1", "-a", "1-2", "--wrap", "true")
    fourth = sbatch("-n3", "-d", "afterok:" + second, "--wrap", "true")
    sbatch("--hold", "--wrap", "true")
    rest = start("snapshot", *LIVE, "snapshot", "-o", "snapshot-rest", *REST, "--conf", "slurm.conf")
    run(*LIVE, "snapshot", "-o", "snapshot-commands", "--logs")
    if rest.wait():
        sys.exit(open("snapshot.log").read())

    heard("drained")
    seen["health"] = health("/", 200)
    seen["active"], seen["standby"] = health("/active", 200), health("/standby", 200, 8081)
    for name, port in ("commands", 9101), ("rest", 9102):
        text = until(lambda: get(f"http://127.0.0.1:{port}/metrics"), lambda text: 'exit_code="3:0"' in text and "JobHeld" in text, 30)
        open(name + ".prom", "w").write(text[4:])
    seen["query"] = until(lambda: get("http://127.0.0.1:9090/api/v1/query?query=ALERTS"), lambda text: "SlurmNodesBad" in text)

    def starts():
        return {job: min(run("sacct", "-nXP", "-j", job, "-o", "Start").split()) for job in (second, third, fourth)}
    seen["starts"] = until(starts, lambda found: all(at[0].isdigit() for at in found.values()), 150)

    primary.kill()
    seen["no controller"] = health("/slurmctld", 400)
    heard("has taken over")
    seen["backup active"], seen["primary active"] = health("/active", 200, 8081), health("/active", 503)
    os.kill(int(open("/tmp/acct/mariadb.pid").read()), signal.SIGKILL)
    seen["no database"], seen["controller without database"] = health("/sql", 400), health("/slurmctld", 200, 8081)


try:
    main()
finally:
    json.dump(seen, open("seen.json", "w"), indent=1)
