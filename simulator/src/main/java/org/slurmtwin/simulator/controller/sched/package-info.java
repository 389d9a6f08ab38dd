/** The main scheduler, and how either scheduler starts a job. */
@NullMarked
package org.slurmtwin.simulator.controller.sched;

import org.jspecify.annotations.NullMarked;
