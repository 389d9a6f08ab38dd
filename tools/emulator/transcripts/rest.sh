# slurmrestd's statuses, errors and warnings. Record it with LAB_REST=1; the emulator needs --rest.
. "$(dirname "$0")/common.bash"
token=$(scontrol token | cut -d= -f2)
# rest METHOD SERVICE/PATH [BODY]: the status, and the answer with each listed thing cut down to $KEYS.
rest() { python3 -c '
import json, os, sys, urllib.error, urllib.request
token, method, path, *body = sys.argv[1:]
url = os.environ["SLURMRESTD_URL"] + "/" + path.replace("/", "/v0.0.44/", 1)
headers = {"Content-Type": "application/json", **({"X-SLURM-USER-TOKEN": token} if token else {})}
try:
    answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        urllib.request.Request(url, body[0].encode() if body else None, headers, method=method))
except urllib.error.HTTPError as refusal:
    answer = refusal
print(answer.status)
if answer.headers["Content-Type"] == "application/json":
    document = json.load(answer)
    for error in document.pop("errors"):
        print("error", error["error_number"], error["error"])
    for key, value in document.items():
        if key in ("job_id", "step_id", "status"):
            print(key, value)
        elif key != "warnings" and isinstance(value, list):
            rows = ([item[name] for name in os.environ.get("KEYS", "name").split()] for item in value)
            print(*sorted(f"{key} {row}\n" for row in rows), sep="", end="")' "$token" "$@"; }
# post FIELDS [SCRIPT]
post() {
  rest POST slurm/job/submit '{"job": {"environment": ["A=1", "SBATCH_PARTITION=gpu", "PATH=/usr/bin:/bin"],
    "current_working_directory": "'"$PWD"'", "script": "#!/bin/sh\n'"${2:-sleep 300}"'", '"$1"'}}'
}
t 'KEYS="hostname pinged responding mode" rest GET slurm/ping'
t 'token= rest GET slurm/jobs'
t 'token=wrong rest GET slurm/jobs'
t 'rest GET slurm/nothing'
t 'post "\"name\": \"first\", \"argv\": [\"script\", \"x y\"], \"standard_output\": \"out\"" "#SBATCH -J other\necho \$A \$1 \$SLURM_JOB_PARTITION"'
drained
t 'cat out'
t 'post "\"name\": \"sized\", \"nodes\": \"2\", \"tasks_per_node\": 2, \"account\": \"biology\", \"comment\": \"a b\",
  \"time_limit\": {\"set\": true, \"number\": 7}, \"memory_per_node\": {\"set\": true, \"number\": 300}, \"requeue\": false"'
t 'post "\"name\": \"gpus\", \"partition\": \"gpu\", \"tres_per_node\": \"gres/gpu:2\", \"cpus_per_task\": 2"'
t 'post "\"name\": \"held\", \"hold\": true, \"array\": \"1-3\""'
reaches 70002,70003 RUNNING
t 'KEYS="job_id name job_state account node_count comment requeue tres_req_str" rest GET slurm/jobs'
t 'KEYS="name time_limit" rest GET slurm/job/70002'
t 'KEYS="job_id state" rest GET slurm/jobs/state'
t 'rest GET slurm/job/5'
t 'rest GET slurm/job/x'
t 'rest POST slurm/job/70002 "{\"comment\": \"c d\"}"; KEYS=comment rest GET slurm/job/70002'
t 'rest POST slurm/job/70002 "{\"time_limit\": 50}"'
t 'rest POST slurm/job/5 "{\"hold\": true}"'
t 'KEYS="name cpus partitions" rest GET slurm/node/g1'
t 'rest GET slurm/node/none'
t 'rest GET slurm/partitions'
t 'rest GET slurm/reservations'
t 'rest DELETE slurm/job/70001'
t 'rest DELETE slurm/job/5'
t 'rest DELETE slurm/job/70002'
t 'rest DELETE slurm/jobs "{\"job_name\": \"gpus\"}"'
t 'rest DELETE slurm/jobs "{\"jobs\": [\"70004\"]}"'
drained
t 'KEYS="job_id name account" rest GET slurmdb/job/70002'
t 'rest GET slurmdb/job/5'
t 'rest GET "slurmdb/jobs?account=biology"'
t 'rest GET "slurmdb/jobs?job_name=gpus&users=$USER&skip_steps=true"'
t 'rest GET "slurmdb/jobs?state=COMPLETED&start_time=$(($(date +%s) - 600))&end_time=now"'
t 'rest GET "slurmdb/jobs?users=ada"'
t 'rest GET slurmdb/accounts | grep -v ro.t'
t 'rest GET slurmdb/account/none'
t 'KEYS="account user qos shares_raw" rest GET "slurmdb/associations?account=biology"'
t 'KEYS="name priority" rest GET slurmdb/qos'
# Last, since some refusals use up a job id.
t 'rest POST slurm/job/submit "{"'
t 'rest POST slurm/job/submit "{}"'
t 'rest POST slurm/job/submit "{\"job\": {\"script\": \"#!/bin/sh\", \"current_working_directory\": \"/tmp\"}}"'
t 'rest POST slurm/job/submit "{\"job\": {\"script\": \"#!/bin/sh\", \"environment\": [\"A=1\"]}}"'
for refused in '"partition": "none"' '"account": "none"' '"qos": "none"' '"constraints": "none"' \
  '"memory_per_node": 1000000' '"dependency": "afterok:5"' '"reservation": "none"' '"licenses": "none"' \
  '"required_nodes": ["none"]' '"array": "1-9999"' '"tres_per_node": "gres/none:1"'; do
  t "post '$refused'"
done
