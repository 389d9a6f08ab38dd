/** Real processes on this machine: starting them, signalling them, and leaving none behind. */
@NullMarked
package org.slurmtwin.emulator.host;

import org.jspecify.annotations.NullMarked;
