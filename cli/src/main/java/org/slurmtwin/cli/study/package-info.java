/** The commands that take many runs. */
@NullMarked
package org.slurmtwin.cli.study;

import org.jspecify.annotations.NullMarked;
