/** How backfill plans and starts heterogeneous jobs. */
@NullMarked
package org.slurmtwin.simulator.controller.hetjob;

import org.jspecify.annotations.NullMarked;
