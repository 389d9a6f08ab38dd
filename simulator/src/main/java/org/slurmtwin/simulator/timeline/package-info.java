/** timeline.csv, which a run writes and an explanation reads. */
@NullMarked
package org.slurmtwin.simulator.timeline;

import org.jspecify.annotations.NullMarked;
