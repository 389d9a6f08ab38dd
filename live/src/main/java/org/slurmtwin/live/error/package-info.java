/** What goes wrong when a running cluster or cloud is asked. */
@NullMarked
package org.slurmtwin.live.error;

import org.jspecify.annotations.NullMarked;
