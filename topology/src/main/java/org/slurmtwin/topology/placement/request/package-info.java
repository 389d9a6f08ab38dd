/** A job's request: checked as on submission, and normalised for one partition. */
@NullMarked
package org.slurmtwin.topology.placement.request;

import org.jspecify.annotations.NullMarked;
