sacctmgr add cluster lab
sacctmgr add account lab
sacctmgr add user u1,u2,u3,u4 account=lab
sacctmgr add qos short priority=10 MaxWall=1
sacctmgr modify qos normal set MaxTRESPerUser=cpu=32
sacctmgr modify user u1,u2,u3,u4 set qos+=short
