/** VMs: their supply, their lives and their faults. */
@NullMarked
package org.slurmtwin.simulator.world.cloud;

import org.jspecify.annotations.NullMarked;
