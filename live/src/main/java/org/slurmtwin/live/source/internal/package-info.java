/** Running Slurm's commands, and the questions that only this module asks. Not a promised API. */
@NullMarked
package org.slurmtwin.live.source.internal;

import org.jspecify.annotations.NullMarked;
