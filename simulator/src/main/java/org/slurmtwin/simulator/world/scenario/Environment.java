package org.slurmtwin.simulator.world.scenario;

import java.util.Optional;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.controller.ControllerSetup;

/**
 * All that a scenario says of the world outside slurm.conf.
 *
 * @param poweredUp the cloud nodes whose VMs already run at time 0
 */
public record Environment(
    ControllerSetup controller,
    CloudSettings cloud,
    Hostlist poweredUp,
    HaSettings ha,
    Optional<Checkpoints> checkpoints,
    long seed) {}
