sacctmgr -i modify qos normal set Priority=0 UsageFactor=1.0
sacctmgr -i modify account root set Fairshare=1 QOS=normal
sacctmgr -i modify user root Account=root set Fairshare=1 QOS=normal
sacctmgr -i add account physics Parent=root Fairshare=1 QOS=normal
sacctmgr -i add user ann Account=physics DefaultAccount=physics Fairshare=1 QOS=normal
sacctmgr -i add user bob Account=physics DefaultAccount=physics Fairshare=1 QOS=normal
