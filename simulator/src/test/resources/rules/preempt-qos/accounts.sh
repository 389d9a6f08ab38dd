sacctmgr add cluster lab
sacctmgr add account science
sacctmgr add user u1,u2,u3 account=science
sacctmgr add qos low PreemptMode=cancel GraceTime=20
sacctmgr add qos urgent priority=10 Preempt=normal,low
sacctmgr modify user u1,u2,u3 set qos+=low,urgent
