# Prometheus alert rules for `slurmtwin live exporter`, scraped under the job name slurm.
groups:
  - name: slurm
    rules:
      - alert: SlurmExporterDown
        expr: up{job="slurm"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The exporter on {{ $labels.instance }} does not answer."
      - alert: SlurmMetricsStale
        expr: slurmtwin_collector_up == 0 and slurmtwin_collector_age_seconds > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.collector }} collector keeps failing, and its metrics are old."
      - alert: SlurmControllerDown
        expr: slurmtwin_controller_up == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.role }} controller {{ $labels.host }} does not answer."
      - alert: SlurmNoControllerInCharge
        expr: >
          sum by (instance) (slurmtwin_controller_active) == 0
          or max by (instance) (slurmtwin_collector_up{collector="ping"}) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No controller is known to be in charge: jobs may neither start nor be submitted."
      - alert: SlurmBackupInCharge
        expr: slurmtwin_controller_active{role="backup"} == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.host }} has taken over."
      - alert: SlurmNodesBad
        expr: slurmtwin_nodes{health="bad"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} nodes are out of service."
      - alert: SlurmAccountingBacklog
        expr: sdiag_dbd_agent_queue_size > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} records wait for slurmdbd; they are lost if slurmctld is killed."
      - alert: SlurmLongWait
        expr: slurmtwin_pending_wait_seconds{statistic="max"} > 86400
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "A job in {{ $labels.partition }} has waited for {{ $value | humanizeDuration }}."
      - alert: SlurmJobsLostToNodes
        expr: sum by (instance, partition) (increase(sacct_terminal_jobs_total{state="node_fail"}[1h])) > 5
        labels: {severity: warning}
        annotations:
          summary: "Failing nodes have ended jobs in {{ $labels.partition }} in the last hour."
