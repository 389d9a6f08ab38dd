sacctmgr -i add account physics Fairshare=40
sacctmgr -i add account biology Fairshare=30
sacctmgr -i add account vision Fairshare=30
sacctmgr -i add user u1,u2,u3 Account=physics
sacctmgr -i add user u4,u5,u6 Account=biology
sacctmgr -i add user u7,u8,u9 Account=vision
