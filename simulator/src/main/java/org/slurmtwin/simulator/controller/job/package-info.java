/** A job's way from its submission through its runs until its record is purged. */
@NullMarked
package org.slurmtwin.simulator.controller.job;

import org.jspecify.annotations.NullMarked;
