/** What a running Slurm says of its controllers, nodes and queue. Times are seconds since 1970. */
@NullMarked
package org.slurmtwin.commands.status;

import org.jspecify.annotations.NullMarked;
