/** The command that puts a simulated Slurm on PATH. */
@NullMarked
package org.slurmtwin.cli.emulate;

import org.jspecify.annotations.NullMarked;
