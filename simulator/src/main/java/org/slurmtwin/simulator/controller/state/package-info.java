/** The controller's records of jobs, nodes, partitions and reservations, and how they are saved. */
@NullMarked
package org.slurmtwin.simulator.controller.state;

import org.jspecify.annotations.NullMarked;
