/** The commands on PATH, and the pipes over which they reach the emulator. */
@NullMarked
package org.slurmtwin.emulator.server;

import org.jspecify.annotations.NullMarked;
