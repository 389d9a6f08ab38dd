/** Faults of a configuration, with their places and fixes. Not part of the API. */
@NullMarked
package org.slurmtwin.conf.finding;

import org.jspecify.annotations.NullMarked;
