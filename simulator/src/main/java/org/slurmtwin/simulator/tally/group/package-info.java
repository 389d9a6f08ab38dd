/** A run's figures by account, user, QOS, partition, size and GPUs. */
@NullMarked
package org.slurmtwin.simulator.tally.group;

import org.jspecify.annotations.NullMarked;
