/** Slurm's power-saving programs, and the autoscaler behind them. */
@NullMarked
package org.slurmtwin.simulator.world.power;

import org.jspecify.annotations.NullMarked;
