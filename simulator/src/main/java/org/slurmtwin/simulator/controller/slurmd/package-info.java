/** The controller's side of pings and registrations. */
@NullMarked
package org.slurmtwin.simulator.controller.slurmd;

import org.jspecify.annotations.NullMarked;
