/** scontrol and scancel. Each method returns Slurm's refusal, or null. */
@NullMarked
package org.slurmtwin.simulator.controller.admin;

import org.jspecify.annotations.NullMarked;
