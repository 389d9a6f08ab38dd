sacctmgr add cluster campus
sacctmgr add account physics fairshare=3
sacctmgr add account biology fairshare=1
sacctmgr add user u1,u2 account=physics
sacctmgr add user u3 account=biology
