sacctmgr add cluster site
sacctmgr add qos long priority=5 MaxWall=3-0 MaxTRESPerUser=cpu=16,mem=32G GrpTRES=node=3 Flags=DenyOnLimit,NoReserve UsageFactor=2 Description="Long runs"
sacctmgr add qos urgent priority=20 Preempt=long PreemptMode=requeue GraceTime=90
sacctmgr add account science Description="All sciences" Organization=Uni fairshare=10 GrpTRES=cpu=64,mem=100G
sacctmgr add account physics parent=science fairshare=3 MaxJobs=5 MaxWall=1-0 GrpTRESMins=cpu=60000
sacctmgr add account chem parent=science fairshare=parent priority=7
sacctmgr add user $USER account=physics,chem defaultaccount=physics adminlevel=admin
sacctmgr add user ada account=chem partition=debug MaxSubmitJobs=3 MaxTRESPerJob=cpu=4,node=2
sacctmgr modify account science set qos=normal,long,urgent defaultqos=normal
