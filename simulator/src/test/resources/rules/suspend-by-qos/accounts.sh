sacctmgr add cluster lab
sacctmgr add account science
sacctmgr add user u1,u2 account=science
sacctmgr add qos low PreemptMode=suspend
sacctmgr modify qos normal set priority=10 Preempt=low
sacctmgr modify user u1,u2 set qos+=low
