/** Reads the monitor's observed_state.csv back, to sum it up and to plot it. */
@NullMarked
package org.slurmtwin.live.recording;

import org.jspecify.annotations.NullMarked;
