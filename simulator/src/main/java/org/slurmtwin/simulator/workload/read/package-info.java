/** Reads job lists, SWF traces and sacct exports into packed jobs. */
@NullMarked
package org.slurmtwin.simulator.workload.read;

import org.jspecify.annotations.NullMarked;
