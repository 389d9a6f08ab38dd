package org.slurmtwin.simulator.world;

import java.util.Optional;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.replay.Exemptions;

/**
 * All that a scenario says of the world outside slurm.conf.
 *
 * @param epoch the Unix time of second 0
 */
public record Surroundings(
    Optional<Accounts> accounts,
    Exemptions exemptions,
    CloudSettings cloud,
    HaSettings ha,
    Optional<Checkpoints> checkpoints,
    long seed,
    long epoch) {}
