/** Jobs and steps as real processes, with what Slurm tells them. */
@NullMarked
package org.slurmtwin.emulator.job;

import org.jspecify.annotations.NullMarked;
