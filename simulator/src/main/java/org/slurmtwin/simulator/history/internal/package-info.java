/** Checks of a history that the command shares with the library. */
@NullMarked
package org.slurmtwin.simulator.history.internal;

import org.jspecify.annotations.NullMarked;
