/** The commands that inspect, reshape and generate workloads. */
@NullMarked
package org.slurmtwin.cli.workload;

import org.jspecify.annotations.NullMarked;
