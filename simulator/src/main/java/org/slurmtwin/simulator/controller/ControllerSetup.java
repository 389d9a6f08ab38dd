package org.slurmtwin.simulator.controller;

import java.util.Optional;
import java.util.Set;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.simulator.controller.shortcut.Shortcut;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.replay.Exemptions;

/**
 * What a controller is given besides its configuration.
 *
 * @param epoch the Unix time of second 0
 * @param shortcuts those that are switched on
 */
public record ControllerSetup(
    long epoch,
    Optional<Accounts> accounts,
    Exemptions exemptions,
    Plugins plugins,
    Set<Shortcut> shortcuts) {}
