/**
 * What every part of a running slurmctld shares: its clock, and the signals that wake its loops.
 */
@NullMarked
package org.slurmtwin.simulator.controller.daemon;

import org.jspecify.annotations.NullMarked;
