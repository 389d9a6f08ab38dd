/** The commands that compute and edit topologies, and place jobs. */
@NullMarked
package org.slurmtwin.cli.topology;

import org.jspecify.annotations.NullMarked;
