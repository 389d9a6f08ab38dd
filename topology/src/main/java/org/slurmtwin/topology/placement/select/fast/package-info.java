/** Fast paths for common kinds of job. A property test holds each equal to the full rules. */
@NullMarked
package org.slurmtwin.topology.placement.select.fast;

import org.jspecify.annotations.NullMarked;
