/** The commands that play one scenario, explain a result, or price a history. */
@NullMarked
package org.slurmtwin.cli.simulate;

import org.jspecify.annotations.NullMarked;
