/** What all of Slurm's commands share: a call, its options and its failure. */
@NullMarked
package org.slurmtwin.emulator.command;

import org.jspecify.annotations.NullMarked;
