/** sbatch, srun, salloc and scancel. */
@NullMarked
package org.slurmtwin.emulator.submit;

import org.jspecify.annotations.NullMarked;
