/** What a job holds on its nodes, as placement and the simulator report it. */
@NullMarked
package org.slurmtwin.topology.allocation;

import org.jspecify.annotations.NullMarked;
