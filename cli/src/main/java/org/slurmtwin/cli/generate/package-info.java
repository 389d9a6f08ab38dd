/** The commands that turn a cloud's description into tables and Slurm's files. */
@NullMarked
package org.slurmtwin.cli.generate;

import org.jspecify.annotations.NullMarked;
