sacctmgr -i add account physics
sacctmgr -i add user ann account=physics
sacctmgr -i add user bob account=physics
