/** Slurm's backfill scheduler, with no shortcut. docs/backfill.md explains it. */
@NullMarked
package org.slurmtwin.simulator.controller.backfill;

import org.jspecify.annotations.NullMarked;
