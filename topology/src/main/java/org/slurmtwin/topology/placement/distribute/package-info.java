/** What a job gets on each chosen node: tasks, CPUs, memory and GRES. */
@NullMarked
package org.slurmtwin.topology.placement.distribute;

import org.jspecify.annotations.NullMarked;
