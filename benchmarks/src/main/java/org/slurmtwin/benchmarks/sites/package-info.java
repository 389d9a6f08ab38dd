/** Clusters shaped like real sites, with their jobs, for timing. */
@NullMarked
package org.slurmtwin.benchmarks.sites;

import org.jspecify.annotations.NullMarked;
