/** slurm.conf's settings for the controller, each parsed once into a record. */
@NullMarked
package org.slurmtwin.simulator.controller.config;

import org.jspecify.annotations.NullMarked;
