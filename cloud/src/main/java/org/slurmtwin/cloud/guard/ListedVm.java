package org.slurmtwin.cloud.guard;

import org.slurmtwin.cloud.autoscaler.Vm;

/**
 * A VM as the cloud's listing shows it.
 *
 * @param id tells a node's VMs apart; empty if the cloud gives none
 * @param size empty if the cloud does not say
 */
public record ListedVm(String id, Vm.Status status, String size, boolean spot, boolean keepAlive) {}
