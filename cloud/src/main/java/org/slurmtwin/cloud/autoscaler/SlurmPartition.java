package org.slurmtwin.cloud.autoscaler;

import org.slurmtwin.model.Hostlist;

/**
 * A partition as the controller reports it.
 *
 * @param powersDownOnIdle whether it has {@code PowerDownOnIdle=YES}
 */
public record SlurmPartition(
    String name, Hostlist nodes, boolean inactive, boolean powersDownOnIdle) {}
