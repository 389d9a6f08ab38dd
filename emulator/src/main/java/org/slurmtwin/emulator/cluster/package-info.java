/** The simulation as the commands reach it: one at a time, and on its clock. */
@NullMarked
package org.slurmtwin.emulator.cluster;

import org.jspecify.annotations.NullMarked;
