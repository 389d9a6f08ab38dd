ClusterName={name}
{slurmctld_hosts}
SlurmctldPort={control_host_port}
StateSaveLocation={state_save}
SlurmctldLogFile={slurmlog}/slurmctld.log # {{literal}}
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=bf_continue
include cloud.conf
