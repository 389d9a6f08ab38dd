/** The commands that show, check, compare and upgrade a configuration. */
@NullMarked
package org.slurmtwin.cli.conf;

import org.jspecify.annotations.NullMarked;
