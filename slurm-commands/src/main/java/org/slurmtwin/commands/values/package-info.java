/** The small languages within Slurm's command lines. Not a promised API. */
@NullMarked
package org.slurmtwin.commands.values;

import org.jspecify.annotations.NullMarked;
