/** A simulated cluster behind Slurm's own commands. */
@NullMarked
package org.slurmtwin.emulator;

import org.jspecify.annotations.NullMarked;
