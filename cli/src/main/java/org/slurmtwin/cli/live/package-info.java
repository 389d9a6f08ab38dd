/** The commands that talk to a running cluster. */
@NullMarked
package org.slurmtwin.cli.live;

import org.jspecify.annotations.NullMarked;
