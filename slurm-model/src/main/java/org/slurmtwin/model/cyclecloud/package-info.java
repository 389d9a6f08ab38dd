/** What an Azure CycleCloud cluster's description says of Slurm. */
@NullMarked
package org.slurmtwin.model.cyclecloud;

import org.jspecify.annotations.NullMarked;
