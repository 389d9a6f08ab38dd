package org.slurmtwin.simulator.world.scenario;

import java.util.Optional;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.controller.ControllerSetup;

/** All that a scenario says of the world outside slurm.conf. */
public record Environment(
    ControllerSetup controller,
    CloudSettings cloud,
    HaSettings ha,
    Optional<Checkpoints> checkpoints,
    long seed) {}
