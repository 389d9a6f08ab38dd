/** AWS ParallelCluster 3: its configuration file, and a copy of its autoscaler. */
@NullMarked
package org.slurmtwin.cloud.aws;

import org.jspecify.annotations.NullMarked;
