package org.slurmtwin.emulator.view;

import org.slurmtwin.model.accounts.Association;

/**
 * An association's row of sshare.
 *
 * @param id the association's number, from 1
 * @param depth 0 for root
 * @param rawUsage decayed billing-seconds
 */
public record ShareView(
    int id,
    Association association,
    int depth,
    double normalizedShares,
    double rawUsage,
    double normalizedUsage,
    double effectiveUsage,
    double fairShare,
    double levelFairShare) {}
