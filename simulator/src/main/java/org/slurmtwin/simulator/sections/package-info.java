/** The sections of a scenario file on the cloud and on recovery, and the values in them. */
@NullMarked
package org.slurmtwin.simulator.sections;

import org.jspecify.annotations.NullMarked;
