sacctmgr add cluster lab
sacctmgr add account science fairshare=3
sacctmgr add account physics parent=science fairshare=2
sacctmgr add account biology parent=science fairshare=1
sacctmgr add account arts fairshare=1
sacctmgr add user u1,u2 account=physics
sacctmgr add user u3,u4 account=biology
sacctmgr add user u5,u6 account=arts
sacctmgr modify account physics set GrpJobsAccrue=3
sacctmgr modify user u3,u4,u5,u6 set MaxJobsAccrue=1
