/** What sets a replay of recorded jobs apart from any other run. Internal to the simulator. */
@NullMarked
package org.slurmtwin.simulator.replay;

import org.jspecify.annotations.NullMarked;
